"""Reads the text in a numeric blank to one exact rational. Reading never looks at the key."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from engine.errors import InputError, quoted
from engine.formulas.parsing import check_length, parse_formula
from engine.formulas.symbols import to_ascii
from engine.formulas.tree import Undefined
from engine.problems.precision import Precision
from engine.problems.steps import NumberType
from engine.rationals import Q, as_decimal, exactly, roughly

_DIGITS = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_POWER_OF_TEN = r"(?:[eE][-+]?[0-9]+| ?\* ?10 ?\^ ?[({]?[-+]?[0-9]+[)}]?)"
_LONE_NUMBER = re.compile(rf"[-+]? ?(?P<digits>{_DIGITS}){_POWER_OF_TEN}? ?%?")
_LONE_FRACTION = re.compile(
    rf"[-+]? ?([0-9]* ?\\frac\{{{_DIGITS}\}}\{{{_DIGITS}\}}|{_DIGITS} ?/ ?{_DIGITS}) ?%?"
)
_APPROXIMATE = re.compile(r"[.%]|[0-9][eE]")
_ELLIPSIS = re.compile(r" ?\.{2,}(?= ?%?$)")
_TIMES = re.compile(r"(?<=[0-9.%)\]}]) ?[xX] ?(?=[-0-9.(\[{\\])")
_SPACED_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}( [0-9]{3})+(?![0-9]| ?/)")
_MIXED_NUMBER = re.compile(r"(?<![0-9.,/^])([0-9]+) ([0-9]+) ?/ ?([0-9]+)(?![0-9.,])")
_RECURRING = re.compile(r"\.[0-9]*\([0-9]+\)")
_FRACTION_PERCENT = re.compile(r"(?<![0-9.])[0-9]+ ?/ ?[0-9]+ ?%")
_WORD = re.compile(r"(?<![0-9.])[^\W\d]\w*|(?![eE][-+]?[0-9])[^\W\d]\w*")
_NAME = re.compile(r"(?!\\frac)[^\W\d]|\\(?!frac)|¬|.*\bP ?[(\[]")
_WITH_COMMA = re.compile(r"(?<![0-9.])[0-9.]*,[0-9.,]*")
_COMMA_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")
_COMMA_DECIMAL = re.compile(r"([0-9]*|[1-9][0-9]{0,2}(\.[0-9]{3})+),[0-9]+")
_TOO_LARGE = "Here or in an earlier step, a factor may be left out, or overlapping chances added."


class Unreadable(InputError):
    """The text has no single value that the blank allows. It costs the student nothing."""


@dataclass(frozen=True, slots=True)
class Reading:
    value: Q
    claims_exact: bool
    """Whether the text is made of whole numbers only."""
    digits: str | None
    """The digits as typed, if the text is a lone number."""

    def __str__(self) -> str:
        """The value as it is shown back while the student types."""
        if as_decimal(self.value) is not None:
            return exactly(self.value)
        nearly = f"≈ {roughly(self.value, 6)}"
        return f"{self.value} {nearly}" if len(str(self.value)) <= 20 else nearly


@lru_cache(maxsize=256)  # An answer is read to be accepted, to be marked and to be shown.
def read_number(
    text: str,
    type: NumberType,
    precision: Precision = Precision(),  # noqa: B008
    *,
    arithmetic: bool = True,
) -> Reading:
    """The value of text such as `P(A|B) = 2/7 ≈ 0.286`.

    >>> str(read_number("33 1/3%", NumberType.PROBABILITY).value)
    '1/3'
    """
    try:
        check_length(text)
        first, *others = (_read_side(side, type, arithmetic) for side in _sides(to_ascii(text)))
    except (InputError, Undefined) as error:
        raise Unreadable(str(error)) from None
    for other in others:
        one, two = first.value, other.value
        near = precision.near(one, two) or precision.near(two, one)
        if one != two and (type is NumberType.COUNT or not near):
            raise Unreadable(f"The two sides of “=” disagree: one is {first}, the other {other}.")
    return first


def is_blank(text: str) -> bool:
    return not to_ascii(text)


def _sides(text: str) -> list[str]:
    """The values in `name = a = b`. An equals sign inside brackets belongs to the name."""
    if "=" not in text:
        return [text]
    sides, depth = [""], 0
    for character in text:
        depth += (character in "([{") - (character in ")]}")
        if character == "=" and depth == 0:
            sides.append("")
        else:
            sides[-1] += character
    sides = [side.strip() for side in sides]
    if not sides[-1]:
        raise InputError("Something is missing after “=”.")
    while len(sides) > 1 and (not sides[0] or _NAME.match(sides[0])):
        del sides[0]
    return [side for side in sides if side]


def _read_side(text: str, type: NumberType, arithmetic: bool) -> Reading:
    text = _SPACED_THOUSANDS.sub(lambda found: found[0].replace(" ", ""), text)
    text = _MIXED_NUMBER.sub(r"\1\\frac{\2}{\3}", _TIMES.sub("*", _ELLIPSIS.sub("", text)))
    if word := _WORD.search(text.replace("\\frac", " ")):
        raise InputError(f"{quoted(word[0])} is not a number. Use digits and + − * / ^ ( ).")
    if "," not in text:
        return _read_plain(text, type, arithmetic)

    as_thousands, as_decimals = (_without_commas(text, prefer) for prefer in ("", "."))
    if type is NumberType.COUNT or as_thousands == as_decimals:
        return _read_plain(as_thousands, type, arithmetic)
    allowed = {}
    for spelling in as_thousands, as_decimals:
        with suppress(InputError, Undefined):
            reading = _read_plain(spelling, type, arithmetic)
            allowed[reading.value] = reading
    if len(allowed) == 2:
        raise InputError(
            f"The comma could mean {quoted(as_thousands)} or {quoted(as_decimals)}. Type the one "
            "that you mean."
        )
    return allowed.popitem()[1] if allowed else _read_plain(as_decimals, type, arithmetic)


def _without_commas(text: str, preferred_mark: str) -> str:
    """The text with each comma as the mark that it must be, or else as the preferred one."""

    def respell(found: re.Match[str]) -> str:
        number = found[0]
        could_be_decimal = _COMMA_DECIMAL.fullmatch(number)
        if _COMMA_THOUSANDS.fullmatch(number):
            return number.replace(",", preferred_mark if could_be_decimal else "")
        if could_be_decimal:
            return number.replace(".", "").replace(",", ".")
        raise InputError(f"The comma in {quoted(number)} is out of place. Give a single number.")

    return _WITH_COMMA.sub(respell, text)


def _read_plain(text: str, type: NumberType, arithmetic: bool) -> Reading:
    lone = _LONE_NUMBER.fullmatch(text)
    if not lone and _RECURRING.search(text):
        raise InputError(
            "This could be a recurring decimal or a product. Write a fraction, or use *."
        )
    if not lone and (found := _FRACTION_PERCENT.search(text)):
        raise InputError(f"In {quoted(found[0])}, brackets must show what the % applies to.")
    value = parse_formula(text).evaluate({})
    if not (arithmetic or lone or _LONE_FRACTION.fullmatch(text)):
        raise InputError("This problem wants the result. Give a single number or fraction.")
    reading = Reading(value, not _APPROXIMATE.search(text), lone["digits"] if lone else None)
    if type.allows(value):
        return reading
    if type is NumberType.COUNT:
        raise InputError(f"This is {reading}, but a count is a whole number, 0 or more.")
    message = f"This is {reading}, but a probability lies between 0 and 1."
    advice = "Check the signs in your working." if value < 0 else _TOO_LARGE
    if lone and "%" not in text and 1 < value <= 100:
        # Faulty working seldom goes far past 1.
        advice = f"If you meant {exactly(value)}%, type the % sign." + f" {advice}" * (value < 2)
    raise InputError(f"{message} {advice}")
