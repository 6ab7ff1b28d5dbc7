"""Exact numbers, and how to write them down. No function here makes a float."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # sympy ships no types, and its rationals have the interface of a Fraction.
    from fractions import Fraction as Q
else:
    from sympy import QQ

    Q = QQ.dtype

__all__ = ["ONE", "ZERO", "Q"]

ZERO = Q(0)
HALF = Q(1, 2)
ONE = Q(1)


def from_decimal(number: Decimal | str) -> Q:
    return Q(*Decimal(number).as_integer_ratio())


def from_fraction(text: str) -> Q:
    """From text such as `19/217` or `1`, as `str` writes a rational."""
    return Q(*map(int, text.split("/")))


def rounded(value: Q, figures: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    """The value to so many significant figures.

    >>> rounded(Q(19, 217), 3)
    Decimal('0.0876')
    """
    return _context(figures, rounding).divide(int(value.numerator), int(value.denominator))


def magnitude(value: Q) -> int:
    """The power of ten of the first significant figure: -2 for 0.0876."""
    return rounded(value, 1, ROUND_DOWN).adjusted()


def as_decimal(value: Q, most_figures: int = 12) -> Decimal | None:
    """The decimal that equals the value, if a short one does."""
    decimal = rounded(value, most_figures)
    return decimal if from_decimal(decimal) == value else None


def exactly(value: Q) -> str:
    """The value as a decimal where a short one is exact, else as a fraction.

    >>> exactly(Q(19, 2000)), exactly(Q(19, 217))
    ('0.0095', '19/217')
    """
    decimal = as_decimal(value)
    return str(value) if decimal is None else f"{decimal:f}"


def roughly(value: Q, figures: int = 3) -> str:
    """The value as a decimal of so many figures, though never with its whole part rounded."""
    return f"{rounded(value, max(figures, magnitude(value) + 1)):f}"


def size_in_bits(value: Q) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


@cache
def _context(figures: int, rounding: str) -> Context:
    return Context(prec=figures, rounding=rounding)
