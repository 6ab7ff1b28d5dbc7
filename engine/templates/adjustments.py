"""An author's changes to the steps that a kind has built."""

from collections.abc import Mapping
from fnmatch import fnmatchcase

from engine.errors import InputError, unknown
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, Mistake, Option, Step, WrongPicks, WrongProduct
from engine.templates.fields import Line, NotNegative, Part, Prose
from engine.templates.placeholders import Names, fill

ALL_WORKING = "working"


class BlankSpec(Part):
    """What to change about a step.

    label: What stands beside the blank.
    about: The same in words.
    hint: A first hint of your own.
    weight: Its share of the score.
    hidden: Give it no blank. Its mistakes are still diagnosed from later steps.
    """

    label: Line | None = None
    about: Line | None = None
    hint: Prose | None = None
    weight: NotNegative | None = None
    hidden: bool = False


def adjust_blanks(problem: Problem, blanks: Mapping[str, BlankSpec], names: Names) -> None:
    """A key is a step's id, a pattern such as `term_*`, or `working` for all but the finals."""
    for key, spec in blanks.items():
        for step in _matching(problem, key):
            for part in "label", "about", "hint":
                if text := getattr(spec, part):
                    setattr(step, part, fill(text, names, "blanks", key, part))
            step.weight = spec.weight.value if spec.weight else step.weight
            if spec.hidden:
                step.final = False
                problem.steps.pop(step.id, None)
    if not any(not isinstance(step, ChoiceStep) or not step.reasons for step in problem.finals):
        raise InputError("A final answer must stay, and a conclusion needs its reasons.", "blanks")
    if not any(step.weight for step in problem.steps.values()):
        raise InputError("At least one step needs a weight above 0.", "blanks")
    for step in problem.steps.values():
        if isinstance(step, ChoiceStep):
            step.reasons = [reason for reason in step.reasons if reason in problem.steps]


def reword_mistakes(problem: Problem, messages: Mapping[str, str], names: Names) -> None:
    """Not every variant has every mistake, so it is the check that finds a misspelt name."""
    reworded = {name: fill(text, names, "messages", name) for name, text in messages.items()}
    for name, slip in named_mistakes(problem):
        slip.message = reworded.get(name, slip.message)


def named_mistakes(
    problem: Problem,
) -> list[tuple[str, Mistake | Option | WrongPicks | WrongProduct]]:
    found: list[tuple[str, Mistake | Option | WrongPicks | WrongProduct]] = []
    for step in problem.graph.values():
        if isinstance(step, ChoiceStep):
            found += [(option.mistake, option) for option in step.options if option.mistake]
        for slip in *getattr(step, "mistakes", ()), *getattr(step, "wrong", ()):
            found.append((slip.name, slip))
    return found


def _matching(problem: Problem, key: str) -> list[Step]:
    if key in problem.graph:
        return [problem.graph[key]]
    if key == ALL_WORKING:
        return [step for step in problem.graph.values() if not step.final]
    if key.count("*") != 1:
        raise InputError(unknown("step", key, [*problem.graph, ALL_WORKING]), "blanks", key)
    return [step for step in problem.graph.values() if fnmatchcase(step.id, key)]
