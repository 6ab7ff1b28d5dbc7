"""Reads and marks a choice among options."""

from collections.abc import Mapping

from engine.formulas.tree import Values, value_if_any
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep
from engine.rationals import ONE, ZERO
from grader.marking import feedback
from grader.marking.reading import Unreadable
from grader.marking.results import StepMark, Verdict


def read_choice(text: str, step: ChoiceStep) -> str:
    """The letter of the option that the text names, by its letter or by its own words."""
    text = text.strip()
    letters = step.lettered
    if text.upper() in letters:
        return text.upper()
    for letter, option in letters.items():
        if text == option.text:
            return letter
    raise Unreadable(f"Choose one of the options, A to {max(letters)}.")


def mark_choice(
    problem: Problem, step: ChoiceStep, letter: str, marks: Mapping[str, StepMark], own: Values
) -> StepMark:
    """`marks` and `own` hold the marks and the student's values of the earlier steps."""
    option = step.lettered[letter]
    reasons = [marks[reason] for reason in step.reasons if reason in marks]
    earned = sum((ONE if m.verdict is Verdict.CARRIED else m.credit for m in reasons), ZERO)
    is_supported = 2 * earned >= len(step.reasons)
    if option.earns_credit and is_supported:
        return StepMark(Verdict.CORRECT, letter, ONE, message=option.message)
    if option.correct:
        message = feedback.unsupported(problem, step.reasons, is_right=True)
        return StepMark(Verdict.CORRECT, letter, message=message)
    if option.when and value_if_any(option.when, own):
        if is_supported:
            message = feedback.follows(problem, step.reasons)
            return StepMark(Verdict.CARRIED, letter, ONE, message=message)
        message = feedback.unsupported(problem, step.reasons, is_right=False)
        return StepMark(Verdict.WRONG, letter, message=message)
    if option.mistake:
        return StepMark(Verdict.MISTAKE, letter, mistakes=(option.mistake,), message=option.message)
    return StepMark(Verdict.WRONG, letter, message="That is not the right option.")
