"""Links that let one person choose a password. Each stops working once it has been used."""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner

from courses.models import User

INVITATION_LIFETIME = timedelta(days=30)
RESET_LIFETIME = timedelta(days=1)


def password_token(user: User) -> str:
    return _signer(user).sign(str(user.pk))


def token_owner(token: str) -> User | None:
    number = token.partition(".")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 18):
        return None
    if (user := User.objects.filter(pk=number, is_active=True).first()) is None:
        return None
    try:
        _signer(user).unsign(token, max_age=lifetime(user))
    except BadSignature:
        return None
    return user


def lifetime(user: User) -> timedelta:
    return RESET_LIFETIME if user.has_signed_up else INVITATION_LIFETIME


def _signer(user: User) -> TimestampSigner:
    return TimestampSigner(
        salt=f"password-link {user.password} {user.email} {user.has_signed_up}", sep="."
    )
