from datetime import datetime
from typing import Any

from django.db import models

from engine.rationals import Q, from_fraction
from grader.gains import Gains


class _StoredAsText(models.Field[Any, Any]):
    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Any:
        return self.to_python(value)

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))


class RationalField(_StoredAsText):
    """An exact fraction, stored as text such as `19/217`."""

    def to_python(self, value: Any) -> Q | None:
        return None if value is None else from_fraction(str(value))

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else str(value)


class GainsField(_StoredAsText):
    """Stored as lines such as `2027-01-04T17:00:00+00:00 3/4`."""

    def to_python(self, value: Any) -> Gains:
        if not isinstance(value, str):
            return tuple(value or ())
        pairs = (line.split() for line in value.splitlines())
        return tuple(
            (datetime.fromisoformat(moment), from_fraction(score)) for moment, score in pairs
        )

    def get_prep_value(self, value: Any) -> str:
        return "\n".join(f"{moment.isoformat()} {score}" for moment, score in value)
