"""Marks a whole submission: reads each blank by its type, and adds up the credit."""

from collections.abc import Mapping

from engine.errors import InputError, unknown
from engine.problems.notation import plain
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, FormulaStep, NumericStep, SelectionStep, Step
from engine.rationals import ZERO, Q
from grader.marking.choices import mark_choice, read_choice
from grader.marking.matching import near_miss
from grader.marking.numbers import mark_numbers
from grader.marking.product_reading import Factors, read_product
from grader.marking.products import mark_product
from grader.marking.reading import Reading, Unreadable, is_blank, read_number
from grader.marking.results import Result, StepMark, Verdict
from grader.marking.selections import Picks, mark_selections, read_selection

type Answers = Mapping[str, str]
type Read = Reading | Picks | Factors | str | Unreadable
"""A number, some picks, a product, an option's letter, or the reason that it is none of them."""


def read_answers(problem: Problem, answers: Answers) -> dict[str, Read]:
    """How each blank that is not empty is read."""
    for step_id in answers.keys() - problem.steps.keys():
        raise InputError(unknown("step", step_id, problem.steps))
    return {
        step.id: _read(problem, step, answers[step.id])
        for step in problem.steps.values()
        if not is_blank(answers.get(step.id, ""))
    }


def answers_to(problem: Problem, answers: Answers) -> dict[str, str]:
    return {step_id: text for step_id, text in answers.items() if step_id in problem.steps}


def mark(problem: Problem, answers: Answers) -> Result:
    read = read_answers(problem, answers)
    numbers = {step_id: found for step_id, found in read.items() if isinstance(found, Reading)}
    marks, own_values = mark_numbers(problem, numbers, mark_selections(problem, read))
    for step in problem.steps.values():
        match read.get(step.id), step:
            case None, _:
                marks[step.id] = StepMark(Verdict.BLANK)
            case Unreadable() as fault, _:
                marks[step.id] = StepMark(Verdict.UNREADABLE, message=plain(str(fault)))
            case str() as letter, ChoiceStep() as choice:
                marks[step.id] = mark_choice(problem, choice, letter, marks, own_values)
            case Factors() as factors, FormulaStep() as formula:
                marks[step.id] = mark_product(problem, factors, formula, read)
    in_order = {step_id: marks[step_id] for step_id in problem.steps}
    return Result(_score(problem, marks, numbers), in_order)


def _read(problem: Problem, step: Step, text: str) -> Read:
    try:
        match step:
            case NumericStep():
                arithmetic = problem.arithmetic_allowed
                return read_number(text, step.type, problem.precision, arithmetic=arithmetic)
            case ChoiceStep():
                return read_choice(text, step)
            case SelectionStep():
                return read_selection(text, step)
            case FormulaStep():
                return read_product(text, step.graph)
    except Unreadable as fault:
        return fault


def _score(problem: Problem, marks: dict[str, StepMark], numbers: Mapping[str, Reading]) -> Q:
    """Where working is optional, final answers that are right, or nearly so, can stand alone."""

    def alone(step: Step) -> Q:
        """Its credit with no working to excuse it."""
        if marks[step.id].verdict is Verdict.CORRECT:
            return marks[step.id].credit
        if isinstance(step, NumericStep) and (reading := numbers.get(step.id)):
            miss = near_miss(reading, problem.values[step.id], step.type, problem.precision)
            return miss.credit if miss else ZERO
        return ZERO

    steps = problem.steps.values()
    earned = sum((step.weight * marks[step.id].credit for step in steps), ZERO)
    score = earned / sum(step.weight for step in steps)
    if problem.working_required or not all(finals := [*map(alone, problem.finals)]):
        return score
    return max(score, sum(finals, ZERO) / len(finals))
