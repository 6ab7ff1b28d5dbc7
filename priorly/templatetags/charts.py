"""The geometry of the playthings' pictures."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from django import template

from engine.rationals import Q, roughly
from exercises.playthings.calculator import Result

register = template.Library()

_DOTS_ACROSS = 50


class Crowd(NamedTuple):
    """SVG paths with a dot for each case, and how many rows they fill."""

    with_condition: str
    without: str
    rows: int


@register.filter
def crowd(result: Result) -> Crowd:
    dots = [f"M{n % _DOTS_ACROSS} {n // _DOTS_ACROSS}h0" for n in range(result.cases)]
    first, rest = dots[: result.with_condition], dots[result.with_condition :]
    return Crowd("".join(first), "".join(rest), max(math.ceil(len(dots) / _DOTS_ACROSS), 1))


@register.filter
def height(chance: Q | float) -> str:
    """Where a probability lies on a chart that is 100 high."""
    return f"{100 - 100 * float(chance):.1f}"


@register.filter
def line(points: Sequence[tuple[float, float]]) -> str:
    return " ".join(f"{60 * x:.1f},{height(y)}" for x, y in points)


@register.filter
def as_percent(chance: Q) -> str:
    """To three figures, which a whole percentage would not give for a small chance."""
    return roughly(100 * chance) + "%"


@register.filter
def decimal(chance: Q | float) -> str:
    return f"{float(chance):.3f}"
