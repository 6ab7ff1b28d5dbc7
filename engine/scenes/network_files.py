"""The network of a problem, taken from a file: the whole of it, or a small part."""

import math
from collections.abc import Sequence
from functools import lru_cache

from engine.errors import InputError, UnsuitableNumbers
from engine.graphs import Graph, with_ancestors
from engine.inference import posterior
from engine.networks import Network
from engine.rationals import ONE, Q, exactly
from engine.scenes.network_specs import MOST_NODES, NetworkShape, NodeSpec, draw_graph
from engine.templates.dice import Dice
from engine.templates.validation import validate

LARGEST_SHOWN_WHOLE = 12
MOST_ENTRIES_SHOWN = 2000
_MOST_STATES_DRAWN = 4
_UNITS = 1000


def part_of(
    file: Network, shape: NetworkShape, named: Sequence[str], usual_size: int, dice: Dice
) -> tuple[list[NodeSpec], bool]:
    """The nodes to show, which include the named ones, and whether they were drawn."""
    for name in *named, *(shape.keep or ()):
        file[name]
    if shape.keep:
        return _specs(file, _among(file, {*shape.keep, *named}), dice, rounded=True), False
    if not shape.nodes and len(file.nodes) <= LARGEST_SHOWN_WHOLE:
        return _specs(file, file.graph, dice, rounded=False), False
    if not shape.nodes and named:
        # With all their ancestors, the named variables behave just as in the whole network.
        graph = _among(file, with_ancestors(file.graph, named))
        return _specs(file, graph, dice, rounded=False), False
    small = {
        name for name, node in file.nodes.items() if 1 < len(node.states) <= _MOST_STATES_DRAWN
    }
    causes = _among(file, {*small, *named} or set(file.nodes))
    graph = draw_graph(causes, shape.nodes or usual_size, shape.max_parents, dice, ONE, named)
    return _specs(file, graph, dice, rounded=True), True


def _among(file: Network, names: set[str]) -> Graph:
    return {n: [p for p in file.graph[n] if p in names] for n in file.nodes if n in names}


def _specs(file: Network, graph: Graph, dice: Dice, *, rounded: bool) -> list[NodeSpec]:
    entries = sum(math.prod(len(file[v].states) for v in (name, *graph[name])) for name in graph)
    if len(graph) > MOST_NODES or entries > MOST_ENTRIES_SHOWN:
        raise InputError(
            f"This needs {len(graph)} nodes with {entries:,} entries, which is too many to show. "
            "Ask for a part, such as {file: …, nodes: 5}."
        )
    specs = []
    for name, parents in graph.items():
        rows = _rounded_table(file, name, tuple(parents)) if rounded else file[name].table
        table = [[exactly(entry) for entry in row] for row in rows]
        written = {"name": name, "states": [*file[name].states], "parents": [*parents]}
        try:
            specs.append(validate(NodeSpec, {**written, "table": table}, dice))
        except InputError as error:
            raise InputError(f"The {error.path[0]} of {name} will not do. {error}") from None
    return specs


@lru_cache(maxsize=1024)
def _rounded_table(file: Network, name: str, parents: tuple[str, ...]) -> list[list[Q]]:
    """P(variable | these parents) in the whole network, to three decimals."""
    rows = []
    for condition in file.assignments(parents):
        try:
            row = posterior(file, name, condition)
        except UnsuitableNumbers:
            row = posterior(file, name, {})  # These parents' states never occur together.
        units = [round(chance * _UNITS) for chance in row.values()]
        units[units.index(max(units))] += _UNITS - sum(units)
        rows.append([Q(count, _UNITS) for count in units])
    return rows
