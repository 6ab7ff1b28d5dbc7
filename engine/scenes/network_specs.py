"""A network as a template describes it, and the drawing of whatever the template leaves out."""

from itertools import islice, product
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.errors import InputError, UnsuitableNumbers
from engine.networks import Network, Node
from engine.rationals import Q
from engine.scenes.network_stories import NetworkStory
from engine.templates.dice import Dice
from engine.templates.fields import (
    IF_LIST,
    IF_MAPPING,
    Amount,
    Label,
    Labels,
    Part,
    Probability,
    Whole,
    amounts,
    by_shape,
)

MOST_NODES = 40
MOST_DRAWN_ROWS = 16
# Never a half, which equals its own complement and so hides a mistake.
_TWENTIETHS = [Q(n, 20) for n in range(1, 20) if n != 10]
# Parents must make a real difference, or the evidence would barely move the answer.
_LEAST_SPREAD = Q(3, 10)


def _as_rows(table: object) -> object:
    is_one_row = isinstance(table, list) and not any(isinstance(row, list) for row in table)
    return [table] if is_one_row else table


class NodeSpec(Part):
    name: Label
    states: Annotated[Labels, Field(min_length=2)] = ["yes", "no"]
    parents: Labels = []
    table: Annotated[list[list[Probability]], BeforeValidator(_as_rows)] | None = None


class NetworkShape(Part):
    nodes: Annotated[Whole, Field(ge=3, le=7)] | None = None
    max_parents: Annotated[Whole, Field(ge=1, le=3)] = 2


NetworkSpec = Annotated[
    Annotated[list[NodeSpec], Field(min_length=1, max_length=MOST_NODES), IF_LIST]
    | Annotated[NetworkShape, IF_MAPPING],
    by_shape("a list of nodes, or how to draw them, such as {nodes: 5, max_parents: 2}"),
]


def draw_graph(
    story: NetworkStory, size: int, max_parents: int, dice: Dice
) -> dict[str, list[str]]:
    """A random connected part of the story's arcs, parents first."""
    arcs = [
        (cause, name) for name, (_, causes) in story.variables.items() for cause in causes.split()
    ]
    parents: dict[str, list[str]] = {dice.pick(list(story.variables)): []}

    def has_room(name: str) -> bool:
        return len(parents.get(name, ())) < max_parents

    while len(parents) < size:
        frontier = [(a, b) for a, b in arcs if (a in parents) != (b in parents) and has_room(b)]
        if not frontier:
            raise UnsuitableNumbers("The story has no network of this shape.", "network")
        cause, effect = dice.pick(frontier)
        parents.setdefault(cause, [])
        parents.setdefault(effect, []).append(cause)
    for cause, effect in arcs:
        could_add = cause in parents and effect in parents and cause not in parents[effect]
        if could_add and has_room(effect) and dice.between(0, 2) == 0:
            parents[effect].append(cause)
    order = [name for name in story.variables if name in parents]
    return {name: sorted(parents[name], key=order.index) for name in order}


def settle_network(specs: list[NodeSpec], dice: Dice) -> Network:
    """The checked network, after drawing any tables that were left out."""
    sizes = {spec.name: len(spec.states) for spec in specs}
    nodes = []
    for position, spec in enumerate(specs):
        if spec.table is None:
            parents = [sizes.get(parent, 1) for parent in spec.parents]
            spec.table = _draw_table(len(spec.states), parents, dice, position)
        table = [[amount.value for amount in row] for row in spec.table]
        nodes.append(Node(spec.name, tuple(spec.states), tuple(spec.parents), table))
    try:
        return Network(nodes)
    except InputError as error:
        raise type(error)(error.message, "network", *error.path) from None


def _draw_table(states: int, parents: list[int], dice: Dice, position: int) -> list[list[Amount]]:
    """Distinct rows, in which a parent's first state makes the child's first state likelier."""
    rows = list(islice(product(*map(range, parents)), MOST_DRAWN_ROWS + 1))
    if len(rows) > MOST_DRAWN_ROWS:
        message = f"A table of more than {MOST_DRAWN_ROWS} rows cannot be drawn. Write it out."
        raise InputError(message, "network", position)
    if states > 2:
        return [amounts(dice.distribution(states, 20 if states <= 5 else 1000)) for _ in rows]
    chances = sorted(dice.sample(_TWENTIETHS, len(rows)), reverse=True)
    while len(rows) > 1 and chances[0] - chances[-1] < _LEAST_SPREAD:
        chances = sorted(dice.sample(_TWENTIETHS, len(rows)), reverse=True)
    ranked = sorted(dice.sample(rows, len(rows)), key=sum)
    chance_of = dict(zip(ranked, chances, strict=True))
    return [amounts([chance_of[row], 1 - chance_of[row]]) for row in rows]
