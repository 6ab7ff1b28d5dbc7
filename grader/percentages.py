"""Scores and points as people read them. Rounding is for show: nothing is added up from it."""

from decimal import Decimal

from engine.rationals import Q, from_decimal


def percentage(score: Q | None) -> int:
    """The score as a whole percentage. Only full marks show as 100, and only none as 0."""
    if not score:
        return 0
    top, bottom = score.numerator, score.denominator
    return 100 if top == bottom else min(max(int((200 * top + bottom) // (2 * bottom)), 1), 99)


def as_number(value: Q) -> str:
    """To two decimal places, with halves rounded up."""
    hundredths = (200 * value.numerator + value.denominator) // (2 * value.denominator)
    return f"{hundredths // 100}.{hundredths % 100:02}".rstrip("0").rstrip(".")


def as_percent(score: Q | None) -> str:
    return "no score" if score is None else f"{as_number(100 * score)}%"


def from_percent(percent: Decimal | None) -> Q | None:
    return None if percent is None else from_decimal(percent) / 100


def exact(score: Q | None) -> str | None:
    return None if score is None else str(score)
