"""Hints, the worked solution and the key, printed from the step graph as Markdown."""

import re
from dataclasses import dataclass
from itertools import groupby

from engine.factorisations import own_tables, written
from engine.formulas.printing import number_to_tex, to_tex
from engine.formulas.tree import Formula, FromPicks, Name
from engine.graphs import with_ancestors
from engine.problems.fairness import confusion_with_key
from engine.problems.problem import Problem
from engine.problems.slips import wrong_values
from engine.problems.steps import ChoiceStep, FormulaStep, NumericStep, SelectionStep, Step
from engine.rationals import Q, as_decimal, exactly, from_fraction, roughly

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
        match step:
            case NumericStep():
                confusable = confusion_with_key(problem, step)
                wrong = {n: str(v) for n, v in led_to[step.id].items() if not confusable(v)}
            case ChoiceStep():
                wrong = {o.mistake: letter for letter, o in step.lettered.items() if o.mistake}
            case SelectionStep():
                wrong = {picks.name: ", ".join(picks.keys) for picks in step.wrong}
            case FormulaStep():
                wrong = {product.name: written(product.terms) for product in step.wrong}
        key[step.id] = KeyEntry(right_answer(problem, step), wrong)
    return key


def right_answer(problem: Problem, step: Step) -> str:
    match step:
        case NumericStep():
            return str(problem.values[step.id])
        case ChoiceStep():
            return step.right_letter
        case SelectionStep():
            return ", ".join(step.right)
        case FormulaStep():
            return written(own_tables(step.graph))


def final_answer(problem: Problem) -> tuple[str, ...]:
    """What tells one variant from another. A choice does not: its few options soon come round."""
    worked_out = (step for step in problem.finals if not isinstance(step, ChoiceStep))
    return tuple(right_answer(problem, step) for step in worked_out)


def hints(problem: Problem, step: Step) -> list[str]:
    """The method, the formula, then where its numbers are found. No hint holds a value."""
    method = [step.hint] if step.hint else []
    # A formula of numbers alone would be its own answer.
    if not isinstance(step, NumericStep) or (method and not step.uses):
        return method
    if isinstance(step.formula, FromPicks) and step.formula.step not in problem.steps:
        return [*method, f"{problem.graph[step.formula.step].label} {step.formula.how}"]
    if isinstance(step.formula, FromPicks):
        number = problem.number_of(step.formula.step)
        return [*method, f"Work from what you picked in step {number}. {step.formula.how}"]
    formula = f"${step.symbol} = {_with_names(problem, step.formula)}$"
    places = [f"- ${_symbol(problem, name)}$ is {_where(problem, name)}." for name in step.uses]
    return [*method, formula, "\n".join(places)] if places else [*method, formula]


def solution(problem: Problem, step: Step) -> str:
    match step:
        case NumericStep():
            working = [*_hidden_behind(problem, step), step]
            answer = ", so ".join(_worked_out(problem, part) for part in working)
        case ChoiceStep():
            answer = f"**{step.right_letter}.** {step.lettered[step.right_letter].text}"
        case SelectionStep():
            picks = (pick for pick in step.picks if pick.key in step.right)
            answer = " ".join(
                f"{group}{': ' * bool(group)}**{', '.join(pick.text for pick in some)}**."
                for group, some in groupby(picks, key=lambda pick: pick.group)
            )
        case FormulaStep():
            answer = "$" + r" \, ".join(term.tex for term in own_tables(step.graph)) + "$"
    return f"{answer} {step.why}".rstrip()


def readable(answer: str) -> str:
    """An exact answer as a decimal too, where it is a fraction."""
    if not re.fullmatch(r"-?[0-9]+/[1-9][0-9]*", answer):
        return answer
    value = from_fraction(answer)
    if as_decimal(value) is not None:
        return exactly(value)
    return f"{answer if len(answer) <= _LONGEST_FRACTION else ''} ≈ {roughly(value)}".strip()


def mistake_title(name: str) -> str:
    words = name.replace("_", " ")
    return words[:1].upper() + words[1:]


def _hidden_behind(problem: Problem, step: NumericStep) -> list[NumericStep]:
    """The hidden steps that this is the first blank to need."""
    hidden = {s.id: s for s in problem.numeric_steps if s.id not in problem.steps}
    if not hidden:
        return []
    uses = {s.id: [name for name in s.uses if name in hidden] for s in problem.numeric_steps}
    blanks = [name for name in uses if name not in hidden]
    shown = with_ancestors(uses, blanks[: blanks.index(step.id)])
    needed = with_ancestors(uses, [step.id]) - shown
    return [other for name, other in hidden.items() if name in needed]


def _worked_out(problem: Problem, step: NumericStep) -> str:
    """The step's formula with names, then with numbers, then its value."""
    formula = step.formula.key if isinstance(step.formula, FromPicks) else step.formula
    key = problem.values[step.id]
    with_numbers = to_tex(formula, lambda name: _in_working(problem, problem.values[name]))
    is_nameless = any(problem.givens[n].is_nameless for n in step.uses if n in problem.givens)
    chain = [step.symbol] if is_nameless else [step.symbol, _with_names(problem, formula)]
    if not isinstance(formula, Name):
        chain.append(with_numbers)
    if _is_shown_exactly(problem, key) and number_to_tex(key) != chain[-1].replace("dfrac", "frac"):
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


def _with_names(problem: Problem, formula: Formula) -> str:
    return to_tex(formula, lambda name: _symbol(problem, name))


def _symbol(problem: Problem, name: str) -> str:
    step = problem.graph.get(name)
    return step.symbol if isinstance(step, NumericStep) else problem.givens[name].symbol


def _where(problem: Problem, name: str) -> str:
    if name in problem.givens:
        return problem.givens[name].where
    if name not in problem.steps:
        return "for you to work out first"
    return f"your answer to step {problem.number_of(name)}"
