from typing import Any

from django.db import models

from engine.rationals import Q


class RationalField(models.Field[Any, Any]):
    """An exact fraction, stored as text such as `19/217`."""

    def get_internal_type(self) -> str:
        return "TextField"

    def to_python(self, value: Any) -> Q | None:
        return None if value is None else Q(*map(int, str(value).split("/")))

    def from_db_value(self, value: str | None, *_: object) -> Q | None:
        return self.to_python(value)

    def get_prep_value(self, value: Q | None) -> str | None:
        return None if value is None else str(value)
