"""When one person may work on an assignment. Every rule here can only give them more time."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db.models import Q, QuerySet

from courses.models import Membership
from courses.prepared import Slot, prepared
from courses.queries import place_of
from exercises.models import Assignment, Attempt, Extension

type Phase = Literal["upcoming", "open", "late", "closed"]


@dataclass(frozen=True, slots=True)
class Terms:
    """`extra_time` is a percentage. Staff may try any assignment at any time."""

    assignment: Assignment
    extensions: Sequence[Extension] = ()
    extra_time: int = 0
    is_staff: bool = False

    @property
    def due_at(self) -> datetime | None:
        """Added minutes move it too, or they would be no use in an exam with a fixed end."""
        if self.assignment.due_at is None or not (self.extensions or self.extra_time):
            return self.assignment.due_at
        granted = [extension.due_at for extension in self.extensions if extension.due_at]
        return max([self.assignment.due_at, *granted]) + self._added

    @property
    def closes_at(self) -> datetime | None:
        due_at, late_until = self.due_at, self.assignment.late_until
        return max(due_at, late_until + self._added) if due_at and late_until else due_at

    @property
    def late_until(self) -> datetime | None:
        return self.closes_at if self.closes_at != self.due_at else None

    @property
    def minutes(self) -> int | None:
        return self.assignment.minutes and self.assignment.minutes + self._added_minutes

    @property
    def attempts(self) -> int:
        return self.assignment.attempts + sum(e.extra_attempts for e in self.extensions)

    def phase(self, now: datetime) -> Phase:
        if self.is_staff:
            return "open"
        if self.assignment.opens_at and now < self.assignment.opens_at:
            return "upcoming"
        if (closes_at := self.closes_at) and now > closes_at:
            return "closed"
        return "late" if (due_at := self.due_at) and now > due_at else "open"

    def end_of(self, attempt: Attempt) -> datetime | None:
        """The last moment at which an answer in this attempt is taken."""
        ends = [] if self.is_staff or self.closes_at is None else [self.closes_at]
        if self.minutes:
            ends.append(attempt.started_at + timedelta(minutes=self.minutes))
        return None if attempt.is_practice else min(ends, default=None)

    @property
    def reasons(self) -> list[str]:
        """Why the terms are what they are, for staff."""
        assignment, course = self.assignment, self.assignment.course
        usual = f"is due {course.when(assignment.due_at)}" if assignment.due_at else "has no date"
        lines = [f"For the class, it {usual}."]
        for extension in self.extensions:
            extension.assignment = assignment
            whose = "Their own" if extension.member_id else f"Section {extension.section}'s"
            lines.append(f"{whose} extension: {extension}. {extension.reason}".strip())
        if sum(bool(extension.due_at) for extension in self.extensions):
            lines.append("The latest of these dates applies.")
        if self.extra_time and assignment.minutes:
            lines.append(f"They have {self.extra_time}% extra time in every timed test.")
        if self._added_minutes:
            lines.append(f"Minutes added to the limit and the dates: {self._added_minutes}.")
        return lines

    @property
    def _added_minutes(self) -> int:
        if not self.assignment.minutes:
            return 0
        standing = -(-self.assignment.minutes * self.extra_time // 100)  # Rounded up.
        return standing + sum(extension.extra_minutes for extension in self.extensions)

    @property
    def _added(self) -> timedelta:
        return timedelta(minutes=self._added_minutes)


class Timetable:
    """Many people's terms, from one query."""

    def __init__(self, extensions: Iterable[Extension]) -> None:
        self._granted: dict[tuple[int, int | str], list[Extension]] = defaultdict(list)
        for extension in extensions:
            whose = extension.member_id or extension.section
            self._granted[extension.assignment_id, whose].append(extension)

    @classmethod
    def of_course(cls, course_id: int) -> Timetable:
        return cls(Extension.objects.filter(assignment__course=course_id))

    @classmethod
    def of_member(cls, member: Membership) -> Timetable:
        return cls(_extensions_for(member.course_id, member.pk, member.section))

    def terms(self, assignment: Assignment, member: Membership) -> Terms:
        extensions = [
            *self._granted.get((assignment.pk, member.section), ()),
            *self._granted.get((assignment.pk, member.pk), ()),
        ]
        return Terms(assignment, extensions, member.extra_time, member.is_staff)


def terms_of(assignment: Assignment, user_id: int) -> Terms:
    member = place_of(user_id, assignment.course_id)
    assert member, "erasing a member erases their work"
    return terms_for(member, assignment)


def terms_for(member: Membership, assignment: Assignment) -> Terms:
    return Timetable.of_member(member).terms(assignment, member)


def terms_in(attempt: Attempt) -> Terms:
    return attempt.terms or terms_of(attempt.assignment, attempt.student_id)


@prepared
def _extensions_for(course: Slot, member: Slot, section: Slot) -> QuerySet[Extension]:
    theirs = Q(member=member) | Q(member=None, section=section)
    return Extension.objects.filter(theirs, assignment__course=course)
