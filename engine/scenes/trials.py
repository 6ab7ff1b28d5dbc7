"""Independent trials, such as tosses of a coin, and the chance that at least one succeeds."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.errors import UnsuitableNumbers
from engine.formulas.tree import Formula, Power
from engine.problems.notation import probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.rationals import Q
from engine.templates.dice import Dice
from engine.templates.fields import Amount, AnyCase, Part, Probability, Whole
from engine.templates.kind import PLAIN_STORY


@dataclass(frozen=True)
class TrialStory:
    title: str
    text: str
    success: str


TRIAL_STORIES = {
    PLAIN_STORY: TrialStory(
        "", "Each of {count} trials succeeds with probability {chance}.", "succeeds"
    ),
    "coins": TrialStory(
        "Bent coins",
        "You toss {count} bent coins. Each lands heads with probability {chance}.",
        "lands heads",
    ),
    "disks": TrialStory(
        "A rack of disks",
        "A rack holds {count} disks. Each fails this year with probability {chance}.",
        "fails",
    ),
    "seeds": TrialStory(
        "Old seeds", "You sow {count} old seeds. Each sprouts with probability {chance}.", "sprouts"
    ),
    "drones": TrialStory(
        "The search party",
        "Rescuers send out {count} drones. Each spots the lost boat with probability {chance}.",
        "spots the boat",
    ),
}
_ANY = word("at least one")
_ADDED = "This adds the trials' chances, and so counts overlaps many times."


class Trials(Part):
    """Independent trials.

    count: How many there are.
    chance: The chance that each succeeds.
    knowing: Ask whether all succeed, given that this much does.
    """

    count: Annotated[Whole, Field(ge=2, le=100)] | None = None
    chance: Probability | None = None
    knowing: Annotated[Literal["at least one", "the first"], AnyCase] | None = None

    def describe(self, story: TrialStory, dice: Dice) -> str:
        self.count = self.count or (dice.between(2, 4) if self.knowing else dice.between(3, 12))
        most = 90 if self.knowing else 180 // self.count
        self.chance = self.chance or Amount(Q(dice.between(most // 8, most), 100))
        return story.text.format(count=self.count, chance=self.chance)

    def trades_off_with(self, other: Trials) -> bool:
        """Whether one has more trials, and the other the better chance in each."""
        ours, theirs = (one.chance.value if one.chance else Q(0) for one in (self, other))
        return ((self.count or 0) - (other.count or 0)) * (ours - theirs) < 0

    def add_at_least_one(self, problem: Problem, case: str = "") -> Formula:
        """`case` tells the steps of two sets of trials apart."""
        assert self.count, "the trials are described first"
        assert self.chance, "the trials are described first"
        suffix, sub = (f"_{case.lower()}", f"_{case}") if case else ("", "")
        n = problem.given(f"n{suffix}", Q(self.count), f"n{sub}", "the number of trials")
        p = problem.given(f"p{suffix}", self.chance.value, f"p{sub}", "the chance for each one")
        none = problem.step(
            f"none{suffix}",
            f"P{sub}({word('none')})",
            Power(1 - p, n),
            "It is easier to find the chance of the opposite first",
            [
                Mistake(
                    "all_for_none", Power(p, n), "This is the chance that it happens every time."
                ),
                Mistake(
                    "one_trial_only", 1 - p, "This is for a single trial. All of them must miss."
                ),
                Mistake(
                    "not_all_for_none",
                    1 - Power(p, n),
                    "This is the chance that it does not happen *every* time. For none, it must "
                    "miss every time.",
                ),
                Mistake("chances_added", 1 - n * p, _ADDED),
            ],
        )
        mistakes = [
            Mistake("chances_added", n * p, _ADDED),
            Mistake(
                "exactly_one",
                n * p * Power(1 - p, n - 1),
                "This is the chance of *exactly* one. Two or more will do as well.",
            ),
            Mistake("complement_forgotten", none, "This is the chance of none at all."),
        ]
        is_final = not self.knowing
        return problem.step(
            f"any{suffix}", f"P{sub}({_ANY})", 1 - none, "", mistakes * is_final, final=is_final
        )

    def add_all_given(self, problem: Problem) -> None:
        """The chance that all succeed, given that at least one does, or that the first does."""
        at_least_one = self.add_at_least_one(problem) if self.knowing == "at least one" else None
        assert self.count, "the trials are described first"
        assert self.chance, "the trials are described first"
        if not self.chance.value:
            raise UnsuitableNumbers("No trial can succeed.", "trials", "chance")
        n = problem.given("n", Q(self.count), "n", "the number of trials")
        p = problem.given("p", self.chance.value, "p", "the chance for each one")
        every = problem.step(
            "all", probability(word("all")), Power(p, n), "Before you know anything"
        )
        named, unnamed = every / p, every / (1 - Power(1 - p, n))
        mistakes = [
            Mistake("evidence_ignored", every, "This is from before you knew anything."),
            Mistake(
                "named_one_assumed", named, "This would be right if you knew *which* one it was."
            )
            if at_least_one
            else Mistake(
                "name_ignored", unnamed, "This would be right if you knew only of *some* one."
            ),
        ]
        symbol = probability(word("all"), word(self.knowing or ""))
        formula = every / at_least_one if at_least_one else named
        problem.step("chance", symbol, formula, mistakes=mistakes, final=True)
