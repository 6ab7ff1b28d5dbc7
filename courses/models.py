from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.validators import MaxValueValidator
from django.db import models
from django.utils import timezone

from courses.codes import new_code, readable_code
from courses.names import folded, likely_surname


@cache
def time_zones() -> list[tuple[str, str]]:
    names = available_timezones() - {"localtime", "Factory"}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class Users(BaseUserManager["User"]):
    def not_signed_up(self) -> models.QuerySet[User]:
        return self.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, last_login=None)


class User(AbstractBaseUser):
    username = models.CharField(
        max_length=150,
        unique=True,
        validators=[UnicodeUsernameValidator()],
        error_messages={"unique": "Someone already has this username."},
    )
    name = models.CharField("full name", max_length=200)
    surname = models.CharField(max_length=200, blank=True, editable=False)
    sort_key = models.TextField(blank=True, editable=False, help_text="Plain, with surname first.")
    email = models.EmailField(blank=True, db_index=True)
    can_teach = models.BooleanField(default=False, help_text="May create courses.")
    is_administrator = models.BooleanField(default=False, help_text="May register an LMS.")
    is_active = models.BooleanField(default=True)

    objects = Users()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.set_surname()
        super().save(*args, **kwargs)

    def set_surname(self, known: str = "") -> None:
        """A guess, unless a roster or an LMS has known better."""
        fitting = (
            one for one in (known, self.surname) if one and f" {self.name}".endswith(f" {one}")
        )
        self.surname = next(fitting, likely_surname(self.name))
        self.sort_key = folded(f"{self.surname} {self.given_name}")

    @property
    def given_name(self) -> str:
        return self.name.removesuffix(self.surname).strip()

    @property
    def has_signed_up(self) -> bool:
        """Someone who comes in from an LMS, or by single sign-on, needs no password."""
        return self.has_usable_password() or self.last_login is not None

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Phones capitalise the first letter, so case never tells two usernames apart."""
        return super().normalize_username(username).lower()


class Course(models.Model):
    SETTINGS = ("title", "time_zone", "is_joinable")

    title = models.CharField(max_length=200)
    time_zone = models.CharField(
        max_length=60,
        choices=time_zones,
        default="UTC",
        help_text="Every time is set and shown in this zone.",
    )
    join_code = models.CharField(max_length=8, unique=True, default=new_code)
    is_joinable = models.BooleanField("students may join with the code", default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title

    @property
    def readable_join_code(self) -> str:
        return readable_code(self.join_code)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def when(self, moment: datetime) -> str:
        """The moment as the course's clocks show it, with the zone."""
        local = moment.astimezone(self.zone)
        zone = f"{local:%Z}" if f"{local:%Z}".isalpha() else f"UTC{local:%Z}"
        return f"{local:%a} {local.day} {local:%b %Y, %H:%M} {zone}"


class Role(models.TextChoices):
    INSTRUCTOR = "instructor"
    ASSISTANT = "assistant"
    STUDENT = "student"


class Membership(models.Model):
    """Dropping someone keeps this row and all their work, in case they return."""

    SETTINGS = ("role", "section", "student_id", "extra_time", "limited_to")

    course = models.ForeignKey(Course, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role, default=Role.STUDENT)
    section = models.CharField(max_length=200, blank=True)
    limited_to = models.JSONField(
        default=list, blank=True, help_text="An assistant's sections. With none, they see them all."
    )
    extra_time = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(500)],
        help_text="A percentage, added to every time limit. 50 turns an hour into 90 minutes.",
    )
    student_id = models.CharField("student ID", max_length=100, blank=True)
    lms_username = models.CharField(max_length=150, blank=True)
    lms_id = models.CharField(max_length=100, blank=True, help_text="Canvas's own number.")
    dropped_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "course"], name="one_role_each")]

    def __str__(self) -> str:
        return str(self.user)

    @property
    def teaches(self) -> bool:
        return self.role == Role.INSTRUCTOR

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT

    @property
    def is_dropped(self) -> bool:
        return self.dropped_at is not None

    @is_dropped.setter
    def is_dropped(self, is_dropped: bool) -> None:
        self.dropped_at = (self.dropped_at or timezone.now()) if is_dropped else None


class Chapter(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="chapters")
    number = models.PositiveSmallIntegerField()
    title = models.CharField(max_length=200)
    summary = models.CharField(max_length=300, blank=True)
    body = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return f"{self.number}. {self.title}"


class Notice(models.Model):
    """Something that a student is told on the course's page, until they dismiss it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class LogEntry(models.Model):
    """A change to a grade, a deadline or the roster. It is erased with the person it is `about`."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="log")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    about = models.ForeignKey(Membership, models.CASCADE, null=True, related_name="log")
    text = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text


class Letter(models.Model):
    """An email that is yet to be sent. Its password link is made only then."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="+")
    send_at = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"Letter to {self.user}"


class SiteSecret(models.Model):
    """The key that signs sessions and links, unless the environment gives one."""

    key = models.CharField(max_length=100)

    def __str__(self) -> str:
        return "The site's secret"
