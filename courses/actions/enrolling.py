from django.core.exceptions import ValidationError
from django.db import transaction

from courses.actions.accounts import create_account
from courses.actions.founding import lock
from courses.errors import Refused
from courses.links import password_token
from courses.log import differences, log
from courses.models import Course, Membership, Role, User
from courses.queries import accounts_managed_by


@transaction.atomic
def join_course(course: Course, user: User) -> Membership:
    """Enrol the user as a student. Someone still in the course keeps their role."""
    member, _ = Membership.objects.get_or_create(course=course, user=user)
    if member.dropped_at:
        member.role, member.dropped_at = Role.STUDENT, None
        save_member(member, user)
    return member


@transaction.atomic
def add_person(
    course: Course, author: User, *, username: str, role: str, name: str = "", email: str = ""
) -> Membership:
    """Enrol the account of this username, which is created if there is none."""
    user = User.objects.filter(username=User.normalize_username(username)).first()
    if user is None and not name:
        raise ValidationError({"name": "Nobody has this username yet, so give their name."})
    user = user or create_account(username, name, None, email=email)
    member, is_new = course.memberships.get_or_create(user=user, defaults={"role": role})
    if is_new:
        log(course, author, f"Added to the course as {role}.", member)
    elif not member.dropped_at:
        raise ValidationError({"username": f"{user} is already in this course."})
    member.role, member.dropped_at = role, None
    return save_member(member, author)


@transaction.atomic
def save_member(member: Membership, author: User) -> Membership:
    course = lock(member.course_id)
    member.section = " ".join(member.section.split())
    member.full_clean()
    before = Membership.objects.get(pk=member.pk)
    holders = course.memberships.filter(student_id=member.student_id).exclude(student_id="")
    if member.student_id != before.student_id and (holder := holders.first()):
        message = f"{holder} ({holder.user.username}) has this ID. If that is them, merge the two."
        raise ValidationError({"student_id": message})
    member.save()
    if not course.memberships.filter(role=Role.INSTRUCTOR, dropped_at=None).exists():
        raise Refused("A course needs an instructor. Appoint another first.")
    if before.is_dropped != member.is_dropped:
        log(course, author, "Dropped." if member.dropped_at else "Returned.", member)
    if changed := differences(course, before, member, Membership.SETTINGS):
        log(course, author, f"Changed their place. {changed}", member)
    return member


def issue_password_token(member: Membership, instructor: User) -> str:
    """For the instructor to pass on, where there is no email."""
    if not accounts_managed_by(instructor).filter(pk=member.user_id).exists():
        raise Refused(
            f"{member} can create courses, or is in one that you do not teach. "
            "Whoever runs this site can make them a link."
        )
    log(member.course, instructor, "Made a password link.", member)
    return password_token(member.user)


def not_yet_signed_up(course: Course) -> list[User]:
    """Those in the course who have never come in."""
    enrolled = course.memberships.filter(dropped_at=None).values("user")
    return list(User.objects.not_signed_up().filter(pk__in=enrolled).order_by("sort_key"))


def issue_invitations(course: Course, instructor: User) -> dict[User, str | None]:
    """A token for each who is waiting, except where it would open another's course too."""
    managed = accounts_managed_by(instructor).filter(memberships__course=course)
    allowed = set(managed.values_list("pk", flat=True))
    log(course, instructor, "Made invitation links.")
    return {
        user: password_token(user) if user.pk in allowed else None
        for user in not_yet_signed_up(course)
    }
