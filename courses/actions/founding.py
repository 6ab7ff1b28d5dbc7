from django.db import transaction

from courses import codes
from courses.log import differences, log
from courses.models import Course, Membership, Role, User


@transaction.atomic
def create_course(title: str, instructor: User, time_zone: str = "UTC") -> Course:
    course = Course(title=title, time_zone=time_zone)
    course.full_clean()
    course.save()
    Membership.objects.create(course=course, user=instructor, role=Role.INSTRUCTOR)
    return course


@transaction.atomic
def save_course(course: Course, author: User, *, new_code: bool = False) -> None:
    """A change of zone moves no deadline: each stays the same moment."""
    course.full_clean()
    if changed := differences(course, lock(course.pk), course, Course.SETTINGS):
        log(course, author, f"Changed the course. {changed}")
    if new_code:
        course.join_code = codes.new_code()
    course.save()


def lock(course_id: int) -> Course:
    """The course as stored. Until the transaction ends, no one else can take this lock."""
    return Course.objects.select_for_update(no_key=True).get(pk=course_id)
