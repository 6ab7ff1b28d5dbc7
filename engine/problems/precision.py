"""How close to its target a decimal must be."""

from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP

from engine.rationals import ZERO, Q, from_decimal, magnitude, rounded


@dataclass(frozen=True, slots=True)
class Precision:
    """Under `exact` only equality is right, and `figures` says what counts as a near miss."""

    figures: int = 3
    exact: bool = False

    def unit(self, target: Q) -> Q:
        """One unit in the target's last required figure.

        >>> str(Precision().unit(Q(19, 217)))
        '1/10000'
        """
        return Q(10) ** (magnitude(target) - self.figures + 1) if target else ZERO

    def near(self, value: Q, target: Q) -> bool:
        if value == target:
            return True
        distance = abs(value - target)
        # No unit is larger than its target, so most misses need no unit worked out.
        return distance < abs(target) and distance < self.unit(target)

    @property
    def rule(self) -> str:
        if self.exact:
            return "Give each answer exactly, as a fraction or a decimal that ends."
        figures = f"{self.figures} significant figure{'s' * (self.figures > 1)}"
        return f"Give an exact fraction, or a decimal to at least {figures}."


def is_rounding(value: Q, target: Q, figures: int) -> bool:
    """Whether the value is the target, rounded or cut off. A half may go either way.

    Cut off at one figure, a number could have lost nearly half of itself, so that is no rounding.
    """
    ways = ROUND_HALF_UP, ROUND_HALF_DOWN, *[ROUND_DOWN] * (figures > 1)
    return any(value == from_decimal(rounded(target, figures, way)) for way in ways)
