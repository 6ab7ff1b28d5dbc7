from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.errors import InputError
from engine.formulas.tree import Call, Formula, compare, product, total
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType, Option
from engine.rationals import Q
from engine.templates.dice import Dice
from engine.templates.fields import (
    IF_MAPPING,
    IF_SCALAR,
    Amount,
    AnyNumber,
    Label,
    Probability,
    Whole,
    WithTheRest,
    amounts,
    as_distribution,
    by_shape,
)
from engine.templates.kind import PLAIN_STORY, Kind
from engine.templates.placeholders import Names


@dataclass(frozen=True)
class Story:
    """The states run from good to bad, and the actions from bold to cautious."""

    title: str
    text: str
    states: tuple[str, str, str]
    actions: tuple[str, str, str]


STORIES = {
    PLAIN_STORY: Story(
        "",
        "You must act before you know the state of the world.",
        ("good", "middling", "bad"),
        ("bold", "moderate", "safe"),
    ),
    "concert": Story(
        "Where to hold the concert",
        "A band must book a stage before it knows the weather.",
        ("sun", "cloud", "rain"),
        ("park", "marquee", "hall"),
    ),
    "rover": Story(
        "Which way round the crater?",
        "A rover must pick a route before it knows how firm the ground is.",
        ("firm", "loose", "soft"),
        ("straight across", "along the rim", "long way round"),
    ),
    "bakery": Story(
        "How much to bake",
        "A baker must fill the ovens before knowing how busy the market will be.",
        ("busy", "steady", "quiet"),
        ("large batch", "usual batch", "small batch"),
    ),
    "launch": Story(
        "When to release",
        "A team must plan a release before it knows how many bugs are left.",
        ("few", "some", "many"),
        ("release now", "test for a week", "test for a month"),
    ),
}
# For each action from bold to cautious, the range of its utility in each state from good to bad.
_UTILITIES = [
    [(70, 120), (10, 45), (-70, -20)],
    [(45, 68), (28, 55), (-19, -2)],
    [(22, 40), (15, 27), (6, 20)],
]


class ExpectedUtility(Kind):
    """Find each action's expected utility, and choose the best.

    states: How many states to draw, or each one's probability. An empty one takes the rest.
    actions: How many actions to draw, or each one's utility in each state.
    """

    usual_title = "Maximum expected utility"
    stories = STORIES

    states: Annotated[
        Annotated[Whole, Field(ge=2, le=3), IF_SCALAR]
        | Annotated[
            dict[Label, Probability], Field(min_length=2, max_length=12), WithTheRest, IF_MAPPING
        ],
        by_shape("how many states to draw, or {state: probability}"),
    ] = 3
    actions: Annotated[
        Annotated[Whole, Field(ge=2, le=3), IF_SCALAR]
        | Annotated[dict[Label, list[AnyNumber]], Field(min_length=2, max_length=12), IF_MAPPING],
        by_shape("how many actions to draw, or {action: [its utility in each state]}"),
    ] = 3

    def pose(self, problem: Problem, dice: Dice) -> Names:
        is_free = isinstance(self.states, int) and isinstance(self.actions, int)
        story = self.pick_story(STORIES, dice, free=is_free)
        states, actions = self._settle_numbers(story, dice)
        problem.title = story.title or problem.title
        problem.text = f"{story.text} The table gives the utility of each action in each state."
        problem.question = "Which action has the greatest expected utility?"

        chances = [
            problem.given(f"p_{n}", p.value, probability(word(s)), f"in column “{plain(s)}”")
            for n, (s, p) in enumerate(states.items(), 1)
        ]
        entries = [
            Entry(str(p), given.name) for p, given in zip(states.values(), chances, strict=True)
        ]
        rows, expected = [Row(["*Probability*"], entries)], {}
        for number, (action, row) in enumerate(actions.items(), 1):
            utilities = [
                problem.given(
                    f"u_{number}_{place}",
                    utility.value,
                    f"U({word(action)}, {word(state)})",
                    f"in row “{plain(action)}”, column “{plain(state)}”",
                )
                for place, (state, utility) in enumerate(zip(states, row, strict=True), 1)
            ]
            shown = [
                Entry(str(u).replace("-", "−"), g.name) for u, g in zip(row, utilities, strict=True)
            ]
            rows.append(Row([plain(action)], shown))
            expected[action] = _add_expectation(problem, action, [*chances], [*utilities])
        problem.figures.append(Table("", ["Action"], [*map(plain, states)], rows))
        options = [_option(action, expected, actions) for action in actions]
        hint = "Compare the expected utilities, and nothing else."
        problem.conclude("best", "Which is best?", options, list(problem.steps), hint)
        return {}

    def _settle_numbers(
        self, story: Story, dice: Dice
    ) -> tuple[dict[str, Amount], dict[str, list[Amount]]]:
        if isinstance(self.states, int):
            chances = amounts(dice.distribution(self.states, 20, least=2))
            self.states = dict(zip(story.states[:: 4 - self.states], chances, strict=True))
        count = len(as_distribution(list(self.states.values()), "states"))
        if isinstance(self.actions, int):
            columns = [round(2 * place / (count - 1)) for place in range(count)]
            self.actions = {
                action: [Amount(Q(dice.between(*ranges[column]))) for column in columns]
                for action, ranges in list(zip(story.actions, _UTILITIES, strict=True))[
                    :: 4 - self.actions
                ]
            }
        for action, row in self.actions.items():
            if len(row) != count:
                raise InputError(
                    f"This needs a utility for each state: {count}.", "actions", action
                )
        return self.states, self.actions


def _add_expectation(
    problem: Problem, action: str, chances: list[Formula], utilities: list[Formula]
) -> Formula:
    terms = [chance * utility for chance, utility in zip(chances, utilities, strict=True)]
    mistakes = [
        Mistake(
            "probabilities_ignored",
            total(utilities) / len(utilities),
            "This is the plain average of the row, as if the states were equally likely.",
        ),
        Mistake(
            "divided_by_count",
            total(terms) / len(terms),
            f"This divides by {len(terms)}. The probabilities sum to 1, so they have already made "
            "an average.",
        ),
    ]
    if any(utility.evaluate(problem.values) < 0 for utility in utilities):
        unsigned = total(Call("abs", (term,)) for term in terms)
        mistakes.append(Mistake("loss_as_gain", unsigned, "This counts a loss as a gain."))
    step_id, symbol = f"utility_{len(problem.steps) + 1}", rf"\text{{EU}}({word(action)})"
    return problem.step(
        step_id, symbol, total(terms), "", mistakes, type=NumberType.NUMBER, final=True
    )


def _option(action: str, expected: dict[str, Formula], rows: dict[str, list[Amount]]) -> Option:
    is_best = product(compare(expected[action], ">", e) for a, e in expected.items() if a != action)
    option = Option(plain(action), when=is_best)
    if action == max(rows, key=lambda other: max(utility.value for utility in rows[other])):
        option.mistake = "best_case"
        option.message = "This has the best outcome, if all goes well. Weigh every outcome."
    elif action == max(rows, key=lambda other: min(utility.value for utility in rows[other])):
        option.mistake = "worst_case"
        option.message = "This is safest, if all goes badly. The utilities already allow for risk."
    return option
