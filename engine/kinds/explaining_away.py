from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.errors import ImpossibleEvidence
from engine.formulas.tree import Formula, compare, total
from engine.problems.fallible import fallible_sum
from engine.problems.notation import in_words, plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, Option
from engine.rationals import Q
from engine.scenes.network_specs import NodeSpec, settle_network
from engine.scenes.networks import NetworkTables, diagram
from engine.templates.dice import Dice
from engine.templates.fields import Amount, AnyCase, Labels, Probability
from engine.templates.kind import PLAIN_STORY, Kind
from engine.templates.placeholders import Names


@dataclass(frozen=True)
class Story:
    """`names` has the cause that is asked about, the other cause, and the effect."""

    title: str
    text: str
    names: str


STORIES = {
    PLAIN_STORY: Story("", "Two independent causes can each bring about one effect.", "A B E"),
    "car": Story(
        "The car will not start",
        "A flat battery can leave a car stalled, and so can an empty tank. One has nothing to do "
        "with the other.",
        "Flat Empty Stalled",
    ),
    "sneeze": Story(
        "Why the sneezing?",
        "A cold makes people sneeze, and so does pollen. Catching a cold is independent of the "
        "day's pollen.",
        "Cold Pollen Sneeze",
    ),
    "video": Story(
        "The frozen call",
        "A video call can freeze because your router is faulty, or because the service is down. "
        "These fail independently.",
        "Router Outage Frozen",
    ),
    "dog": Story(
        "The dog barks at night",
        "A farm dog barks at a prowler, and also at a fox. The two visit independently.",
        "Prowler Fox Bark",
    ),
    "bread": Story(
        "The flat loaf",
        "A loaf can come out flat because the yeast was stale, or because the kitchen was chilly. "
        "Neither affects the other.",
        "Stale Chilly Flat",
    ),
}


class ExplainingAway(Kind):
    """See how news of one cause changes the belief in an independent rival.

    names: The cause that is asked about, the other cause, and the effect.
    causes: The priors of the two causes.
    effect: Its chance with both causes, the first only, the second only, and neither.
    other_cause: What is learnt about the other cause.
    """

    usual_title = "Explaining away"
    stories = STORIES

    names: Annotated[Labels, Field(min_length=3, max_length=3)] | None = None
    causes: Annotated[list[Probability], Field(min_length=2, max_length=2)] | None = None
    effect: Annotated[list[Probability], Field(min_length=4, max_length=4)] | None = None
    other_cause: Annotated[Literal["yes", "no"], AnyCase] | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        def drawn(*ranges: tuple[int, int]) -> list[Amount]:
            return [Amount(Q(dice.between(*ends), 100)) for ends in ranges]

        story = self.pick_story(STORIES, dice, free=not self.names)
        cause, rival, effect = self.names = self.names or story.names.split()
        self.causes = self.causes or drawn((5, 30), (5, 30))
        self.effect = self.effect or drawn((92, 99), (60, 90), (60, 90), (1, 9))
        self.other_cause = self.other_cause or dice.pick_once(["yes", "no"])
        specs = [
            _node(cause, [], self.causes[:1]),
            _node(rival, [], self.causes[1:]),
            _node(effect, [cause, rival], self.effect),
        ]
        network = settle_network(specs, dice)
        query, seen, news = {cause: "yes"}, {effect: "yes"}, {rival: str(self.other_cause)}
        problem.title = story.title or problem.title
        problem.text = story.text
        problem.figures.append(diagram(network.graph, query, seen))
        tables = NetworkTables(problem, network, specs)
        problem.question = (
            f"You observe {in_words(seen)}. How likely is {in_words(query)}? Then you also learn "
            f"that {in_words(news)}. How likely is it now?"
        )

        before = _add_posterior(problem, tables, "before", seen, [])
        message = (
            f"This is your belief from before the news. The causes start out independent, but "
            f"with {in_words(seen)} they are rival explanations."
        )
        after = _add_posterior(
            problem, tables, "after", seen | news, [Mistake("still_independent", before, message)]
        )
        rivals = "Ask whether the news leaves more of the effect to be explained, or less."
        options = [
            Option("It falls.", False, "wrong_direction", rivals, compare(after, "<", before)),
            Option("It rises.", False, "wrong_direction", rivals, compare(after, ">", before)),
            Option("It stays.", False, "still_independent", message, compare(after, "=", before)),
        ]
        label = f"What does the news do to your belief in {in_words(query)}?"
        problem.conclude("change", label, options, ["before", "after"], "Compare your two answers.")
        return {"cause": cause, "rival": rival, "effect": effect}


def _node(name: str, parents: list[str], chances: list[Amount]) -> NodeSpec:
    table = [[chance, Amount(1 - chance.value)] for chance in chances]
    return NodeSpec.model_construct(name=name, parents=parents, table=table)


def _add_posterior(
    problem: Problem, tables: NetworkTables, when: str, given: dict[str, str], more: list[Mistake]
) -> Formula:
    cause, rival, effect = tables.network.nodes
    symbol, hidden = tables.notation.probability, [] if rival in given else [rival]
    joints = []
    for state in "yes", "no":
        worlds = [{cause: state, **given, **rest} for rest in tables.network.assignments(hidden)]
        dropped = {cause: "prior_dropped", **dict.fromkeys(hidden, "hidden_factor_dropped")}
        joint = fallible_sum([tables.product([cause, rival, effect], w, dropped) for w in worlds])
        # A slip in the rival's own factor cancels once the rival is known.
        mistakes = [m for m in joint.mistakes if m.name in dropped.values()]
        about = f"Sum out {plain(rival)}" if hidden and state == "yes" else ""
        known = symbol({cause: state, **given})
        joints.append(problem.step(f"{when}_{state}", known, joint.formula, about, mistakes))
    if not total(joints).evaluate(problem.values):
        raise ImpossibleEvidence("With these numbers the evidence is impossible.", "effect")
    query = {cause: "yes"}
    mistakes = [
        Mistake(
            "not_normalised",
            joints[0],
            f"This is ${symbol(query | given)}$. The evidence has happened, so normalise.",
        ),
        Mistake(
            "evidence_ignored",
            tables.entry(cause, query),
            f"This is ${symbol(query)}$, from before anything was observed. An effect is evidence "
            "about its causes.",
        ),
        *more,
    ]
    formula = joints[0] / total(joints)
    return problem.step(when, symbol(query, given), formula, mistakes=mistakes, final=True)
