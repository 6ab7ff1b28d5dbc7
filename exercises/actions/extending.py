from collections.abc import Sequence
from datetime import UTC, datetime

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from courses.actions.founding import lock
from courses.models import LogEntry, Membership, Notice, User
from courses.queries import sections_of, students_of
from courses.rosters.matching import Directory
from engine.errors import InputError, unknown
from exercises.models import Assignment, Extension
from exercises.releases import Releases
from exercises.timeline import Timetable


@transaction.atomic
def grant_extension(
    assignment: Assignment,
    staff: Membership,
    *,
    students: str = "",
    section: str = "",
    due_at: datetime | None = None,
    extra_minutes: int = 0,
    extra_attempts: int = 0,
    reason: str = "",
) -> list[Extension]:
    """For the listed students, a section, or both. Granting the same thing twice adds nothing."""
    lock(assignment.course_id)
    terms = {"due_at": due_at, "extra_minutes": extra_minutes, "extra_attempts": extra_attempts}
    _check(Extension(assignment=assignment, reason=reason, **terms))
    terms["due_at"] = due_at and due_at.astimezone(UTC)
    wanted = [
        Extension(assignment=assignment, member=member, section=name, reason=reason, **terms)
        for member, name in _recipients(staff, students, section)
    ]
    if extra_attempts and not due_at:
        _require_still_open(assignment, wanted)
    held = set(
        assignment.extensions.filter(reason=reason, **terms).values_list("member", "section")
    )
    granted = [one for one in wanted if (one.member_id, one.section) not in held]
    is_make_up = Releases([assignment]).has_been_over(assignment)
    for extension in granted:
        extension.is_make_up = is_make_up
    Extension.objects.bulk_create(granted)
    _announce(granted, staff.user, "Granted")
    return granted


@transaction.atomic
def withdraw_extension(extension: Extension, author: User) -> None:
    _announce([extension], author, "Withdrew")
    extension.delete()


def _check(extension: Extension) -> None:
    assignment = extension.assignment
    extension.full_clean(exclude=["member"])
    if not any(getattr(extension, name) for name in Extension.GRANTS):
        raise ValidationError("Give a new due date, extra minutes or extra attempts.")
    if extension.due_at and not assignment.due_at:
        raise ValidationError({"due_at": "This assignment has no due date to extend."})
    if extension.due_at and assignment.due_at and extension.due_at <= assignment.due_at:
        usual = assignment.course.when(assignment.due_at)
        raise ValidationError({"due_at": f"Choose a time after the usual one, {usual}."})
    if extension.extra_minutes and not assignment.minutes:
        raise ValidationError({"extra_minutes": "This assignment has no time limit."})
    if extension.extra_attempts and not assignment.is_test:
        raise ValidationError({"extra_attempts": "Only a quiz or an exam has attempts."})


def _require_still_open(assignment: Assignment, extensions: Sequence[Extension]) -> None:
    timetable = Timetable([*assignment.extensions.all(), *extensions])
    for extension in extensions:
        member = extension.member or Membership(section=extension.section)
        if timetable.terms(assignment, member).phase(timezone.now()) == "closed":
            message = (
                "This has closed, so another attempt needs a new due date too. Someone who "
                "missed it needs only the date."
            )
            raise ValidationError({"due_at": message})


def _recipients(
    staff: Membership, students: str, section: str
) -> list[tuple[Membership | None, str]]:
    try:
        listed = Directory(students_of(staff)).listed_in(students)
    except InputError as error:
        raise ValidationError({"students": error.message}) from None
    if section and section not in (sections := sections_of(staff)):
        raise ValidationError({"section": unknown("section", section, sections)})
    if not (listed or section):
        raise ValidationError({"students": "Name some students, or choose a section."})
    return [*((member, "") for member in listed), *([(None, section)] if section else [])]


def _announce(extensions: Sequence[Extension], author: User, verb: str) -> None:
    entries, notices = [], []
    for extension in extensions:
        assignment, member = extension.assignment, extension.member
        course = assignment.course
        what = f"an extension for {assignment}{f', section {extension.section}' * (not member)}"
        text = f"{verb} {what}: {extension}. {extension.reason}".strip()
        entries.append(LogEntry(course=course, author=author, about=member, text=text))
        if member and not assignment.is_hidden:
            news = f"{author} {verb.lower()} {what}: {extension}."
            notices.append(Notice(course=course, user_id=member.user_id, text=news))
    LogEntry.objects.bulk_create(entries)
    Notice.objects.bulk_create(notices)
