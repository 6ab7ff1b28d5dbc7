from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine.errors import InputError
from engine.formulas.tree import Formula, Number, product
from engine.inference import posterior
from engine.networks import Assignment
from engine.problems.notation import listing, plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.scenes.network_kinds import States, check_states
from engine.scenes.network_specs import NodeSpec, settle_network
from engine.scenes.networks import NetworkTables
from engine.scenes.table_stories import TABLE_STORIES
from engine.templates.dice import Dice
from engine.templates.fields import IF_LIST, IF_SCALAR, Whole, by_shape
from engine.templates.kind import Kind
from engine.templates.placeholders import Names

_SIZES = {2: (3, 3), 3: (2, 3, 2)}


class ProductRule(Kind):
    """Build cells of a joint table from conditional tables, by the product and chain rules.

    variables: How many variables to draw, or each one with its table.
    ask: How many cells to ask about, or each one's states.
    """

    usual_title = "The product rule"
    stories = TABLE_STORIES

    variables: Annotated[
        Annotated[Whole, Field(ge=2, le=3), IF_SCALAR]
        | Annotated[list[NodeSpec], Field(min_length=2, max_length=6), IF_LIST],
        by_shape("how many variables to draw, or a list of {name, states, parents, table}"),
    ] = 3
    ask: Annotated[
        Annotated[Whole, Field(ge=1, le=4), IF_SCALAR]
        | Annotated[list[States], Field(min_length=1, max_length=16), IF_LIST],
        by_shape("how many cells to ask about, or a list such as [{Sky: grey, Road: wet}]"),
    ] = 2

    def pose(self, problem: Problem, dice: Dice) -> Names:
        story = self.pick_story(TABLE_STORIES, dice, free=isinstance(self.variables, int))
        if isinstance(self.variables, int):
            if isinstance(self.ask, list):
                raise InputError("This needs the `variables` to be listed.", "ask")
            names = dice.sample(list(story.variables), self.variables)
            self.variables = [
                NodeSpec.model_construct(
                    name=n, states=[*story.variables[n][:size]], parents=names[:i]
                )
                for i, (n, size) in enumerate(zip(names, _SIZES[len(names)], strict=True))
            ]
        network = settle_network(self.variables, dice, key="variables")
        names = list(network.nodes)
        if isinstance(self.ask, int):
            beginnings = network.assignments(names[:2])
            self.ask = [
                start | {name: dice.pick(network[name].states) for name in names[2:]}
                for start in dice.sample(beginnings, min(self.ask, len(beginnings)))
            ]
        problem.title = story.title or problem.title
        problem.text = (
            f"{story.scene} The first table gives the chances for {plain(names[0])}. Each later "
            "one gives a variable's chances once those beside it are known."
        ).lstrip()
        tables = NetworkTables(problem, network, self.variables)
        for outcome in self.ask:
            check_states(network, ask=outcome)
            if outcome.keys() != set(names) or self.ask.count(outcome) > 1:
                raise InputError(f"Ask for different cells, each naming {listing(names)}.", "ask")
        worlds = [{name: outcome[name] for name in names} for outcome in self.ask]
        wanted = listing(f"${tables.notation.probability(world)}$" for world in worlds)
        problem.question = f"Find {wanted}."
        found: dict[tuple[str, ...], Formula] = {}
        for world in worlds:
            so_far = tables.entry(names[0], world)
            for length in range(2, len(names) + 1):
                start = dict(list(world.items())[:length])
                if (states := tuple(start.values())) not in found:
                    found[states] = _add_link(problem, tables, start, so_far)
                so_far = found[states]
        return {}


def _add_link(
    problem: Problem, tables: NetworkTables, world: Assignment, so_far: Formula
) -> Formula:
    """The probability of the world, from that of all but its last variable."""
    *earlier, name = world
    entry, symbol = tables.entry(name, world), tables.notation.probability
    before = symbol({other: world[other] for other in earlier})
    mistakes = [
        Mistake(
            "conditional_for_joint",
            entry,
            f"This is ${tables.symbol(name, world)}$, which takes the rest for granted. Weigh it "
            f"by ${before}$.",
        ),
        *(replace(m, formula=so_far * m.formula) for m in tables.misreadings(name, world)),
    ]
    if earlier[1:]:
        rest = product(tables.entry(other, world) for other in [*earlier[1:], name])
        message = (
            f"This leaves out the factor for {plain(earlier[0])}, with which the chain begins."
        )
        mistakes.append(Mistake("first_factor_dropped", rest, message))
    if tables.network.graph[name]:
        overall = Number(posterior(tables.network, name, {})[world[name]])
        message = (
            f"This uses the overall probability ${symbol({name: world[name]})}$, as if "
            f"{plain(name)} were independent of the rest."
        )
        mistakes.append(Mistake("independence_assumed", so_far * overall, message))
    is_last = len(world) == len(tables.network.nodes)
    step_id = f"p{len(problem.steps) + 1}"
    return problem.step(step_id, symbol(world), so_far * entry, mistakes=mistakes, final=is_last)
