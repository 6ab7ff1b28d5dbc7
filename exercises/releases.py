"""What students may see yet. Marks and solutions can wait for everyone who is still working."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from django.utils import timezone

from courses.models import Membership, Role
from exercises.models import Assignment, Extension, TemplateVersion, Variant
from exercises.timeline import Terms, Timetable

Feedback, Solutions = Assignment.Feedback, Assignment.Solutions


class Releases:
    """For some assignments of one course. It makes no query until an answer depends on one."""

    def __init__(self, assignments: Iterable[Assignment]) -> None:
        self.now = timezone.now()
        self._past = [a for a in assignments if a.closes_at and a.closes_at < self.now]

    def is_over(self, assignment: Assignment) -> bool:
        """Whether every student's time is up, extensions and extra time included."""
        return assignment in self._past and assignment.pk not in self._still_open

    def has_been_over(self, assignment: Assignment) -> bool:
        """The same, but for make-ups. Marks that the class has had are not taken back for one."""
        return assignment in self._past and assignment.pk not in self._never_over

    def shows_marks(self, assignment: Assignment) -> bool:
        if assignment.feedback == Feedback.OVER:
            return self.has_been_over(assignment)
        return assignment.feedback != Feedback.HELD

    def shows_solution(self, assignment: Assignment, version: TemplateVersion) -> bool:
        """Whether a finished variant does."""
        match assignment.solutions:
            case Solutions.FINISHED:
                is_due = True
            case Solutions.OWN if version.varies or assignment.due_at is None:
                is_due = True
            case _:
                is_due = assignment.solutions != Solutions.HELD and self.is_over(assignment)
        return is_due and self.shows_marks(assignment)

    def allows_practice(self, assignment: Assignment, version: TemplateVersion) -> bool:
        """Practice shows solutions, so it must give away no answer that can still earn marks."""
        if assignment.is_hidden or (assignment.opens_at or self.now) > self.now:
            return False
        is_harmless = version.varies and assignment.type != Assignment.Type.EXAM
        if not (is_harmless or self.is_over(assignment)):
            return False
        return self.shows_solution(assignment, version)

    @cached_property
    def _extensions(self) -> list[Extension]:
        return list(Extension.objects.filter(assignment__in=self._past))

    @cached_property
    def _still_open(self) -> set[int]:
        return self._open_under(self._extensions)

    @cached_property
    def _never_over(self) -> set[int]:
        usual = [extension for extension in self._extensions if not extension.is_make_up]
        return self._still_open if usual == self._extensions else self._open_under(usual)

    def _open_under(self, granted: list[Extension]) -> set[int]:
        whose = defaultdict(set)
        for extension in granted:
            whose[extension.assignment_id].add(extension.member_id or extension.section)
        timetable = Timetable(granted)
        enrolled = Membership.objects.filter(
            course=self._past[0].course_id, role=Role.STUDENT, dropped_at=None
        )
        favoured = {extension.member_id for extension in granted if extension.member_id}
        sections = {extension.section for extension in granted if not extension.member_id}
        students = (
            enrolled.filter(pk__in=favoured)
            | enrolled.filter(section__in=sections)
            | enrolled.exclude(extra_time=0)
        )
        return {
            assignment.pk
            for assignment in self._past
            for member in students
            if member.extra_time or not whose[assignment.pk].isdisjoint([member.pk, member.section])
            if timetable.terms(assignment, member).phase(self.now) != "closed"
        }


def released(variant: Variant, terms: Terms) -> tuple[bool, bool]:
    """Whether its owner may see its marks, and whether its solution once it is finished."""
    if variant.attempt.is_practice or terms.is_staff:
        return True, True
    assignment = terms.assignment
    releases = Releases([assignment])
    return releases.shows_marks(assignment), releases.shows_solution(assignment, variant.version)
