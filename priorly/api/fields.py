from datetime import datetime
from typing import Any

from django.db import models
from rest_framework import serializers

from priorly.pages import forms


class Shape(serializers.Serializer[Any]):
    """The fields of a body. Nothing that is not listed is ever sent."""


def rational(**options: Any) -> serializers.CharField:
    return serializers.CharField(help_text="An exact fraction, such as `3/4`.", **options)


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


def texts_by_name(**options: Any) -> serializers.DictField:
    text = serializers.CharField(allow_blank=True, trim_whitespace=False)
    return serializers.DictField(child=text, **options)


def identifier(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**31 - 1, **options)


class SectionQuery(Shape):
    section = serializers.CharField(default="")


class PageQuery(Shape):
    page = identifier(default=1, help_text="Each has 200 rows. One past the last is empty.")


class MomentField(serializers.DateTimeField):
    """One with no offset is by the course's clocks, and is read as a page would read it."""

    def enforce_timezone(self, value: datetime) -> datetime:
        return super().enforce_timezone(forms.MomentField().to_python(value))


class Timed[Row: models.Model](serializers.ModelSerializer[Row]):
    serializer_field_mapping = {
        **serializers.ModelSerializer.serializer_field_mapping,
        models.DateTimeField: MomentField,
    }
