"""The types of a template's fields. Validating a number that is to be drawn draws it."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    Tag,
    ValidationInfo,
    WithJsonSchema,
    WrapValidator,
    model_validator,
)

from engine.errors import InputError, UnsuitableNumbers, quoted, unknown
from engine.formulas.parsing import parse_formula
from engine.formulas.tree import Undefined
from engine.problems.notation import percent
from engine.rationals import ZERO, Q, exactly, from_decimal
from engine.templates.dice import Dice

type Style = Literal["decimal", "percent", "fraction"]
STYLES: dict[str, Callable[[Q], str]] = {"decimal": exactly, "percent": percent, "fraction": str}


@dataclass(slots=True)
class Amount:
    """A number, shown to students in the style in which its author wrote it."""

    value: Q
    style: Style = "decimal"
    drawn: bool = False

    def __str__(self) -> str:
        written = STYLES[self.style](self.value)
        # A third is not written "100/3%", which could be read in two ways.
        return str(self.value) if "/" in written else written


def amounts(values: Sequence[Q]) -> list[Amount]:
    return [Amount(value) for value in values]


def as_distribution(listed: Sequence[Amount], *path: str) -> list[Q]:
    values = [amount.value for amount in listed]
    if (total := sum(values, ZERO)) != 1:
        raise UnsuitableNumbers(f"These sum to {exactly(total)}, not 1.", *path)
    return values


class Part(BaseModel):
    """A mapping in a template. A key with nothing after it counts as left out."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        for key in data.keys() - cls.__pydantic_fields__.keys():
            message = unknown("key", key, cls.__pydantic_fields__)
            if data[key] == "":
                message += " Inside { }, text with a comma needs quotation marks."
            raise InputError(message, key)
        return {key: value for key, value in data.items() if value != ""}


@lru_cache(maxsize=4096)
def _read_amount(text: str) -> Amount:
    if re.search(r"\d,\d", text):
        raise InputError(f"Write {quoted(text)} with a decimal point and no commas.")
    ends = re.fullmatch(r"([0-9]*\.?[0-9]+)(%?) ?[-–—] ?([0-9]*\.?[0-9]+)(%?)", text)
    if ends and from_decimal(ends[1]) < from_decimal(ends[3]):
        start, end = ends[1] + (ends[2] or ends[4]), ends[3] + ends[4]
        raise InputError(
            f"{quoted(text)} could be a range or a subtraction. A range is “{start} to {end}” in "
            f"the form, and {{from: {start}, to: {end}}} in YAML."
        )
    try:
        value = parse_formula(text).evaluate({})
    except (KeyError, InputError, Undefined) as error:
        cause = "Write it like 0.01, 1/3 or 1%." if isinstance(error, KeyError) else error
        raise InputError(f"{quoted(text)} is not a number. {cause}") from None
    return Amount(value, "percent" if "%" in text else "fraction" if "/" in text else "decimal")


def _fixed(written: object) -> Amount:
    if not isinstance(written, str):
        raise InputError("A single number belongs here, such as 0.01, 1/3 or 1%.")
    return _read_amount(written)


def _draw(written: object, dice: Dice) -> tuple[Amount, list[Amount]]:
    """The number to use, and the extremes of what it could have been."""
    match written:
        case str():
            return _read_amount(written), [_read_amount(written)]
        case {"one_of": [_, *_] as listed, **rest} if not rest:
            options = [_fixed(option) for option in listed]
            picked = dice.pick(options)
            return Amount(picked.value, picked.style, drawn=True), options
        case {"from": start, "to": end, **rest} if rest.keys() <= {"step"}:
            first, last = _fixed(start), _fixed(end)
            step = _fixed(rest["step"]).value if rest else _usual_step(str(start), str(end))
            if step <= 0 or last.value < first.value:
                raise InputError("`to` must be at least `from`, and `step` more than 0.")
            steps = dice.between(0, int((last.value - first.value) // step))
            return Amount(first.value + steps * step, first.style, drawn=True), [first, last]
    raise InputError(
        "Write a number, {from: 0.01, to: 0.05, step: 0.01} or {one_of: [0.1, 0.2]} here."
    )


def _usual_step(*ends: str) -> Q:
    """One unit in the last place that the author wrote."""
    if "/" in "".join(ends):
        raise InputError("A range of fractions needs a `step`.")
    places = (len(re.sub(r"\D", "", end.partition(".")[2])) + 2 * ("%" in end) for end in ends)
    return Q(1, 10 ** max(places))


def _amount(allowed: Callable[[Q], bool], rule: str) -> Callable[[object, ValidationInfo], Amount]:
    def validate(written: object, info: ValidationInfo) -> Amount:
        amount, extremes = _draw(written, info.context)  # type: ignore[arg-type]
        for extreme in extremes:
            if not allowed(extreme.value):
                raise InputError(rule.format(extreme))
        return amount

    return validate


def _whole(written: object, info: ValidationInfo) -> int:
    amount, _ = _draw(str(written) if type(written) is int else written, info.context)  # type: ignore[arg-type]
    if amount.value.denominator != 1:
        raise InputError(f"A whole number belongs here, not {amount}.")
    return int(amount.value)


def _with_the_rest(written: Any, validate: Callable[[object], Any]) -> Any:
    """One entry may be `rest`, or empty, so that a distribution with drawn entries sums to 1."""
    if not isinstance(written, list | dict):
        return validate(written)
    keys = list(written if isinstance(written, dict) else range(len(written)))
    gaps = [place for place, key in enumerate(keys) if _lower(written[key]) in ("", "rest")]
    if not gaps and keys[1:] and sum(isinstance(written[key], dict) for key in keys) == 1:
        raise InputError(
            "These must sum to 1, so the drawn entry has no room to vary. Leave one of the others "
            "empty, and it takes the rest."
        )
    if len(gaps) != 1 or len(keys) == 1:
        return validate(written)
    [gap], written = gaps, copy(written)
    written[keys[gap]] = "0"
    found = validate(written)
    listed = list(found.values() if isinstance(found, dict) else found)
    left = 1 - sum((amount.value for amount in listed), ZERO)
    rest = Amount(max(left, ZERO), listed[gap - 1].style)
    found[list(found)[gap] if isinstance(found, dict) else gap] = rest
    return found


def _distinct(names: list[str]) -> list[str]:
    for position, name in enumerate(names):
        if name in names[:position]:
            raise InputError(f"{quoted(name)} is listed twice.", position)
    return names


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def by_shape(expected: str) -> Discriminator:
    """Picks the member of a union by the value's shape, so that errors speak of that one alone."""

    def shape(value: object) -> str:
        tag = IF_LIST if isinstance(value, list) else IF_MAPPING
        return (IF_SCALAR if isinstance(value, str | int) else tag).tag

    return Discriminator(shape, custom_error_type="shape", custom_error_message=f"Write {expected}")


IF_SCALAR, IF_LIST, IF_MAPPING = Tag("[scalar]"), Tag("[list]"), Tag("[mapping]")

_SCALAR = {"type": ["string", "number"]}
DRAWN_NUMBER = {
    "type": ["string", "object"],
    "properties": {"from": _SCALAR, "to": _SCALAR, "step": _SCALAR, "one_of": {"items": _SCALAR}},
    "additionalProperties": False,
}
_AS_WRITTEN = PlainSerializer(str)
_NUMBER = WithJsonSchema({"format": "number", "anyOf": [{"type": "number"}, DRAWN_NUMBER]})


def short_form(*types: str) -> Any:
    """Tells the schema that a list or mapping can also be written as one of these JSON types."""
    return Field(json_schema_extra={"short_form": list(types)})


OR_ONE = short_form("string", "number", "boolean")
AnyCase = BeforeValidator(_lower)
OneOrMore = BeforeValidator(_listed)
Drawn = BeforeValidator(lambda written: {} if _lower(written) in ("drawn", "true") else written)
"""Lets `key: drawn` stand for a mapping with all its own keys left out."""

AnyNumber = Annotated[Amount, PlainValidator(_amount(lambda _: True, "")), _AS_WRITTEN, _NUMBER]
NotNegative = Annotated[
    Amount,
    PlainValidator(_amount(lambda q: q >= 0, "This cannot be negative: {}.")),
    _AS_WRITTEN,
    _NUMBER,
]
Probability = Annotated[
    Amount,
    PlainValidator(_amount(lambda q: 0 <= q <= 1, "A probability is from 0 to 1, not {}.")),
    _AS_WRITTEN,
    _NUMBER,
]
WithTheRest = WrapValidator(_with_the_rest)
Distribution = Annotated[list[Probability], WithTheRest]
Count = Annotated[
    Amount,
    PlainValidator(
        _amount(lambda q: q >= 0 and q.denominator == 1, "A count is 0, 1, 2 and so on, not {}.")
    ),
    _AS_WRITTEN,
    _NUMBER,
]
Whole = Annotated[int, BeforeValidator(_whole)]
Label = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=60),
    AfterValidator(lambda text: " ".join(text.split())),
]
Labels = Annotated[list[Label], Field(max_length=100), OneOrMore, AfterValidator(_distinct), OR_ONE]
Identifier = Annotated[str, StringConstraints(pattern=r"^[^\W\d]\w*$", max_length=60)]
Prose = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=20_000),
    Field(json_schema_extra={"format": "prose"}),
]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)]
FormulaText = Annotated[str, StringConstraints(strip_whitespace=True, max_length=1000)]
