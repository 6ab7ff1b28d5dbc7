"""When a typed number matches a target, and when it only comes close."""

from dataclasses import dataclass

from engine.problems.precision import Precision, is_rounding
from engine.problems.steps import NumberType
from engine.rationals import HALF, ZERO, Q, as_decimal
from grader.marking.reading import Reading


@dataclass(frozen=True, slots=True)
class NearMiss:
    """`figures` is how few it has, or None if it has enough and fails only to be exact."""

    figures: int | None

    @property
    def could_be_a_guess(self) -> bool:
        return self.figures == 1

    @property
    def credit(self) -> Q:
        return ZERO if self.could_be_a_guess else HALF


def matches(reading: Reading, target: Q | None, type: NumberType, precision: Precision) -> bool:
    if target is None:
        return False
    # 11 is how 11.0 is written, but a whole target leaves nothing to round.
    is_rounded = type is NumberType.NUMBER and reading.digits and target.denominator > 1
    if (reading.claims_exact and not is_rounded) or precision.exact or type is NumberType.COUNT:
        return reading.value == target
    return precision.near(reading.value, target)


def near_miss(
    reading: Reading, target: Q, type: NumberType, precision: Precision
) -> NearMiss | None:
    if type is NumberType.COUNT or (reading.claims_exact and reading.value in (0, 1)):
        return None
    figures = _too_few_figures(reading, target, precision)
    return NearMiss(figures) if figures or precision.near(reading.value, target) else None


def _too_few_figures(reading: Reading, key: Q, precision: Precision) -> int | None:
    """The number of figures, if the reading is the key rounded to fewer than were asked for."""
    if reading.digits is None:
        # A worked-out decimal shows no figures of its own, and a fraction is no rounding.
        decimal = None if reading.claims_exact else as_decimal(reading.value)
        digits = "" if decimal is None else f"{abs(decimal):f}"
    else:
        digits = reading.digits
    significant = digits.replace(".", "").lstrip("0")
    # The zeros that end a whole number may or may not be meant as figures.
    fewest = len(significant if "." in digits else significant.rstrip("0"))
    possible = range(min(len(significant), precision.figures - 1), max(fewest, 1) - 1, -1)
    found = next((n for n in possible if is_rounding(reading.value, key, n)), None)
    # To two decimal places, 0.0054 is 0.01, though that is not its first figure.
    is_rounded_up = significant == "1" and reading.value / 2 <= key < reading.value < Q(1, 10)
    return found or (1 if is_rounded_up and precision.figures > 1 else None)
