from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from courses.models import Course, Membership, User
from exercises.models import Assignment


def origin(url: str) -> str:
    """Its scheme, host and port. It is empty unless it is HTTPS, or HTTP on this machine."""
    try:
        parts = urlsplit(url)
        port = parts.port or {"https": 443, "http": 80}[parts.scheme]
    except ValueError, KeyError:
        return ""
    is_safe = parts.scheme == "https" or parts.hostname in ("localhost", "127.0.0.1", "::1")
    is_plain = parts.hostname and not any(sign in parts.netloc for sign in "@\\ ")
    return f"{parts.scheme}://{parts.hostname}:{port}" if is_safe and is_plain else ""


def secure(urls: str) -> None:
    for url in urls.split():
        if not origin(url):
            raise ValidationError(f"{url} is not an address that starts with https://.")


class Platform(models.Model):
    """An LMS that the site's administrator has registered."""

    SETTINGS = (
        "name",
        "issuer",
        "client_id",
        "login_url",
        "token_url",
        "keys_url",
        "deployments",
        "other_addresses",
        "audience",
    )

    name = models.CharField(max_length=200)
    issuer = models.CharField(max_length=255, help_text="Moodle calls it the platform ID.")
    client_id = models.CharField("client ID", max_length=255)
    login_url = models.CharField("authentication URL", max_length=500, validators=[secure])
    token_url = models.CharField("access token URL", max_length=500, validators=[secure])
    keys_url = models.CharField("public keyset URL", max_length=500, validators=[secure])
    deployments = models.CharField(
        "deployment IDs",
        max_length=2000,
        blank=True,
        help_text="With spaces between. If there are none, all the platform's own are accepted.",
    )
    other_addresses = models.CharField(
        max_length=2000,
        blank=True,
        validators=[secure],
        help_text="Where else it has rosters and grades. For Canvas, your own Canvas address.",
    )
    audience = models.CharField(
        max_length=500, blank=True, help_text="For Brightspace, its OAuth2 audience."
    )
    keys = models.JSONField(default=dict, blank=True, help_text="Its keyset, as last fetched.")
    keys_fetched_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(fields=["issuer", "client_id"], name="one_registration")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def origins(self) -> set[str]:
        """The only places that are ever called on its behalf."""
        urls = [self.issuer, self.login_url, self.token_url, self.keys_url]
        return {origin(url) for url in [*urls, *self.other_addresses.split()]} - {""}


class ToolKey(models.Model):
    """The site's private key. It is in the database, so that every machine has the same."""

    pem = models.TextField()

    def __str__(self) -> str:
        return f"Key {self.pk}"


class Handshake(models.Model):
    """One launch on its way in. It has `claims` once its token is accepted, which happens once."""

    state = models.CharField(max_length=64, primary_key=True)
    nonce = models.CharField(max_length=64)
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="+")
    claims = models.JSONField(null=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Launch from {self.platform}"


class Identity(models.Model):
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    user = models.ForeignKey(User, models.CASCADE, related_name="identities")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_each"),
            models.UniqueConstraint(fields=["user", "issuer"], name="one_identity_each"),
        ]

    def __str__(self) -> str:
        return f"{self.subject} at {self.issuer}"


class Connection(models.Model):
    """A course in an LMS, and the course here that it opens."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="connections")
    context_id = models.CharField(max_length=255)
    title = models.CharField(max_length=200)
    course = models.ForeignKey(Course, models.CASCADE, related_name="connections")
    members_url = models.TextField(blank=True)
    columns_url = models.TextField(blank=True)
    scopes = models.JSONField(default=list)
    sync_at = models.DateTimeField(default=timezone.now, help_text="Of the roster and columns.")
    sync_error = models.TextField(blank=True)
    review_at = models.DateTimeField(default=timezone.now, help_text="Of every grade.")
    last_mark = models.BigIntegerField(default=0, help_text="The newest whose grade is queued.")
    last_log_entry = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["platform", "context_id"], name="one_course_each")
        ]

    def __str__(self) -> str:
        return f"{self.title} in {self.platform}"


class Column(models.Model):
    """A line item: the place in the LMS's gradebook for one assignment."""

    connection = models.ForeignKey(Connection, models.CASCADE, related_name="columns")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="+")
    url = models.CharField(max_length=1000)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["connection", "url"], name="one_column")]

    def __str__(self) -> str:
        return self.url


class Delivery(models.Model):
    """The outbox. One row holds a student's latest grade in a column, so none can overtake it."""

    column = models.ForeignKey(Column, models.CASCADE, related_name="deliveries")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    score = models.JSONField(help_text="What the LMS should have.")
    revision = models.PositiveIntegerField(default=0)
    send_at = models.DateTimeField(null=True, db_index=True, help_text="Empty once it has arrived.")
    tried_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["column", "member"], name="one_delivery")]

    def __str__(self) -> str:
        return f"{self.member} to {self.column}"
