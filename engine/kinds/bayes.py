from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from engine.errors import ImpossibleEvidence, UnsuitableNumbers
from engine.formulas.tree import Formula
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType
from engine.rationals import Q
from engine.templates.dice import Dice
from engine.templates.fields import Amount, AnyCase, Label, Part, Probability, Whole
from engine.templates.kind import PLAIN_STORY, Kind
from engine.templates.placeholders import Names, mentioned


@dataclass(frozen=True)
class Story:
    """Each pair has the true or positive case first. `priors` are in percent."""

    title: str
    text: str
    things: str
    groups: tuple[str, str]
    results: tuple[str, str]
    hypothesis: str
    signal: str
    observations: tuple[str, str]
    question: str
    priors: tuple[int, int] = (2, 35)


STORIES = {
    PLAIN_STORY: Story(
        "",
        "A condition is present in {prior} of cases. A test for it is positive in {sensitivity} "
        "of cases with the condition, and in {false_positive_rate} of cases without it.",
        "cases",
        ("cases with the condition", "cases without the condition"),
        ("test positive", "test negative"),
        "condition",
        "positive",
        ("One case tests positive.", "One case tests negative."),
        "How likely is it to have the condition?",
    ),
    "robots": Story(
        "The robot's self-test",
        "In a warehouse, {prior} of the robots have a faulty gripper. The morning self-test flags "
        "{sensitivity} of faulty robots. It also flags {false_positive_rate} of sound ones.",
        "robots",
        ("faulty robots", "sound robots"),
        ("are flagged", "are not flagged"),
        "faulty",
        "flagged",
        ("Today one robot is flagged.", "Today one robot is not flagged."),
        "How likely is it to be faulty?",
        (2, 30),
    ),
    "spam": Story(
        "The spam filter",
        "Of the emails that reach a university, {prior} are spam. Its filter blocks {sensitivity} "
        "of spam, but also {false_positive_rate} of genuine emails.",
        "emails",
        ("spam emails", "genuine emails"),
        ("are blocked", "get through"),
        "spam",
        "blocked",
        ("An email is blocked.", "An email gets through."),
        "How likely is it to be spam?",
        (12, 48),
    ),
    "allergy": Story(
        "The skin test",
        "At a clinic, {prior} of patients are allergic to birch pollen. A skin test raises a rash "
        "on {sensitivity} of allergic patients, and on {false_positive_rate} of the others.",
        "patients",
        ("allergic patients", "patients with no allergy"),
        ("get a rash", "get no rash"),
        "allergic",
        "rash",
        ("A patient gets a rash.", "A patient gets no rash."),
        "How likely are they to be allergic?",
        (5, 40),
    ),
    "paintings": Story(
        "Is it a forgery?",
        "An auction house finds that {prior} of the paintings offered to it are forged. Its "
        "pigment scan raises an alarm for {sensitivity} of forgeries, and for "
        "{false_positive_rate} of genuine paintings.",
        "paintings",
        ("forgeries", "genuine paintings"),
        ("raise the alarm", "raise no alarm"),
        "forged",
        "alarm",
        ("A painting raises the alarm.", "A painting raises no alarm."),
        "How likely is it to be forged?",
        (3, 33),
    ),
    "drilling": Story(
        "Where to dig the well",
        "In a dry valley, {prior} of possible well sites have water below. A ground survey picks "
        "up an echo at {sensitivity} of wet sites, and at {false_positive_rate} of dry ones.",
        "sites",
        ("wet sites", "dry sites"),
        ("give an echo", "give no echo"),
        "wet",
        "echo",
        ("One site gives an echo.", "One site gives no echo."),
        "How likely is it to be wet?",
        (8, 45),
    ),
}


class Words(Part):
    """The words in which the steps and the feedback speak of your own story.

    things: What is tested, in the plural, such as “patients”.
    with_it: Those with the condition, such as “ill patients”.
    without_it: The others, such as “healthy patients”.
    positive: What they do when the test says yes, such as “test positive”.
    negative: What they do when it says no.
    hypothesis: The condition in one word, for formulas, such as “ill”.
    signal: A positive result in one word, for formulas.
    """

    things: Label | None = None
    with_it: Label | None = None
    without_it: Label | None = None
    positive: Label | None = None
    negative: Label | None = None
    hypothesis: Label | None = None
    signal: Label | None = None

    def tell(self, story: Story) -> Story:
        things = self.things or story.things
        groups = self.with_it or story.groups[0], self.without_it or story.groups[1]
        results = self.positive or story.results[0], self.negative or story.results[1]
        have, lack, signalled = (
            text.replace("{", "{{").replace("}", "}}") for text in (*groups, results[0])
        )
        return replace(
            story,
            text=f"A share {{prior}} are {have}. Of those, {{sensitivity}} {signalled}. So do "
            f"{{false_positive_rate}} of {lack}.",
            things=things,
            groups=groups,
            results=results,
            hypothesis=self.hypothesis or story.hypothesis,
            signal=self.signal or story.signal,
            observations=(
                f"Look at the {things} that {results[0]}.",
                f"Look at the {things} that {results[1]}.",
            ),
            question=f"What share of them are {groups[0]}?",
        )


class Bayes(Kind):
    """Turn a prior, a sensitivity and a false-positive rate into a posterior.

    prior: How common the condition is.
    sensitivity: The chance of a positive result, given the condition.
    false_positive_rate: The chance of a positive result without it.
    result: The result that is observed.
    population: Ask for counts out of so many cases, as natural frequencies.
    words: What to call things.
    """

    usual_title = "Bayes’ rule"
    stories = STORIES

    prior: Probability | None = None
    sensitivity: Probability | None = None
    false_positive_rate: Probability | None = None
    result: Annotated[Literal["positive", "negative", "either"], AnyCase] | None = None
    population: Annotated[Whole, Field(ge=10, le=10**9)] | None = None
    words: Words | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        def drawn(least: int, most: int) -> Amount:
            return Amount(Q(dice.between(least, most), 100), "percent")

        author_decides = self.title or self.text or self.prior or self.sensitivity
        if self.result == "either" or not (self.result or author_decides):
            self.result = dice.pick(["positive", "negative"])
        self.result = self.result or "positive"
        story = self.pick_story(STORIES, dice, free=not self.words)
        story = self.words.tell(story) if self.words else story
        self.prior = self.prior or drawn(*story.priors)
        self.sensitivity = self.sensitivity or drawn(65, 98)
        self.false_positive_rate = self.false_positive_rate or drawn(2, 30)
        numbers = {
            "prior": self.prior,
            "sensitivity": self.sensitivity,
            "false_positive_rate": self.false_positive_rate,
        }
        if not self.text:
            numbers = {name: _in_a_story(amount) for name, amount in numbers.items()}

        is_positive = self.result == "positive"
        problem.title = story.title or problem.title
        problem.text = story.text.format_map(numbers)
        problem.question = f"{story.observations[not is_positive]} {story.question}"
        if self.population:
            problem.question += f" Picture {self.population:,} {story.things}, and count."
        _add_steps(problem, story, numbers, is_positive, self.population)
        if self.text and not mentioned(self.text) >= numbers.keys():
            rows = [
                Row([f"${problem.givens[name].symbol}$"], [Entry(str(amount), name)])
                for name, amount in numbers.items()
            ]
            problem.figures.append(Table("", ["Given"], ["Value"], rows))
        return {**numbers, "result": self.result}


def _in_a_story(amount: Amount) -> Amount:
    """Nobody says “0.9 of emails”."""
    return Amount(amount.value, "percent") if amount.style == "decimal" else amount


def _add_steps(
    problem: Problem,
    story: Story,
    numbers: dict[str, Amount],
    positive: bool,
    population: int | None,
) -> None:
    have, lack = story.groups
    signalled = story.results[0]
    seen, unseen = story.results if positive else story.results[::-1]
    true, signal = word(story.hypothesis), word(story.signal)
    false, observed = rf"\neg {true}", signal if positive else rf"\neg {signal}"

    def given(name: str, symbol: str, where: str) -> Formula:
        return problem.given(name, numbers[name].value, symbol, f"the share of {where}")

    prior = given("prior", probability(true), f"{have} among all {story.things}")
    sensitivity = given("sensitivity", probability(signal, true), f"{have} that {signalled}")
    false_rate = given(
        "false_positive_rate", probability(signal, false), f"{lack} that {signalled}"
    )
    if_true = sensitivity if positive else 1 - sensitivity
    if_false = false_rate if positive else 1 - false_rate
    if not (prior * if_true + (1 - prior) * if_false).evaluate(problem.values):
        raise ImpossibleEvidence(f"With these numbers no {story.things} {seen}.", "result")

    size = (
        problem.given("population", Q(population), "N", f"the number of {story.things}")
        if population
        else None
    )

    def of_all(share: Formula) -> Formula:
        return size * share if size else share

    def as_share(group: Formula) -> Formula:
        return group / size if size else group

    def add_group(
        id: str, event: str, formula: Formula, about: str, slips: list[Mistake]
    ) -> Formula:
        """Some of the things: counted if there is a population, else as a share."""
        if not size:
            about += f", as a share of all {story.things}"
            return problem.step(id, probability(event), formula, about, slips)
        if formula.evaluate(problem.values).denominator != 1:
            raise UnsuitableNumbers(f"These shares of {population:,} are not whole.", "population")
        return problem.step(id, f"N({event})", formula, about, slips, type=NumberType.COUNT)

    wrong_result = f"This uses the share that {unseen}. Here we count those that {seen}."
    joint_true = add_group(
        "joint_true",
        f"{true}, {observed}",
        of_all(prior * if_true),
        f"{have.capitalize()} that {seen}",
        [
            Mistake(
                "prior_left_out",
                of_all(if_true),
                f"This is the share of {have} that {seen}. But {have} are only "
                f"{numbers['prior']} of all {story.things}.",
            ),
            Mistake(
                "other_result",
                of_all(prior * (1 - if_true)),
                wrong_result,
            ),
        ],
    )
    joint_false = add_group(
        "joint_false",
        f"{false}, {observed}",
        of_all((1 - prior) * if_false),
        f"{lack.capitalize()} that {seen}",
        [
            Mistake(
                "complement_left_out",
                of_all(if_false),
                f"This takes the share of {lack} that {seen} as a share of all {story.things}. "
                f"But {numbers['prior']} of them are {have}, and do not belong here.",
            ),
            Mistake(
                "specificity",
                of_all((1 - prior) * (1 - if_false)),
                wrong_result,
            ),
        ],
    )
    evidence = add_group(
        "evidence",
        observed,
        joint_true + joint_false,
        f"{story.things.capitalize()} that {seen}",
        [
            Mistake(
                "rates_added",
                of_all(if_true + if_false),
                f"This adds the rates for {have} and for {lack} as they stand. Each must first be "
                "weighted by the size of its group.",
            )
        ],
    )
    among = f"The question looks only at the {story.things} that {seen}."
    mistakes = [
        (
            "inverse",
            if_true,
            f"This is ${probability(observed, true)}$, the share of {have} that {seen}. The "
            f"question asks the reverse: of the {story.things} that {seen}, how many are {have}?",
        ),
        (
            "joint_only",
            as_share(joint_true),
            f"This counts {have} that {seen} as a share of *all* {story.things}. {among}",
        ),
        ("base_rate", prior, f"This is the share of {have} before any result is known. {among}"),
        (
            "evidence_only",
            as_share(evidence),
            f"This is the share of all {story.things} that {seen}. How many of those are {have}?",
        ),
        (
            "rates_subtracted",
            sensitivity - false_rate,
            f"This is {numbers['sensitivity']} less {numbers['false_positive_rate']}. Those are "
            f"shares of different groups, and neither says how common {have} are.",
        ),
        (
            "false_rate_complement",
            1 - if_false,
            f"This is the share of {lack} that {unseen}. It describes the test, and takes no "
            f"account of how common {have} are.",
        ),
        (
            "equal_priors",
            if_true / (if_true + if_false),
            f"This would be right if {have} and {lack} were equally common. But {have} are "
            f"{numbers['prior']} of all {story.things}.",
        ),
        (
            "likelihood_left_out",
            of_all(prior) / evidence,
            f"This puts all {have} above the line. Only those that {seen} belong there.",
        ),
        (
            "odds",
            joint_true / joint_false,
            f"These are the odds of {have} against {lack}. A probability compares them with "
            f"*all* the {story.things} that {seen}.",
        ),
        (
            "complement",
            joint_false / evidence,
            f"This is the share of {lack} among those that {seen}. The question is about {have}.",
        ),
    ]
    problem.step(
        "posterior",
        probability(true, observed),
        joint_true / evidence,
        f"{have.capitalize()}, as a share of the {story.things} that {seen}",
        [Mistake(*mistake) for mistake in mistakes],
        final=True,
    )
