import re

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from courses.models import Course, Membership, Role, User


def course_with_code(typed: str) -> Course:
    """The course that the join code opens, however it is cased, spaced or hyphenated."""
    course = Course.objects.filter(join_code=re.sub(r"[^A-Z0-9]", "", typed.upper())).first()
    if course is None:
        raise ValidationError({"code": "No course has this code. Check it with your instructor."})
    return course


def memberships_of(user: User) -> QuerySet[Membership]:
    return user.memberships.select_related("course").order_by("-course__created_at")


def students_of(course: Course) -> QuerySet[User]:
    enrolled = User.objects.filter(memberships__course=course, memberships__role=Role.STUDENT)
    return enrolled.order_by("name", "username")
