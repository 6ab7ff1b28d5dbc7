import secrets
from functools import cache

lazy from courses.models import SiteSecret  # The settings need this before there are any models.


@cache
def site_secret() -> str:
    """Made on first use, and kept in the database so that every machine has the same."""
    secret, _ = SiteSecret.objects.get_or_create(pk=1, defaults={"key": secrets.token_urlsafe(50)})
    return secret.key
