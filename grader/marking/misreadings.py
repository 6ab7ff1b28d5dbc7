"""Slips that any problem allows, so that no author need name them: givens, taken wrongly."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from engine.formulas.tree import (
    Formula,
    FromPicks,
    Name,
    Negation,
    Number,
    Sum,
    Values,
    value_if_any,
)
from engine.problems.notation import listing
from engine.problems.problem import Problem
from engine.problems.steps import Given, NumericStep
from engine.rationals import ONE, ZERO, Q
from grader.marking.repeats import Fault

MIXUP = "mixup"
# With more, some misreading would fit too many wrong answers by chance.
_MOST_GIVENS = 8
_MOST_COMPLEMENTS = 4


@dataclass(frozen=True, slots=True)
class Misreading:
    way: str
    values: dict[str, Q]
    message: str

    @property
    def fault(self) -> Fault:
        return Fault(self.way, self.message)

    def leads_to(self, steps: Iterable[NumericStep], values: Values) -> Q | None:
        """The value of the last of these steps, if they are all worked out on what was misread."""
        found, misread = None, {**values, **self.values}
        for step in steps:
            if (found := value_if_any(step.formula, misread)) is None:
                break
            misread[step.id] = found
        return found


def misreadings(problem: Problem, step: NumericStep) -> Iterator[Misreading]:
    for mixup in problem.mixups:
        read = {name: other.evaluate(problem.values) for name, other in mixup.instead.items()}
        yield Misreading(MIXUP, read, mixup.message)
    formula = step.formula.key if isinstance(step.formula, FromPicks) else step.formula
    givens = [problem.givens[name] for name in formula.names() if name in problem.givens]
    if len(givens) > _MOST_GIVENS:
        return
    chances = [given for given in givens if 0 < given.value < 1]
    inverted = Counter(_complemented(formula))
    for given in chances:
        plain = _occurrences(formula, given.name) - inverted[given.name]
        for way, value, message in _ways(given, bool(plain), given.name in inverted):
            yield Misreading(way, {given.name: value}, f"This is what you get if {message}.")
    complemented = [given for given in chances if given.name in inverted][-_MOST_COMPLEMENTS:]
    for count in range(2, len(complemented) + 1):
        for some in combinations(complemented, count):
            symbols = listing(f"${given.symbol}$" for given in some)
            message = f"This uses {symbols} as they are given, where their complements are needed."
            yield Misreading("complement", {one.name: 1 - one.value for one in some}, message)


def _ways(given: Given, is_plain: bool, is_complemented: bool) -> Iterator[tuple[str, Q, str]]:
    """At 1 a number leaves no trace in a product, and at 0 it takes its whole term away."""
    it, complement = f"${given.symbol}$", f"$1 - {given.symbol}$"
    for shifted, side in (given.value * 10, "right"), (given.value / 10, "left"):
        if shifted < 1:
            yield "point", shifted, f"the decimal point in {it} slips one place to the {side}"
    if is_plain and is_complemented:
        yield "complement", 1 - given.value, f"{it} and {complement} change places"
        yield "term", ONE, f"only the case with {it} is counted, as though it were certain"
        yield "term", ZERO, f"only the case with {complement} is counted, as though it were certain"
    else:
        shown, other, unseen = (it, complement, ONE) if is_plain else (complement, it, ZERO)
        yield "complement", 1 - given.value, f"{other} is used where {shown} is needed"
        yield "factor", unseen, f"the factor {shown} is left out"
        yield "term", 1 - unseen, f"the term with {shown} is left out"


def _occurrences(formula: Formula, name: str) -> int:
    return (formula == Name(name)) + sum(_occurrences(part, name) for part in formula.parts)


def _complemented(formula: Formula) -> Iterator[str]:
    """The names that stand in it as `1 - name`."""
    match formula:
        case Sum((Number(value), Negation(Name(name)))) if value == 1:
            yield name
        case _:
            for part in formula.parts:
                yield from _complemented(part)
