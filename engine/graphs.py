"""What a network's arcs alone say. A graph maps each variable to its parents."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from engine.errors import InputError

type Graph = Mapping[str, Sequence[str]]


def parents_first(graph: Graph) -> list[str]:
    """The variables with parents before children: as they are listed, if that will do."""
    position = {name: index for index, name in enumerate(graph)}
    if all(position[parent] < position[name] for name in graph for parent in graph[name]):
        return list(graph)
    try:
        return list(TopologicalSorter(graph).static_order())
    except CycleError as error:
        cycle = error.args[1]
        raise InputError(f"The arcs form a cycle: {' → '.join(cycle)}.", cycle[0]) from None


def children(graph: Graph) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {name: [] for name in graph}
    for name, parents in graph.items():
        for parent in parents:
            found[parent].append(name)
    return found


def with_ancestors(graph: Graph, names: Iterable[str]) -> set[str]:
    found = set(names)
    waiting = list(found)
    while waiting:
        for parent in graph[waiting.pop()]:
            if parent not in found:
                found.add(parent)
                waiting.append(parent)
    return found


def markov_blanket(graph: Graph, name: str) -> set[str]:
    """The variable's parents, its children, and their other parents."""
    families = [{child, *parents} for child, parents in graph.items() if name in parents]
    return set(graph[name]).union(*families) - {name}


def d_connected(graph: Graph, source: str, observed: Collection[str]) -> set[str]:
    """The variables that an open path joins to the source, by Shachter's Bayes-ball.

    An observed variable is included if it is d-connected given the other observed ones.

    >>> sorted(d_connected({"A": [], "B": [], "C": ["A", "B"]}, "A", observed=[]))
    ['A', 'C']
    """
    below = children(graph)
    seen = {(source, True)}
    waiting = [(source, True)]
    while waiting:
        name, from_child = waiting.pop()
        moves = []
        if name not in observed:
            moves += [(child, False) for child in below[name]]
        if from_child != (name in observed):
            moves += [(parent, True) for parent in graph[name]]
        waiting += [move for move in moves if move not in seen]
        seen.update(moves)
    return {name for name, _ in seen}


def paths(graph: Graph, start: str, end: str) -> Iterator[tuple[str, ...]]:
    """Every way from one variable to another along arcs, with or against them, with no repeats."""
    below = children(graph)
    neighbours = {name: [*graph[name], *below[name]] for name in graph}

    def onward(path: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        # Going only where the end is still in reach keeps dead ends from taking for ever.
        open_ways = {name: [] if name in path else ways for name, ways in neighbours.items()}
        in_reach = with_ancestors(open_ways, [end]).difference(path)
        for name in neighbours[path[-1]]:
            if name == end:
                yield (*path, end)
            elif name in in_reach:
                yield from onward((*path, name))

    return onward((start,))
