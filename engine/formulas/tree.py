"""The expression tree. Python's operators build it, and it evaluates exactly.

>>> prior, sensitivity = Name("prior"), Name("sensitivity")
>>> str(((1 - prior) * sensitivity).evaluate({"prior": Q(1, 4), "sensitivity": Q(1, 2)}))
'3/8'
"""

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from engine.rationals import ONE, ZERO, Q, size_in_bits

MOST_DIGITS = 1000
LARGEST_EXPONENT = 1000
_LARGEST = Q(10**MOST_DIGITS).numerator
_MOST_BITS = _LARGEST.bit_length()
_TOO_LONG = f"The result would have more than {MOST_DIGITS} digits."

type Values = Mapping[str, Q]


class Undefined(ArithmeticError):
    """A formula has no value on these numbers."""


class Formula:
    __slots__ = ()

    @property
    def parts(self) -> tuple[Formula, ...]:
        return ()

    def compute(self, values: Values) -> Q:
        raise NotImplementedError

    def evaluate(self, values: Values) -> Q:
        """The formula's value, of a size that is safe to compute with again."""
        value = self.compute(values)
        if value.denominator > _LARGEST or not -_LARGEST <= value.numerator <= _LARGEST:
            raise Undefined(_TOO_LONG)
        return value

    def names(self) -> tuple[str, ...]:
        """The names that the formula uses, each once, from left to right."""
        found: dict[str, None] = {}
        waiting = [self]
        while waiting:
            formula = waiting.pop()
            if type(formula) is Name:
                found[formula.name] = None
            else:
                waiting += formula.parts[::-1]
        return tuple(found)

    def __add__(self, other: Formula | int) -> Formula:
        return Sum((*(self.terms if isinstance(self, Sum) else [self]), _lift(other)))

    def __sub__(self, other: Formula | int) -> Formula:
        return self + Negation(_lift(other))

    def __rsub__(self, other: int) -> Formula:
        return _lift(other) - self

    def __mul__(self, other: Formula | int) -> Formula:
        return Product((*(self.factors if isinstance(self, Product) else [self]), _lift(other)))

    def __rmul__(self, other: int) -> Formula:
        return _lift(other) * self

    def __truediv__(self, other: Formula | int) -> Formula:
        return Quotient(self, _lift(other))

    def __rtruediv__(self, other: int) -> Formula:
        return Quotient(_lift(other), self)


@dataclass(slots=True)
class Number(Formula):
    value: Q

    def compute(self, values: Values) -> Q:
        return self.value


@dataclass(slots=True)
class Name(Formula):
    name: str

    def compute(self, values: Values) -> Q:
        return values[self.name]


@dataclass(slots=True)
class Negation(Formula):
    operand: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.operand,)

    def compute(self, values: Values) -> Q:
        return -self.operand.compute(values)


@dataclass(slots=True)
class Sum(Formula):
    terms: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.terms

    def compute(self, values: Values) -> Q:
        result = ZERO
        for term in self.terms:
            result += term.compute(values)
        return result


@dataclass(slots=True)
class Product(Formula):
    factors: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.factors

    def compute(self, values: Values) -> Q:
        result = ONE
        for factor in self.factors:
            result *= factor.compute(values)
        return result


@dataclass(slots=True)
class Quotient(Formula):
    dividend: Formula
    divisor: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.dividend, self.divisor)

    def compute(self, values: Values) -> Q:
        return _divide(self.dividend.compute(values), self.divisor.compute(values))


@dataclass(slots=True)
class Power(Formula):
    base: Formula
    exponent: Formula

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (self.base, self.exponent)

    def compute(self, values: Values) -> Q:
        base = self.base.compute(values)
        exponent = _whole(self.exponent.compute(values), "An exponent", -LARGEST_EXPONENT)
        if (size_in_bits(base) - 1) * abs(exponent) > _MOST_BITS:
            raise Undefined(_TOO_LONG)
        return base**exponent if exponent >= 0 else _divide(ONE, base**-exponent)


@dataclass(slots=True)
class Call(Formula):
    function: str
    arguments: tuple[Formula, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.arguments

    def compute(self, values: Values) -> Q:
        function, _ = FUNCTIONS[self.function]
        return function(*(argument.evaluate(values) for argument in self.arguments))


@dataclass(slots=True)
class Comparison(Formula):
    """A chain such as `0 < a <= b`. Its value is 1 where it holds, else 0."""

    operands: tuple[Formula, ...]
    signs: tuple[str, ...]

    @property
    def parts(self) -> tuple[Formula, ...]:
        return self.operands

    def compute(self, values: Values) -> Q:
        sides = [operand.evaluate(values) for operand in self.operands]
        holds = all(SIGNS[sign](*sides[i : i + 2]) for i, sign in enumerate(self.signs))
        return ONE if holds else ZERO


@dataclass(slots=True)
class FromPicks(Formula):
    """A formula that depends on what was picked in a selection step.

    `key` is the formula for the right picks, and `how` says in words how it is made.
    """

    step: str
    key: Formula
    how: str
    build: Callable[[int], Formula] = field(compare=False)

    @property
    def parts(self) -> tuple[Formula, ...]:
        return (Name(self.step),)

    def compute(self, values: Values) -> Q:
        return self.build(int(values[self.step])).compute(values)


def compare(left: Formula, sign: str, right: Formula | int) -> Formula:
    return Comparison((left, _lift(right)), (sign,))


def total(terms: Iterable[Formula]) -> Formula:
    listed = tuple(terms) or (Number(ZERO),)
    return listed[0] if len(listed) == 1 else Sum(listed)


def product(factors: Iterable[Formula]) -> Formula:
    listed = tuple(factors) or (Number(ONE),)
    return listed[0] if len(listed) == 1 else Product(listed)


def value_if_any(formula: Formula, values: Values) -> Q | None:
    """The formula's value, or None if it is undefined or one of its names has no value."""
    try:
        return formula.evaluate(values)
    except KeyError, Undefined:
        return None


def _lift(operand: Formula | int) -> Formula:
    return operand if isinstance(operand, Formula) else Number(Q(operand))


def _divide(dividend: Q, divisor: Q) -> Q:
    if not divisor:
        raise Undefined("This divides by zero.")
    return dividend / divisor


def _whole(value: Q, what: str, least: int = 0) -> int:
    if value.denominator != 1 or not least <= value <= LARGEST_EXPONENT:
        raise Undefined(f"{what} must be a whole number from {least} to {LARGEST_EXPONENT}.")
    return int(value)


def _factorial(n: Q) -> Q:
    return Q(math.factorial(_whole(n, "The number in a factorial")))


def _choose(n: Q, k: Q) -> Q:
    return Q(math.comb(*(_whole(number, "Each number in choose") for number in (n, k))))


# Each function with the number of arguments that it takes; None is two or more.
FUNCTIONS: dict[str, tuple[Callable[..., Q], int | None]] = {
    "abs": (abs, 1),
    "choose": (_choose, 2),
    "factorial": (_factorial, 1),
    "max": (max, None),
    "min": (min, None),
}

SIGNS: dict[str, Callable[[Q, Q], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "==": operator.eq,
    "!=": operator.ne,
}
