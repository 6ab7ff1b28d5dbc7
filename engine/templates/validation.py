"""Validates a template's data, and words pydantic's complaints for an author."""

from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from engine.errors import InputError
from engine.templates.dice import Dice
from engine.templates.fields import IF_LIST, IF_MAPPING, IF_SCALAR

_NOT_KEYS = {"[key]", IF_SCALAR.tag, IF_LIST.tag, IF_MAPPING.tag}
_A_LIST = "A list belongs here, such as [a, b]."
_A_MAPPING = "Keys and values belong here, such as {{name: value}}."
_COMPLAINTS = {
    "missing": "This is required.",
    "string_type": "Text belongs here. If it starts with {{ or [, put it in quotation marks.",
    "string_pattern_mismatch": "Use letters, digits and underscores, and start with a letter.",
    "string_too_long": "This can have at most {max_length} characters.",
    "string_too_short": "This cannot be empty.",
    "too_long": "This can have at most {max_length} entries.",
    "too_short": "This needs at least {min_length}, and has {actual_length}.",
    "greater_than_equal": "This must be at least {ge}.",
    "less_than_equal": "This can be at most {le}.",
    "literal_error": "Write {expected}.",
    "enum": "Write {expected}.",
    "bool_parsing": "Write true or false.",
    "bool_type": "Write true or false.",
    "list_type": _A_LIST,
    "tuple_type": _A_LIST,
    "dict_type": _A_MAPPING,
    "model_type": _A_MAPPING,
}


def validate[Model: BaseModel](model: type[Model], data: Any, dice: Dice) -> Model:
    try:
        return model.model_validate(data, context=dice)
    except ValidationError as errors:
        raise _reworded(errors.errors()[0]) from None


def _reworded(details: ErrorDetails) -> InputError:
    path = [part for part in details["loc"] if part not in _NOT_KEYS]
    context = details.get("ctx", {})
    if isinstance(cause := context.get("error"), InputError):
        return type(cause)(cause.message, *path, *cause.path)
    complaint = _COMPLAINTS.get(details["type"])
    return InputError(complaint.format(**context) if complaint else f"{details['msg']}.", *path)
