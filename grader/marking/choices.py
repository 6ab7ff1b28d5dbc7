"""Reads and marks a choice among options."""

from engine.problems.steps import ChoiceStep
from engine.rationals import ONE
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


def mark_choice(letter: str, step: ChoiceStep) -> StepMark:
    option = step.lettered[letter]
    if option.correct:
        return StepMark(Verdict.CORRECT, letter, ONE, message=option.message)
    if option.mistake:
        return StepMark(Verdict.MISTAKE, letter, mistakes=(option.mistake,), message=option.message)
    return StepMark(Verdict.WRONG, letter, message="That is not the right option.")
