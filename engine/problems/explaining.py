"""Hints, the worked solution and the key, printed from the step graph as Markdown."""

from dataclasses import dataclass

from engine.formulas.printing import number_to_tex, to_tex
from engine.formulas.tree import Name
from engine.problems.fairness import confusion_with_key
from engine.problems.problem import Problem
from engine.problems.slips import wrong_values
from engine.problems.steps import ChoiceStep, NumericStep, Step
from engine.rationals import Q, as_decimal, roughly

_LONGEST_FRACTION = 13
_GUARD_FIGURES = 3


@dataclass(frozen=True, slots=True)
class KeyEntry:
    """`answer` is text that earns full credit; `mistakes` is what each named mistake gives."""

    answer: str
    mistakes: dict[str, str]


def answer_key(problem: Problem) -> dict[str, KeyEntry]:
    led_to = wrong_values(problem)
    key = {}
    for step in problem.steps.values():
        if isinstance(step, ChoiceStep):
            wrong = {o.mistake: letter for letter, o in step.lettered.items() if o.mistake}
        else:
            confusable = confusion_with_key(problem, step)
            wrong = {name: str(v) for name, v in led_to[step.id].items() if not confusable(v)}
        key[step.id] = KeyEntry(right_answer(problem, step), wrong)
    return key


def right_answer(problem: Problem, step: Step) -> str:
    return step.right_letter if isinstance(step, ChoiceStep) else str(problem.values[step.id])


def hints(problem: Problem, step: Step) -> list[str]:
    """The formula, then where its numbers are found. No hint holds a value."""
    if isinstance(step, ChoiceStep):
        return []
    formula = f"${step.symbol} = {_with_names(problem, step)}$"
    places = [f"- ${_symbol(problem, name)}$ is {_where(problem, name)}." for name in step.uses]
    return [formula, "\n".join(places)] if places else [formula]


def solution(problem: Problem, step: Step) -> str:
    """The step's formula with names, then with numbers, then its value."""
    if isinstance(step, ChoiceStep):
        return f"**{step.right_letter}.** {step.lettered[step.right_letter].text}"
    key = problem.values[step.id]
    with_numbers = to_tex(step.formula, lambda name: _in_working(problem, problem.values[name]))
    chain = [step.symbol, _with_names(problem, step)]
    if not isinstance(step.formula, Name):
        chain.append(with_numbers)
    if _is_shown_exactly(problem, key):
        chain.append(number_to_tex(key))
    line = " = ".join(dict.fromkeys(chain))
    if as_decimal(key) is None:
        line += rf" \approx {roughly(key, problem.precision.figures)}"
    return f"${line}$"


def _is_shown_exactly(problem: Problem, value: Q) -> bool:
    short = len(str(value)) <= _LONGEST_FRACTION or as_decimal(value) is not None
    return short or problem.precision.exact


def _in_working(problem: Problem, value: Q) -> str:
    if _is_shown_exactly(problem, value):
        return number_to_tex(value)
    return roughly(value, problem.precision.figures + _GUARD_FIGURES)


def _with_names(problem: Problem, step: NumericStep) -> str:
    return to_tex(step.formula, lambda name: _symbol(problem, name))


def _symbol(problem: Problem, name: str) -> str:
    step = problem.steps.get(name)
    return step.symbol if isinstance(step, NumericStep) else problem.givens[name].symbol


def _where(problem: Problem, name: str) -> str:
    if name in problem.givens:
        return problem.givens[name].where
    return f"your answer to step {problem.number_of(name)}"
