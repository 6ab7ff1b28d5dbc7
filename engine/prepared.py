"""What can be worked out about a network before any question is asked of it."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from engine.factors import Factor
from engine.networks import Network
from engine.ordering import bits, sizer


@dataclass(slots=True, eq=False)
class Variable:
    """Sets of variables are whole numbers, with one bit for each."""

    name: str
    bit: int
    table: Factor
    possible: dict[str, int]
    """The states that can occur, each with its position in the factors."""
    doubtful: set[int]
    """The positions of the states that some states of its parents rule out."""
    parents: int = 0
    children: int = 0
    lineage: int = 0
    """The variable and its ancestors."""
    side_branches: int = 0
    """The other variables that have one of its ancestors as a parent."""
    summaries: dict[int, Factor] = field(default_factory=dict)
    """Its table with some parents summed out, by the parents that are left. Filled as needed."""


class PreparedNetwork:
    def __init__(self, network: Network) -> None:
        self.by_name: dict[str, Variable] = {}
        for place, name in enumerate(network.nodes):
            self.by_name[name] = self._prepare(network, name, 1 << place)
        self.by_bit = {variable.bit: variable for variable in self.by_name.values()}
        for variable in self.by_name.values():
            for parent in map(self.by_bit.__getitem__, bits(variable.parents)):
                variable.side_branches |= parent.children | parent.side_branches
            variable.side_branches &= ~variable.lineage
        self.size = sizer({bit: len(variable.possible) for bit, variable in self.by_bit.items()})
        name_of = {bit: variable.name for bit, variable in self.by_bit.items()}
        self.names = lru_cache(1 << 12)(lambda some: [name_of[bit] for bit in bits(some)])

    def _prepare(self, network: Network, name: str, bit: int) -> Variable:
        """The variable, with a table that leaves out every state that cannot occur."""
        node, sizes = network.nodes[name], network.sizes(name)
        table = Factor.from_rows(sizes, node.table)
        parents = []
        for parent in map(self.by_name.__getitem__, node.parents):
            if len(parent.possible) < sizes[parent.name] or sizes[parent.name] == 1:
                kept = [network.position(parent.name, state) for state in parent.possible]
                if len(kept) == 1:  # A parent that never varies is as good as none.
                    table = table.restrict({parent.name: kept[0]})
                    continue
                table.entries = table.entries.take(kept, table.variables.index(parent.name))
            parents.append(parent)
        kept, doubtful = list(range(sizes[name])), set()
        if np.count_nonzero(table.entries) < table.entries.size:
            occurs = table.entries.astype(bool).reshape(-1, sizes[name])
            kept = np.flatnonzero(occurs.any(axis=0)).tolist()
            doubtful = set(np.flatnonzero(~occurs[:, kept].all(axis=0)).tolist())
            table.entries = table.entries.take(kept, -1)
        possible = {node.states[state]: place for place, state in enumerate(kept)}
        variable = Variable(name, bit, table, possible, doubtful, lineage=bit)
        for parent in parents:
            parent.children |= bit
            variable.parents |= parent.bit
            variable.lineage |= parent.lineage
        variable.summaries[variable.parents] = table
        return variable
