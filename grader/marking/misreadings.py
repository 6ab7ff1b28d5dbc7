"""Slips that any problem allows, so that no author need name them: one given, taken wrongly."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.problems.problem import Problem
from engine.problems.steps import Given, NumericStep
from engine.rationals import ONE, ZERO, Q, exactly

# With more, some misreading would fit too many wrong answers by chance.
_MOST_GIVENS = 8


@dataclass(frozen=True, slots=True)
class Misreading:
    given: str
    value: Q
    message: str


def misreadings(problem: Problem, step: NumericStep) -> Iterator[Misreading]:
    givens = [problem.givens[name] for name in step.uses if name in problem.givens]
    for given in givens if len(givens) <= _MOST_GIVENS else ():
        if 0 < given.value < 1:
            for value, how in _ways(given):
                message = f"This is what you get if ${given.symbol}$ is taken as {how}."
                yield Misreading(given.name, value, message)


def _ways(given: Given) -> Iterator[tuple[Q, str]]:
    for shifted in given.value * 10, given.value / 10:
        if shifted < 1:
            yield shifted, f"{exactly(shifted)}. Check its decimal point"
    yield 1 - given.value, "its complement"
    yield ONE, "1, as when a factor is left out"
    yield ZERO, "0, as when a term, or the factor for its complement, is left out"
