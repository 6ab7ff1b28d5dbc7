"""The link that creates a new site's first instructor, and stops working once there is one."""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner

from courses.models import User

_LIFETIME = timedelta(days=1)
_PURPOSE = "first-instructor"


def setup_token() -> str | None:
    return None if _has_instructor() else TimestampSigner(salt=_PURPOSE, sep=".").sign("new")


def is_setup_token(token: str) -> bool:
    try:
        TimestampSigner(salt=_PURPOSE, sep=".").unsign(token, max_age=_LIFETIME)
    except BadSignature:
        return False
    return not _has_instructor()


def _has_instructor() -> bool:
    return User.objects.filter(can_teach=True).exists()
