from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.errors import InputError, UnsuitableNumbers, quoted
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, Option
from engine.scenes.values import Conditions, NamedValues, require
from engine.templates.dice import Dice
from engine.templates.fields import OR_ONE, Label, Part, Prose, Whole
from engine.templates.kind import Kind
from engine.templates.placeholders import Names, fill


class OptionSpec(Part):
    """One option.

    accepted: It earns full credit too, as when a question turns out to be ambiguous.
    mistake: A name for the misconception, by which it is counted.
    message: Why it is wrong.
    """

    text: Prose
    correct: bool = False
    accepted: bool = False
    mistake: Label | None = None
    message: Prose | None = None


def _as_option(written: object) -> object:
    return {"text": written} if isinstance(written, str) else written


class Choice(Kind):
    """A multiple-choice question, in which each wrong option can explain itself.

    text: The question.
    options: The options, of which just one is correct.
    shuffle: Whether each student gets them in another order.
    order: A set order to show them in, by their numbers.
    values: Named numbers, for the text and options.
    require: Conditions that the values must meet.
    explanation: Shown once the question is answered.
    """

    usual_title = "A quick question"
    idle_keys = ("question", "precision", "working", "arithmetic", "blanks", "messages")

    text: Prose
    options: Annotated[
        list[Annotated[OptionSpec, BeforeValidator(_as_option), OR_ONE]],
        Field(min_length=2, max_length=26),
    ]
    shuffle: bool = True
    order: list[Whole] | None = None
    values: NamedValues = {}
    require: Conditions = []
    explanation: Prose | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        if sum(spec.correct for spec in self.options) != 1:
            raise InputError(
                "Mark exactly one option as correct. Others can be accepted too.", "options"
            )
        require(self.require, {name: amount.value for name, amount in self.values.items()})
        options: list[Option] = []
        for position, spec in enumerate(self.options):
            path = ("options", position)
            text = fill(spec.text, self.values, *path)
            if any(text == earlier.text for earlier in options):
                raise UnsuitableNumbers(f"Two options read {quoted(text)}.", *path)
            if spec.message and not spec.correct:
                spec.mistake = spec.mistake or f"option_{position + 1}"
            option = Option(text, spec.correct, accepted=spec.accepted)
            # Where a key is repaired, what was said against this option no longer holds.
            if not (option.earns_credit and spec.mistake):
                option.mistake = spec.mistake or ""
                option.message = fill(spec.message or "", self.values, *path)
            options.append(option)
        listed = list(range(1, len(options) + 1))
        if self.shuffle and not self.order:
            shuffled = dice.wording.sample(listed, len(listed))
            self.order = sorted(
                shuffled, key=lambda n: "of the above" in options[n - 1].text.lower()
            )
        if sorted(self.order or listed) != listed:
            raise InputError(f"This must list each of 1 to {len(listed)} once.", "order")
        options = [options[number - 1] for number in self.order or listed]
        problem.add(ChoiceStep(id="answer", label="Choose one", options=options, final=True))
        problem.explanation = fill(self.explanation or "", self.values, "explanation")
        return self.values
