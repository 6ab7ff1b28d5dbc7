"""Bayesian networks over discrete variables, with exact tables."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product

from engine.errors import InputError, UnsuitableNumbers, quoted, unknown
from engine.graphs import Graph, parents_first
from engine.rationals import Q, exactly

type Assignment = Mapping[str, str]

MOST_PARENTS = 25


@dataclass(frozen=True)
class Node:
    """A variable and its table: a row for each combination of parents, last parent fastest."""

    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    table: Sequence[Sequence[Q]] = ()


class Structure:
    """Checked nodes, parents before their children. An error's path leads to the faulty node."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        listed = list(nodes)
        self.nodes = {node.name: node for node in listed}
        for position, node in enumerate(listed):
            self._check_names(node, position)
        try:
            order = parents_first({node.name: node.parents for node in listed})
        except InputError as error:
            position = list(self.nodes).index(str(error.path[0]))
            raise InputError(error.message, position, "parents") from None
        self.nodes = {name: self.nodes[name] for name in order}
        self.graph: Graph = {name: node.parents for name, node in self.nodes.items()}

    def __getitem__(self, name: str) -> Node:
        if name not in self.nodes:
            raise InputError(unknown("variable", name, self.nodes))
        return self.nodes[name]

    def position(self, name: str, state: str) -> int:
        """Where the state stands among its variable's states."""
        states = self[name].states
        if state not in states:
            raise InputError(unknown(f"state of {name} called", state, states))
        return states.index(state)

    def positions(self, assignment: Assignment) -> dict[str, int]:
        return {name: self.position(name, state) for name, state in assignment.items()}

    def sizes(self, name: str) -> dict[str, int]:
        """How many states each of the variable's parents has, and then the variable itself."""
        return {other: len(self.nodes[other].states) for other in (*self.graph[name], name)}

    def assignments(self, names: Sequence[str]) -> list[dict[str, str]]:
        """Every combination of the variables' states, last variable fastest."""
        combinations = product(*(self.nodes[name].states for name in names))
        return [dict(zip(names, states, strict=True)) for states in combinations]

    def row(self, name: str, assignment: Assignment) -> int:
        """The row of the variable's table that the assignment's parents select."""
        row = 0
        for parent in self.nodes[name].parents:
            states = self.nodes[parent].states
            row = row * len(states) + states.index(assignment[parent])
        return row

    def _check_names(self, node: Node, position: int) -> None:
        if self.nodes[node.name] is not node:
            raise InputError(f"Two variables are called {quoted(node.name)}.", position, "name")
        for key, names in ("states", node.states), ("parents", node.parents):
            if len(set(names)) < len(names):
                raise InputError(f"{node.name} lists one of its {key} twice.", position, key)
        if len(node.parents) > MOST_PARENTS:
            raise InputError(f"{node.name} has over {MOST_PARENTS} parents.", position, "parents")
        for parent in node.parents:
            if parent not in self.nodes:
                raise InputError(unknown("variable", parent, self.nodes), position, "parents")


class Network(Structure):
    """A structure whose tables have been checked too."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        listed = list(nodes)
        super().__init__(listed)
        for position, node in enumerate(listed):
            self._check_table(node, position)

    def _check_table(self, node: Node, position: int) -> None:
        rows = math.prod(len(self.nodes[parent].states) for parent in node.parents)
        if len(node.table) != rows:
            raise InputError(
                f"The table of {node.name} needs one row for each combination of its parents: "
                f"{rows}, not {len(node.table)}.",
                *(position, "table"),
            )
        # A large table repeats a few rows, which its reader shares. Each is checked once.
        first_seen = {id(row): index for index, row in reversed(list(enumerate(node.table)))}
        for index in sorted(first_seen.values()):
            row = node.table[index]
            path = (position, "table", index)
            if len(row) != len(node.states):
                fault = f"needs one number for each state: {len(node.states)}, not {len(row)}"
                raise InputError(f"{self._row_name(node, index)} {fault}.", *path)
            if min(row) < 0:
                raise InputError(f"{self._row_name(node, index)} has a negative number.", *path)
            if (total := sum(row, Q(0))) != 1:
                fault = f"sums to {exactly(total)}, not 1"
                raise UnsuitableNumbers(f"{self._row_name(node, index)} {fault}.", *path)

    def _row_name(self, node: Node, index: int) -> str:
        rows = product(*(self.nodes[parent].states for parent in node.parents))
        condition = stated(dict(zip(node.parents, next(islice(rows, index, None)), strict=True)))
        return f"The row of {node.name}" + (f" for {condition}" if condition else "")


def stated(assignment: Assignment) -> str:
    return ", ".join(f"{name} = {state}" for name, state in assignment.items())
