"""An author's own named numbers and conditions."""

from collections.abc import Collection, Sequence
from typing import Annotated

from pydantic import Field

from engine.errors import ConditionUnmet, InputError, Path, quoted, unknown
from engine.formulas.parsing import parse_condition, parse_formula
from engine.formulas.tree import Formula, Values, value_if_any
from engine.templates.fields import OR_ONE, AnyNumber, FormulaText, Identifier, OneOrMore

NamedValues = Annotated[dict[Identifier, AnyNumber], Field(max_length=100)]
Conditions = Annotated[list[FormulaText], Field(max_length=50), OneOrMore, OR_ONE]


def read_formula(
    text: str, known: Collection[str], path: Path, *, is_condition: bool = False
) -> Formula:
    try:
        formula = parse_condition(text) if is_condition else parse_formula(text)
    except InputError as error:
        raise InputError(f"{quoted(text)} cannot be read. {error}", *path) from None
    for name in formula.names():
        if name not in known:
            raise InputError(unknown("value or earlier step", name, known), *path)
    return formula


def require(conditions: Sequence[str], values: Values, later: Collection[str] = ()) -> None:
    """Reject numbers that fail a condition. One that names a `later` value is passed over."""
    for position, text in enumerate(conditions):
        path = ("require", position)
        condition = read_formula(text, [*values, *later], path, is_condition=True)
        if values.keys() >= set(condition.names()) and not value_if_any(condition, values):
            raise ConditionUnmet(f"The condition {quoted(text)} does not hold.", *path)
