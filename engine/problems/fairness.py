"""Whether a drawn variant can tell a right method from a wrong one, or from a guess."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from engine.formulas.tree import FromPicks, value_if_any
from engine.problems.precision import is_rounding
from engine.problems.problem import Problem
from engine.problems.slips import wrong_values
from engine.problems.steps import NONE_OF_THEM, NumberType, NumericStep, SelectionStep
from engine.rationals import Q

# A wrong value may be rounded by up to a unit, and the key accepts another.
_CLEAR_BY_UNITS = 2
_COMMON_GUESSES = [*(Q(tenths, 10) for tenths in range(11)), Q(1, 4), Q(3, 4), Q(1, 3), Q(2, 3)]


@dataclass(frozen=True, slots=True)
class Flaw:
    code: str
    step: str
    mistakes: tuple[str, ...] = ()


@dataclass(slots=True)
class Review:
    """`unfair` flaws change marks. `overlaps` only make a diagnosis name two mistakes."""

    unfair: list[Flaw] = field(default_factory=list)
    overlaps: list[Flaw] = field(default_factory=list)

    @property
    def badness(self) -> tuple[int, int]:
        """Unfair variants are compared by the dozen, so their overlaps would single one out."""
        return len(self.unfair), 0 if self.unfair else len(self.overlaps)


def review(problem: Problem, *, screen_guesses: bool = True) -> Review:
    found = Review()
    led_to = wrong_values(problem)
    for step in problem.numeric_steps:
        wrong = [(m.name, value_if_any(m.formula, problem.values)) for m in step.mistakes]
        if step.final:
            wrong += led_to[step.id].items()
            found.overlaps += _overlaps(problem, step, led_to[step.id])
        confusable = confusion_with_key(problem, step)
        names = dict.fromkeys(name for name, value in wrong if confusable(value))
        found.unfair += [Flaw("mistake_matches_key", step.id, (name,)) for name in names]
    if screen_guesses and is_guessable(problem):
        found.unfair.append(Flaw("guessable", problem.finals[0].id))
    selections = (step for step in problem.valued_steps if isinstance(step, SelectionStep))
    found.unfair += [Flaw("guessable", s.id) for s in selections if _is_everything_right(s)]
    return found


def is_guessable(problem: Problem) -> bool:
    finals = [step for step in problem.numeric_steps if step.final]
    return bool(finals) and all(_guessable(problem, step) for step in finals)


def confusion_with_key(problem: Problem, step: NumericStep) -> Callable[[Q | None], bool]:
    """A test of whether a wrong value could pass for the step's key, or for a rounding of it."""
    key = problem.values[step.id]
    if step.type is NumberType.COUNT or not key:
        return lambda value: value == key
    unit = problem.precision.unit(key)
    low, high = key - _CLEAR_BY_UNITS * unit, key + _CLEAR_BY_UNITS * unit
    # One figure earns nothing, so a mistake that lands there is simply diagnosed.
    fewer_figures, coarser_unit = range(2, problem.precision.figures), 10 * unit

    def confusable(value: Q | None) -> bool:
        if value is None:
            return False
        if low < value < high:
            return True
        is_short = (value / coarser_unit).denominator == 1
        return is_short and any(is_rounding(value, key, figures) for figures in fewer_figures)

    return confusable


def _overlaps(problem: Problem, step: NumericStep, wrong: dict[str, Q]) -> list[Flaw]:
    if step.type is NumberType.COUNT and isinstance(step.formula, FromPicks):
        return []  # Different picks often come to one count, and the picks tell them apart.
    ordered = sorted(wrong, key=wrong.__getitem__)
    return [
        Flaw("mistakes_overlap", step.id, (lower, higher))
        for lower, higher in pairwise(ordered)
        if problem.precision.near(wrong[lower], wrong[higher])
    ]


def _guessable(problem: Problem, step: NumericStep) -> bool:
    key = problem.values[step.id]
    unit = problem.precision.unit(key)
    return any(abs(guess - key) <= unit for guess in _COMMON_GUESSES)


def _is_everything_right(step: SelectionStep) -> bool:
    return all(pick.key in step.right or pick.key == NONE_OF_THEM for pick in step.picks)
