"""Forms collect text. The actions check it, and `errors_to` shows what they object to."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.forms.renderers import TemplatesSetting

from courses.errors import Refused
from engine.errors import InputError


@contextmanager
def errors_to(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        for name, errors in error.update_error_dict({}).items():
            form.add_error(
                name if name in form.fields else NON_FIELD_ERRORS, ValidationError(errors)
            )
    except (Refused, InputError) as refusal:
        form.add_error(None, str(refusal))


class Renderer(TemplatesSetting):
    field_template_name = "field.html"


class MomentField(forms.DateTimeField):
    """A time by the course's clocks, whose zone must be active while it is read and shown."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> Any:
        try:
            return super().to_python(value)
        except ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            message = "The clocks change then, so that time is skipped or comes twice."
            raise ValidationError(message) from None


def choices(names: list[str], blank: str | None = None) -> list[tuple[str, str]]:
    return [*([("", blank)] if blank else []), *((name, name) for name in names)]
