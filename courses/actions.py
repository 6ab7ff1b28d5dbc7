from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from courses.models import Course, Membership, Role, User


def create_account(username: str, name: str, password: str, *, can_teach: bool = False) -> User:
    # Phones capitalise the first letter, so case never tells two usernames apart.
    user = User(username=User.normalize_username(username).lower(), name=name, can_teach=can_teach)
    user.full_clean(exclude=["password"])
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise ValidationError({"password": error.error_list}) from None
    user.set_password(password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        user.validate_unique()  # A double click took the name since the first check.
        raise
    return user


@transaction.atomic
def create_course(title: str, instructor: User) -> Course:
    course = Course(title=title)
    course.full_clean()
    course.save()
    Membership.objects.create(course=course, user=instructor, role=Role.INSTRUCTOR)
    return course


def join_course(course: Course, user: User) -> Membership:
    """Enrol the user as a student. Someone already in the course keeps their role."""
    membership, _ = Membership.objects.get_or_create(course=course, user=user)
    return membership
