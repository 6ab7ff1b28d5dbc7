from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.errors import InputError, UnsuitableNumbers, quoted
from engine.problems.problem import Problem
from engine.problems.steps import ChoiceStep, Option
from engine.scenes.values import Conditions, NamedValues, require
from engine.templates.dice import Dice
from engine.templates.fields import Label, Part, Prose
from engine.templates.kind import Kind
from engine.templates.placeholders import Names, fill


class OptionSpec(Part):
    text: Prose
    correct: bool = False
    mistake: Label | None = None
    message: Prose | None = None


def _as_option(written: object) -> object:
    return {"text": written} if isinstance(written, str) else written


class Choice(Kind):
    """A question with one right option, in which each wrong option can explain itself."""

    usual_title = "A quick question"

    text: Prose
    options: Annotated[
        list[Annotated[OptionSpec, BeforeValidator(_as_option)]], Field(min_length=2, max_length=26)
    ]
    shuffle: bool = True
    values: NamedValues = {}
    require: Conditions = []
    explanation: Prose | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        if sum(spec.correct for spec in self.options) != 1:
            raise InputError("Mark exactly one option with `correct: true`.", "options")
        require(self.require, {name: amount.value for name, amount in self.values.items()})
        options: list[Option] = []
        for position, spec in enumerate(self.options):
            path = ("options", position)
            text = fill(spec.text, self.values, *path)
            if any(text == earlier.text for earlier in options):
                raise UnsuitableNumbers(f"Two options read {quoted(text)}.", *path)
            if spec.message and not spec.correct:
                spec.mistake = spec.mistake or f"option_{position + 1}"
            message = fill(spec.message or "", self.values, *path)
            options.append(Option(text, spec.correct, spec.mistake or "", message))
        if self.shuffle:
            order = dice.wording.sample(range(len(options)), len(options))
            options, self.options = [options[i] for i in order], [self.options[i] for i in order]
            self.shuffle = False
        problem.add(ChoiceStep(id="answer", label="Choose one", options=options, final=True))
        problem.explanation = fill(self.explanation or "", self.values, "explanation")
        return self.values
