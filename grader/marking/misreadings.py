"""Slips that any problem allows, so that no author need name them: givens, taken wrongly."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from engine.formulas.tree import Formula, FromPicks, Name, Negation, Number, Sum
from engine.problems.notation import listing
from engine.problems.problem import Problem
from engine.problems.steps import Given, NumericStep
from engine.rationals import ONE, ZERO, Q, exactly

# With more, some misreading would fit too many wrong answers by chance.
_MOST_GIVENS = 8
_MOST_COMPLEMENTS = 4


@dataclass(frozen=True, slots=True)
class Misreading:
    way: str
    values: dict[str, Q]
    message: str


def misreadings(problem: Problem, step: NumericStep) -> Iterator[Misreading]:
    formula = step.formula.key if isinstance(step.formula, FromPicks) else step.formula
    givens = [problem.givens[name] for name in formula.names() if name in problem.givens]
    if len(givens) > _MOST_GIVENS:
        return
    chances = [given for given in givens if 0 < given.value < 1]
    for given in chances:
        for way, value, how in _ways(given):
            message = f"This is what you get if ${given.symbol}$ is taken as {how}."
            yield Misreading(way, {given.name: value}, message)
    names = set(_complemented(formula))
    complemented = [given for given in chances if given.name in names][-_MOST_COMPLEMENTS:]
    for count in range(2, len(complemented) + 1):
        for some in combinations(complemented, count):
            symbols = listing(f"${given.symbol}$" for given in some)
            message = f"This uses {symbols} as they are given, where their complements are needed."
            yield Misreading("complement", {one.name: 1 - one.value for one in some}, message)


def _ways(given: Given) -> Iterator[tuple[str, Q, str]]:
    for shifted in given.value * 10, given.value / 10:
        if shifted < 1:
            yield "point", shifted, f"{exactly(shifted)}. Check its decimal point"
    yield "complement", 1 - given.value, "its complement"
    yield "factor", ONE, "1, as when a factor is left out"
    yield "term", ZERO, "0, as when a term, or the factor for its complement, is left out"


def _complemented(formula: Formula) -> Iterator[str]:
    """The names that stand in it as `1 - name`."""
    match formula:
        case Sum((Number(value), Negation(Name(name)))) if value == 1:
            yield name
        case _:
            for part in formula.parts:
                yield from _complemented(part)
