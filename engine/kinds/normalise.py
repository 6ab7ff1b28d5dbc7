from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.errors import InputError, UnsuitableNumbers
from engine.formulas.tree import Formula, total
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType
from engine.rationals import Q
from engine.templates.dice import Dice
from engine.templates.fields import (
    IF_LIST,
    IF_SCALAR,
    Labels,
    NotNegative,
    Whole,
    amounts,
    by_shape,
)
from engine.templates.kind import PLAIN_STORY, Kind
from engine.templates.placeholders import Names


@dataclass(frozen=True)
class Story:
    title: str
    text: str
    heading: str
    evidence: str = ""
    outcomes: str = ""


STORIES = {
    PLAIN_STORY: Story(
        "",
        "These weights are in proportion to the probabilities of the outcomes, and exactly one "
        "outcome happens.",
        "Outcome",
    ),
    "robot": Story(
        "Where is the robot?",
        "A lost cleaning robot senses carpet under its wheels. For each room, the table gives the "
        "probability that the robot is there *and* senses carpet.",
        "Room",
        "carpet",
        "hall lounge study bedroom attic landing",
    ),
    "speech": Story(
        "What did they say?",
        "A speech recogniser hears a muffled sound. For each word that it knows, the table gives "
        "the probability that the word is spoken *and* makes this sound.",
        "Word",
        "sound",
        "boat coat goat note vote moat",
    ),
    "engine": Story(
        "Why is it rattling?",
        "A car comes into the garage with a rattle. Only one part is ever at fault. For each part, "
        "the table gives the probability that it is the faulty one *and* that the car rattles.",
        "Part",
        "rattle",
        "exhaust belt pump brakes clutch fan",
    ),
    "tracks": Story(
        "Who was in the garden?",
        "One animal visits a garden each night, and this morning the bin is on its side. For each "
        "animal, the table gives the probability that it visits *and* makes such a mess.",
        "Animal",
        "mess",
        "fox badger cat deer dog otter",
    ),
}


class Normalise(Kind):
    """Scale a list of weights into a distribution.

    values: How many weights to draw, or the weights.
    labels: The outcomes' names.
    """

    usual_title = "Normalising"
    stories = STORIES

    values: Annotated[
        Annotated[Whole, Field(ge=2, le=6), IF_SCALAR]
        | Annotated[list[NotNegative], Field(min_length=2, max_length=100), IF_LIST],
        by_shape("how many values to draw, or a list of them"),
    ] = 4
    labels: Labels | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        story = self.pick_story(
            STORIES, dice, free=isinstance(self.values, int) and not self.labels
        )
        if isinstance(self.values, int):
            count = len(self.labels) if self.labels else self.values
            # Their sum stays below 1, as that of joint probabilities must.
            units = 100 if 4 <= count <= 6 else 1000
            wholes = dice.sample(range(1, max(units * 9 // 10 // count, count) + 1), count)
            self.values = amounts([Q(whole, units) for whole in wholes])
        count = len(self.values)
        numbered = [str(number) for number in range(1, count + 1)]
        self.labels = self.labels or story.outcomes.split()[:count] or numbered
        if len(self.labels) != count:
            raise InputError(f"{count} values need {count} labels.", "labels")
        if not any(amount.value for amount in self.values):
            raise UnsuitableNumbers(
                "All of these are 0, so no scaling makes them sum to 1.", "values"
            )

        seen = word(story.evidence) if story.evidence else ""
        weights = [
            problem.given(
                f"w{number}",
                amount.value,
                probability(f"{word(label)}, {seen}") if seen else f"w_{{{word(label)}}}",
                f"in row “{plain(label)}”",
            )
            for number, label, amount in zip(numbered, self.labels, self.values, strict=True)
        ]
        rows = [
            Row([plain(label)], [Entry(str(amount), weight.name)])
            for label, amount, weight in zip(self.labels, self.values, weights, strict=True)
        ]
        heading = f"${probability(f'{word(story.heading)}, {seen}')}$" if seen else "Weight"
        problem.title = story.title or problem.title
        problem.text = story.text
        problem.figures.append(Table("", [story.heading], [heading], rows))
        problem.question = (
            f"Normalise the table to find ${probability(word(story.heading), seen)}$."
        )

        missed = f"This is the sum with one entry left out. The table has {count}."
        whole = problem.step(
            "total",
            probability(seen) if seen else r"\text{total}",
            total(weights),
            "The total of the entries",
            [
                Mistake("entry_missed", total(w for w in weights if w is not left_out), missed)
                for left_out in reversed(weights)
            ],
            type=NumberType.NUMBER,
        )
        largest = max(weights, key=lambda weight: problem.values[weight.name])
        for number, label, weight in zip(numbered, self.labels, weights, strict=True):
            mistakes = _mistakes(weight, whole, largest, count)
            symbol = probability(word(label), seen)
            problem.step(f"p{number}", symbol, weight / whole, mistakes=mistakes, final=True)
        return {weight.name: amount for weight, amount in zip(weights, self.values, strict=True)}


def _mistakes(weight: Formula, whole: Formula, largest: Formula, count: int) -> list[Mistake]:
    check = "The finished entries must sum to 1."
    return [
        Mistake("left_as_it_was", weight, f"This is the entry as the table gives it. {check}"),
        Mistake("multiplied", weight * whole, f"This multiplies the entry by the total. {check}"),
        Mistake(
            "divided_by_count",
            weight / count,
            f"This divides the entry by {count}, the number of entries. {check}",
        ),
        Mistake(
            "divided_by_largest",
            weight / largest,
            f"This divides the entry by the largest one, which makes that one certain. {check}",
        ),
    ]
