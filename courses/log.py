"""Records who changed what."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal

from django.db.models import Field, Model

from courses.models import Course, LogEntry, Membership, User


def log(course: Course, author: User | None, text: str, about: Membership | None = None) -> None:
    LogEntry.objects.create(course=course, author=author, about=about, text=text)


def differences(course: Course, before: Model, after: Model, names: Iterable[str]) -> str:
    """The named fields that differ, as in “due: none → Mon 4 Jan 2027, 17:00 GMT”."""
    changes = []
    for field in map(after._meta.get_field, names):
        assert isinstance(field, Field)
        old, new = (_shown(course, field, getattr(row, field.name)) for row in (before, after))
        if old != new:
            changes.append(f"{field.verbose_name}: {old} → {new}")
    return "; ".join(changes)


def _shown(course: Course, field: Field[object, object], value: object) -> str:
    match value:
        case None | "" | []:
            return "none"
        case datetime():
            return course.when(value)
        case bool():
            return "yes" if value else "no"
        case Decimal():
            return f"{value.normalize():f}"
        case list():
            return ", ".join(value)
    return str(dict(field.flatchoices).get(value, value))
