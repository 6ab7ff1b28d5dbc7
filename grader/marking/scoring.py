"""Marks a whole submission: reads each blank by its type, and adds up the credit."""

from collections.abc import Mapping

from engine.errors import InputError, unknown
from engine.problems.notation import plain
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, Step
from engine.rationals import ONE, ZERO, Q
from grader.marking.choices import mark_choice, read_choice
from grader.marking.numbers import mark_numbers
from grader.marking.reading import Reading, Unreadable, is_blank, read_number
from grader.marking.results import Result, StepMark, Verdict

Answers = Mapping[str, str]


def read_answers(problem: Problem, answers: Answers) -> dict[str, Reading | str | Unreadable]:
    """How each filled blank is read: as a number, as an option's letter, or not at all."""
    for step_id in answers.keys() - problem.steps.keys():
        raise InputError(unknown("step", step_id, problem.steps))
    return {
        step.id: _read(problem, step, answers[step.id])
        for step in problem.steps.values()
        if not is_blank(answers.get(step.id, ""))
    }


def mark(problem: Problem, answers: Answers) -> Result:
    read = read_answers(problem, answers)
    marks = mark_numbers(problem, {i: r for i, r in read.items() if isinstance(r, Reading)})
    for step in problem.steps.values():
        match read.get(step.id), step:
            case None, _:
                marks[step.id] = StepMark(Verdict.BLANK)
            case Unreadable() as fault, _:
                marks[step.id] = StepMark(Verdict.UNREADABLE, message=plain(str(fault)))
            case str() as letter, ChoiceStep() as choice:
                marks[step.id] = mark_choice(letter, choice)
    return Result(_score(problem, marks), {step_id: marks[step_id] for step_id in problem.steps})


def _read(problem: Problem, step: Step, text: str) -> Reading | str | Unreadable:
    try:
        if isinstance(step, ChoiceStep):
            return read_choice(text, step)
        return read_number(
            text, step.type, problem.precision, arithmetic=problem.arithmetic_allowed
        )
    except Unreadable as fault:
        return fault


def _score(problem: Problem, marks: dict[str, StepMark]) -> Q:
    finals_correct = all(marks[step.id].verdict is Verdict.CORRECT for step in problem.finals)
    if finals_correct and not problem.working_required:
        return ONE
    steps = problem.steps.values()
    earned = sum((step.weight * marks[step.id].credit for step in steps), ZERO)
    return earned / sum(step.weight for step in steps)
