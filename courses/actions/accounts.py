from collections.abc import Iterable

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from knox.models import AuthToken

from courses.errors import Refused
from courses.models import Course, Letter, User

SECONDS_BETWEEN_LETTERS = 600


def create_account(
    username: str, name: str, password: str | None, *, email: str = "", **rights: bool
) -> User:
    """With no password, the person must follow an invitation link to choose one."""
    username = User.normalize_username(username)
    email = (email or (username if "@" in username else "")).lower()
    user = User(username=username, name=name, email=email, **rights)
    if User.objects.not_signed_up().filter(username=username).exists():
        message = "This username is on a roster. Ask your instructor for your invitation link."
        raise ValidationError({"username": message})
    user.full_clean(exclude=["password"])
    _set_password(user, password)
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        user.validate_unique()  # A double click took the name since the first check.
        raise
    return user


@transaction.atomic
def choose_password(user: User, password: str) -> None:
    """Whoever had the old password loses their sessions and tokens."""
    _set_password(user, password)
    user.save(update_fields=["password"])
    AuthToken.objects.filter(user=user).delete()


def lock_account(user_id: int) -> None:
    """Until the transaction ends, no one else can take this lock."""
    User.objects.select_for_update(no_key=True).values("pk").get(pk=user_id)


def ask_for_password_link(username_or_email: str) -> None:
    """Says nothing of whether there is such an account, and cannot be used to flood an inbox."""
    typed = User.normalize_username(username_or_email.strip())
    users = User.objects.filter(Q(username=typed) | Q(email=typed), is_active=True)
    post_letters(u for u in users if cache.add(f"letter-{u.pk}", True, SECONDS_BETWEEN_LETTERS))


def post_letters(users: Iterable[User], course: Course | None = None) -> int:
    """Have a password link emailed to each who has an address."""
    if not settings.SENDS_EMAIL:
        raise Refused("This site sends no email. Ask your instructor for a link.")
    letters = [Letter(user=user, course=course) for user in users if user.email]
    return len(Letter.objects.bulk_create(letters, ignore_conflicts=True))


def _set_password(user: User, password: str | None) -> None:
    if password is not None:
        try:
            validate_password(password, user)
        except ValidationError as error:
            raise ValidationError({"password": error.error_list}) from None
    user.set_password(password)
