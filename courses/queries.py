from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from courses.codes import bare_code
from courses.models import Course, LogEntry, Membership, Role, User
from courses.names import folded
from courses.prepared import Slot, prepared
from courses.rosters.matching import Directory


def course_with_code(typed: str) -> Course:
    course = Course.objects.filter(join_code=bare_code(typed)).first()
    if course is None:
        raise ValidationError({"code": "No course has this code. Check it with your instructor."})
    if not course.is_joinable:
        raise ValidationError({"code": "This course is closed. Ask your instructor to add you."})
    return course


def memberships_of(user: User) -> QuerySet[Membership]:
    current = user.memberships.filter(dropped_at=None)
    return current.select_related("course").order_by("-course__created_at")


@prepared
def _places(user: Slot, course: Slot) -> QuerySet[Membership]:
    return Membership.objects.select_related("course").filter(user=user, course=course)


def place_of(user_id: int, course_id: int) -> Membership | None:
    """Dropped or not."""
    return next(iter(_places(user_id, course_id)), None)


def people_in(course: Course) -> QuerySet[Membership]:
    """Staff and students, dropped or not."""
    return course.memberships.select_related("user").order_by("user__sort_key", "user__username")


def people_seen_by(staff: Membership) -> QuerySet[Membership]:
    """An instructor sees everyone, and an assistant the students of their sections."""
    people = people_in(staff.course)
    if staff.teaches:
        return people
    students = people.filter(role=Role.STUDENT)
    return students.filter(section__in=staff.limited_to) if staff.limited_to else students


def students_of(staff: Membership, section: str = "") -> QuerySet[Membership]:
    students = people_seen_by(staff).filter(role=Role.STUDENT, dropped_at=None)
    return students.filter(section=section.replace("\0", "")) if section else students


def called(search: str, people: QuerySet[Membership]) -> QuerySet[Membership]:
    """Those who have each word of the search in their name, username or student ID."""
    for word in folded(search).replace("\0", "").split()[:10]:
        is_named = Q(user__sort_key__contains=word) | Q(user__username__contains=word)
        people = people.filter(is_named | Q(student_id=word))
    return people


def doubles_in(people: Sequence[Membership]) -> list[tuple[Membership, Membership]]:
    """Each unused place on the roster, with a student of that name who came in another way."""
    students = [member for member in people if not (member.is_staff or member.dropped_at)]
    directory = Directory(students)
    return [
        (unused, other)
        for unused in students
        if not unused.user.has_signed_up
        for other in directory.namesakes(unused)
        if other.user.has_signed_up and not (other.student_id and unused.student_id)
    ]


def sections_of(staff: Membership) -> list[str]:
    named = students_of(staff).exclude(section="").order_by("section")
    return list(named.values_list("section", flat=True).distinct())


def log_seen_by(staff: Membership) -> QuerySet[LogEntry]:
    entries = staff.course.log.select_related("author", "about__user")
    return entries.filter(Q(about=None) | Q(about__in=people_seen_by(staff)))


def accounts_managed_by(instructor: User) -> QuerySet[User]:
    """Those whose password and email the instructor may set, since that opens no other course."""
    taught = memberships_of(instructor).filter(role=Role.INSTRUCTOR).values("course")
    beyond = Membership.objects.exclude(course__in=taught)
    return User.objects.filter(can_teach=False, is_administrator=False).exclude(
        pk__in=beyond.values("user")
    )
