"""Where wrong formulas lead."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from engine.formulas.tree import Values, value_if_any
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, ValuedStep
from engine.rationals import Q

type Slip = Mapping[str, Mistake]
"""A wrong formula in place of the right one, at each of some steps."""


def habits(steps: Iterable[ValuedStep]) -> dict[str, Slip]:
    """Each named mistake, as made by someone who makes it at every step where it can be made."""
    found: dict[str, dict[str, Mistake]] = {}
    for step in steps:
        for mistake in step.mistakes:
            found.setdefault(mistake.name, {}).setdefault(step.id, mistake)
    return dict(found)


def slips(steps: Sequence[ValuedStep]) -> Iterator[Slip]:
    """Every way to make one named mistake in these steps: at one of them, or as a habit."""
    yield from (habit for habit in habits(steps).values() if len(habit) > 1)
    yield from ({step.id: mistake} for step in steps for mistake in step.mistakes)


def consequences(slip: Slip, steps: Iterable[ValuedStep], values: Values) -> dict[str, Q | None]:
    """The value of each step that the slip reaches, if all else is done right."""
    reached: dict[str, Q | None] = {}
    current = dict(values)
    for step in steps:
        if step.id in slip:
            value = value_if_any(slip[step.id].formula, current)
        elif reached and not reached.keys().isdisjoint(step.uses):
            value = value_if_any(step.formula, current)
        else:
            continue
        reached[step.id] = value
        if value is None:
            current.pop(step.id, None)
        else:
            current[step.id] = value
    return reached


def wrong_values(problem: Problem) -> dict[str, dict[str, Q]]:
    """For each numeric step, what each habit would lead a student to type there."""
    steps = problem.valued_steps
    types = {step.id: step.type for step in problem.numeric_steps}
    found: dict[str, dict[str, Q]] = {step_id: {} for step_id in types}
    for name, habit in habits(steps).items():
        for step_id, value in consequences(habit, steps, problem.values).items():
            if value is not None and step_id in types and types[step_id].allows(value):
                found[step_id][name] = value
    return found
