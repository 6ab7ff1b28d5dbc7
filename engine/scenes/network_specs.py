"""A network as a template describes it, and the drawing of whatever the template leaves out."""

from collections.abc import Sequence
from itertools import islice, product
from typing import Annotated

from pydantic import BeforeValidator, Field, InstanceOf

from engine.errors import InputError, UnsuitableNumbers, under
from engine.graphs import Graph
from engine.networks import Network, Node, Structure
from engine.rationals import Q
from engine.templates.dice import Dice
from engine.templates.fields import (
    IF_LIST,
    IF_MAPPING,
    Amount,
    Distribution,
    Label,
    Labels,
    Part,
    Whole,
    amounts,
    by_shape,
    short_form,
)

MOST_NODES = 40
MOST_DRAWN_ROWS = 16
# Never a half, which equals its own complement and so hides a mistake.
TWENTIETHS = [Q(n, 20) for n in range(1, 20) if n != 10]
HUNDREDTHS = [Q(n, 100) for n in range(4, 97) if abs(n - 50) > 1]
# Parents must make a real difference, or the evidence would barely move the answer.
_LEAST_SPREAD = Q(3, 10)


def _as_rows(table: object) -> object:
    is_one_row = isinstance(table, list) and not any(isinstance(row, list) for row in table)
    return [table] if is_one_row else table


class NodeSpec(Part):
    """A variable and its table.

    table: A row for each combination of parents. An empty cell takes the rest. If all are
        empty, the table is drawn.
    """

    name: Label
    states: Annotated[Labels, Field(min_length=2)] = ["yes", "no"]
    parents: Labels = []
    table: Annotated[list[Distribution], BeforeValidator(_as_rows), short_form("array")] | None = (
        None
    )


class NetworkShape(Part):
    """How to draw a network: from a story, or as a part of the one in a file.

    nodes: How many nodes to draw.
    max_parents: The most parents that a drawn node has.
    file: A network file to take it from.
    keep: The variables of that file to show.
    """

    nodes: Annotated[Whole, Field(ge=3, le=10)] | None = None
    max_parents: Annotated[Whole, Field(ge=1, le=3)] = 2
    file: InstanceOf[Network] | None = None
    keep: Annotated[Labels, Field(min_length=2, max_length=MOST_NODES)] | None = None


NetworkSpec = Annotated[
    Annotated[list[NodeSpec], Field(min_length=1, max_length=MOST_NODES), IF_LIST]
    | Annotated[NetworkShape, short_form("string"), IF_MAPPING],
    by_shape("a file, a list of nodes, or how to draw them, such as {nodes: 5, max_parents: 2}"),
]


def draw_graph(
    causes: Graph, size: int, max_parents: int, dice: Dice, loops: Q, start: Sequence[str] = ()
) -> dict[str, list[str]]:
    """A random connected part of a graph, parents first.

    It grows as a tree, and then takes each arc that would close a loop with the chance `loops`.
    """
    arcs = [(cause, name) for name in causes for cause in causes[name]]
    parents: dict[str, list[str]] = {name: [] for name in start or [dice.pick(list(causes))]}

    def has_room(name: str) -> bool:
        return len(parents.get(name, ())) < max_parents

    while len(parents) < size:
        frontier = [(a, b) for a, b in arcs if (a in parents) != (b in parents) and has_room(b)]
        if not frontier:
            raise UnsuitableNumbers("There is no connected network of this shape.", "network")
        cause, effect = dice.pick(frontier)
        parents.setdefault(cause, [])
        parents.setdefault(effect, []).append(cause)
    for cause, effect in arcs:
        could_add = cause in parents and effect in parents and cause not in parents[effect]
        if could_add and has_room(effect) and dice.happens(loops):
            parents[effect].append(cause)
    order = [name for name in causes if name in parents]
    return {name: sorted(parents[name], key=order.index) for name in order}


def structure_of(specs: Sequence[NodeSpec]) -> Structure:
    with under("network"):
        return Structure(Node(s.name, tuple(s.states), tuple(s.parents)) for s in specs)


def settle_network(
    specs: Sequence[NodeSpec], dice: Dice, key: str = "network", chances: Sequence[Q] = TWENTIETHS
) -> Network:
    """The checked network, after drawing any tables that were left out from these chances."""
    sizes = {spec.name: len(spec.states) for spec in specs}
    nodes = []
    for position, spec in enumerate(specs):
        if spec.table is None:
            parents = [sizes.get(parent, 1) for parent in spec.parents]
            with under(key, position):
                spec.table = _draw_table(len(spec.states), parents, chances, dice)
        table = [[amount.value for amount in row] for row in spec.table]
        nodes.append(Node(spec.name, tuple(spec.states), tuple(spec.parents), table))
    with under(key):
        return Network(nodes)


def _draw_table(
    states: int, parents: list[int], allowed: Sequence[Q], dice: Dice
) -> list[list[Amount]]:
    """Distinct rows, in which a parent's first state makes the child's first state likelier."""
    rows = list(islice(product(*map(range, parents)), MOST_DRAWN_ROWS + 1))
    if len(rows) > MOST_DRAWN_ROWS:
        message = f"A table of more than {MOST_DRAWN_ROWS} rows cannot be drawn. Write it out."
        raise InputError(message)
    if states > 2:
        return [amounts(dice.distribution(states, 20 if states <= 5 else 1000)) for _ in rows]
    chances = sorted(dice.sample(allowed, len(rows)), reverse=True)
    while len(rows) > 1 and chances[0] - chances[-1] < _LEAST_SPREAD:
        chances = sorted(dice.sample(allowed, len(rows)), reverse=True)
    ranked = sorted(dice.sample(rows, len(rows)), key=sum)
    chance_of = dict(zip(ranked, chances, strict=True))
    return [amounts([chance_of[row], 1 - chance_of[row]]) for row in rows]
