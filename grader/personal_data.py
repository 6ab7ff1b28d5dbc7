"""Everything that the site holds about one person, and how to be rid of it."""

from typing import Any

from django.db import transaction
from django.db.models import Prefetch

from courses.actions.founding import lock
from courses.errors import Refused
from courses.log import log
from courses.models import Letter, Membership, Role, User
from exercises.models import Attempt, Variant
from exercises.releases import Releases
from grader.gradebook import standing_of
from grader.models import Submission
from grader.percentages import exact


def data_of(user: User, memberships: list[Membership], *, as_student: bool) -> dict[str, Any]:
    """`as_student` leaves out marks that are not yet released. Keys are never included."""
    return {
        "account": _fields(user, "username", "name", "email", "last_login"),
        "courses": [_in_course(member, as_student=as_student) for member in memberships],
    }


@transaction.atomic
def erase_member(member: Membership, author: User | None) -> None:
    """Remove the person and their work for good. An account that is then in no course goes too."""
    course = lock(member.course_id)
    instructors = course.memberships.filter(role=Role.INSTRUCTOR, dropped_at=None)
    if not instructors.exclude(pk=member.pk).exists():
        raise Refused(f"{course} needs an instructor. Appoint another first.")
    log(course, author, f"Erased one {member.role}'s data.")
    remove_member(member)


def remove_member(member: Membership) -> None:
    course, user = member.course, member.user
    user.attempts.filter(assignment__course=course).delete()
    user.notices.filter(course=course).delete()
    user.drafts.filter(course=course).delete()
    Letter.objects.filter(user=user, course=course).delete()
    member.delete()
    if not (user.can_teach or user.memberships.exists()):
        user.delete()


@transaction.atomic
def erase_account(user: User) -> None:
    for member in user.memberships.all():
        erase_member(member, None)
    User.objects.filter(pk=user.pk).delete()


def _in_course(member: Membership, *, as_student: bool) -> dict[str, Any]:
    course, standing = member.course, standing_of(member, as_student=as_student)
    variants = Variant.objects.select_related("item__template").prefetch_related(
        "reports", "submissions__marks"
    )
    attempts = (
        member.user.attempts.filter(assignment__course=course)
        .select_related("assignment")
        .prefetch_related(Prefetch("variants", variants))
    )
    releases = Releases(course.assignments.all())
    return {
        "course": course.title,
        **_fields(member, *Membership.SETTINGS, "lms_username", "lms_id", "dropped_at"),
        "total": exact(standing.total),
        "grades": [
            {
                "assignment": grade.outline.assignment.title,
                "score": exact(grade.score),
                **_fields(grade, "status", "explanation"),
            }
            for grade in standing.grades
        ],
        "extensions": [f"{one.assignment}: {one}" for one in member.extensions.all()],
        "attempts": [
            _attempt(one, not as_student or releases.shows_marks(one.assignment))
            for one in attempts
        ],
        "notices": [notice.text for notice in member.user.notices.filter(course=course)],
        # The log is the staff's, and can speak of marks that are not released.
        "log": [] if as_student else [_fields(e, "created_at", "text") for e in member.log.all()],
    }


def _attempt(attempt: Attempt, shows_marks: bool) -> dict[str, Any]:
    return {
        "assignment": attempt.assignment.title,
        **_fields(attempt, "number", "is_practice", "started_at"),
        "problems": [
            {
                "name": variant.item.template.name,
                **_fields(variant, "drawn_at", "closed_at", "draft", "hints_shown"),
                "submissions": [_submission(s, shows_marks) for s in variant.submissions.all()],
                "reports": [
                    _fields(r, "created_at", "text", "reply") for r in variant.reports.all()
                ],
            }
            for variant in attempt.variants.all()
        ],
    }


def _submission(submission: Submission, shows_marks: bool) -> dict[str, Any]:
    marks = submission.marks.all() if shows_marks else []
    return {
        **_fields(submission, "received_at", "answers"),
        "marks": [{"score": str(m.score), **_fields(m, "created_at", "steps")} for m in marks],
    }


def _fields(row: object, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}
