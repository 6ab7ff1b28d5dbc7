from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from engine.errors import InputError, unknown
from engine.formulas.tree import Formula, product, total
from engine.networks import Assignment
from engine.problems.notation import in_words, listing, plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.rationals import Q
from engine.scenes.network_kinds import check_states
from engine.scenes.network_specs import TWENTIETHS, NodeSpec, settle_network
from engine.scenes.networks import NetworkTables, diagram
from engine.scenes.posteriors import add_posterior, query_state_first
from engine.templates.dice import Dice
from engine.templates.fields import (
    IF_MAPPING,
    IF_SCALAR,
    Amount,
    AnyCase,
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
    """Each clue, with its meaning, is likelier for an earlier class than for a later one."""

    title: str
    text: str
    cause: str
    classes: str
    clues: dict[str, str]


STORIES = {
    PLAIN_STORY: Story(
        "",
        "Several clues bear on one cause.",
        "Class",
        "first second third",
        dict.fromkeys("ABCDE", ""),
    ),
    "email": Story(
        "Sorting the post",
        "A mail filter sorts each message by a few of its features.",
        "Mail",
        "scam advert personal",
        {
            "Link": "it holds a link",
            "Money": "it mentions money",
            "Urgent": "it says that it is urgent",
            "Stranger": "the sender is unknown",
            "Shouting": "its subject is in capitals",
        },
    ),
    "mushroom": Story(
        "In the basket",
        "A made-up field guide sorts the mushrooms of an imaginary forest by their looks.",
        "Mushroom",
        "deadly bitter tasty",
        {
            "Ring": "the stalk has a ring",
            "Spots": "the cap is spotted",
            "Stain": "it stains when cut",
            "Smell": "it smells sharp",
            "Bulb": "the base is swollen",
        },
    ),
    "card": Story(
        "Whose card is it?",
        "A bank judges each payment by a few warning signs.",
        "Payment",
        "stolen borrowed genuine",
        {
            "Abroad": "it is made abroad",
            "Night": "it is made at night",
            "Large": "the sum is large",
            "Retry": "the code was mistyped",
            "Rapid": "it follows another at once",
        },
    ),
    "pump": Story(
        "Listening to a pump",
        "A waterworks judges the state of a pump from a few sensors.",
        "Pump",
        "broken worn sound",
        {
            "Noise": "it is noisy",
            "Heat": "it runs hot",
            "Leak": "it drips",
            "Shake": "it vibrates",
            "Slow": "the flow is low",
        },
    ),
}


class NaiveBayes(Kind):
    """Combine several clues, or repeats of one test, that are independent given their cause.

    classes: How many classes to draw, or each one's prior. An empty one takes the rest.
    clues: How many clues to draw, or each one's chance for each class.
    cause: The name of the variable that the classes belong to.
    repeated: Whether drawn clues are repeats of one test.
    query: The class that is asked about.
    given: Each observed clue, as yes or no.
    """

    usual_title = "Naive Bayes"
    stories = STORIES

    classes: Annotated[
        Annotated[Whole, Field(ge=2, le=3), IF_SCALAR]
        | Annotated[
            dict[Label, Probability], Field(min_length=2, max_length=10), WithTheRest, IF_MAPPING
        ],
        by_shape("how many classes to draw, or {class: prior}"),
    ] = 2
    clues: Annotated[
        Annotated[Whole, Field(ge=2, le=5), IF_SCALAR]
        | Annotated[dict[Label, list[Probability]], Field(min_length=1, max_length=20), IF_MAPPING],
        by_shape("how many clues to draw, or {clue: [its chance for each class]}"),
    ] = 3
    cause: Label | None = None
    repeated: bool = False
    query: Label | None = None
    given: dict[Label, Annotated[Label, AnyCase]] | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        is_free = isinstance(self.classes, int) and isinstance(self.clues, int)
        story = self.pick_story(STORIES, dice, free=is_free)
        story = replace(story, cause=self.cause or story.cause)
        classes, clues = self._settle_numbers(story, dice)
        specs = [
            NodeSpec.model_construct(
                name=story.cause, states=[*classes], table=[[*classes.values()]]
            ),
            *(
                NodeSpec.model_construct(
                    name=name, parents=[story.cause], table=[[p, Amount(1 - p.value)] for p in row]
                )
                for name, row in clues.items()
            ),
        ]
        network = settle_network(specs, dice, key="clues")
        self.query = self.query or dice.pick(list(classes))
        if self.query not in classes:
            raise InputError(unknown("class", self.query, classes), "query")
        if not self.given:
            absent = dice.pick(list(clues)) if len(clues) > 2 or not self.repeated else None
            self.given = {name: "no" if name == absent else "yes" for name in clues}
        check_states(network, given=self.given)
        if story.cause in self.given:
            raise InputError("Only clues can be given.", "given")

        query, given = {story.cause: self.query}, self.given
        meanings = [f"**{n}** ({story.clues[n]})" for n in clues if story.clues.get(n)]
        told = f"The clues are {listing(meanings)}. " if meanings else ""
        if self.repeated:
            told = f"Today one test is run {len(clues)} times, and *yes* is a warning. "
        problem.title = story.title or problem.title
        problem.text = (
            f"{story.text} {told}The results are independent once {story.cause} is known."
        )
        problem.figures.append(diagram(network.graph, query, given))
        tables = NetworkTables(problem, network, specs)
        problem.question = f"You observe {in_words(given)}. How likely is {in_words(query)}?"
        states = query_state_first(network, query)
        joints = [_add_joint(problem, tables, {story.cause: state}, given) for state in states]
        add_posterior(problem, tables, query, given, joints)
        return {"query": self.query}

    def _settle_numbers(
        self, story: Story, dice: Dice
    ) -> tuple[dict[str, Amount], dict[str, list[Amount]]]:
        if isinstance(self.classes, int):
            first, middle, last = story.classes.split()
            names = [first, middle, last] if self.classes == 3 else [first, last]
            priors = amounts(sorted(dice.distribution(self.classes, 100, least=5)))
            self.classes = dict(zip(names, priors, strict=True))
        as_distribution(list(self.classes.values()), "classes")
        count = len(self.classes)

        def row() -> list[Amount]:
            while max(drawn := dice.sample(TWENTIETHS, count)) - min(drawn) < Q(1, 4):
                pass
            return amounts(sorted(drawn, reverse=True))

        if isinstance(self.clues, int) and self.repeated:
            self.clues = dict.fromkeys((f"Test {n + 1}" for n in range(self.clues)), row())
        elif isinstance(self.clues, int):
            self.clues = {name: row() for name in dice.sample(list(story.clues), self.clues)}
        for name, chances in self.clues.items():
            if len(chances) != count:
                raise InputError(f"This needs one chance for each class: {count}.", "clues", name)
        return self.classes, self.clues


def _add_joint(
    problem: Problem, tables: NetworkTables, cause: Assignment, given: Assignment
) -> Formula:
    world = {**cause, **given}
    prior, *likelihoods = (tables.entry(other, world) for other in world)
    # Of two clues, to drop the first is to use the last alone.
    droppable = list(given)[len(given) == 2 :]
    clues = tables.product(list(given), world, dict.fromkeys(droppable, "clue_dropped"))
    message = "This leaves out the prior, as if all the classes were equally common."
    mistakes = [Mistake("prior_dropped", clues.formula, message)]
    forgotten = (m for m in clues.mistakes if m.name in ("complement_forgotten", "clue_dropped"))
    mistakes += [replace(m, formula=prior * m.formula) for m in forgotten]
    if len(given) > 1:
        mistakes += [
            Mistake(
                "last_clue_only",
                prior * likelihoods[-1],
                f"This uses only the last clue, {plain(list(given)[-1])}. The others still count.",
            ),
            Mistake(
                "likelihoods_averaged",
                prior * total(likelihoods) / len(likelihoods),
                "This averages the clues' likelihoods. They all happened, so they multiply.",
            ),
        ]
    number = len(problem.steps) + 1
    about = "The prior, times the likelihood of each clue" if number == 1 else ""
    symbol = tables.notation.probability(world)
    return problem.step(f"joint_{number}", symbol, product([prior, *likelihoods]), about, mistakes)
