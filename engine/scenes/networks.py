"""A network as the figures and givens of a problem."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from engine.formulas.tree import Formula, Name
from engine.graphs import Graph
from engine.networks import Assignment, Network
from engine.problems.fallible import LEFT_OUT, Fallible, fallible_product
from engine.problems.figures import Diagram, DiagramNode, Entry, Row, Table
from engine.problems.notation import Notation, is_yes_or_no, listing, plain, probability
from engine.problems.problem import Problem
from engine.problems.steps import NONE_OF_THEM, Mistake, Mixup, Pick
from engine.scenes.network_specs import NodeSpec


class NetworkTables:
    """Shows each node's table in the problem, and makes each entry one of its givens.

    As in a textbook, a yes-or-no variable shows only its first state's column.
    """

    def __init__(self, problem: Problem, network: Network, specs: Sequence[NodeSpec]) -> None:
        self.network = network
        self.notation = Notation({name: node.states for name, node in network.nodes.items()})
        self._entries: dict[str, list[list[Formula]]] = {}
        self._misreadings: dict[tuple[str, str, int], list[Mistake]] = {}
        by_name = {spec.name: spec for spec in specs}
        for name in network.nodes:
            problem.figures.append(self._add_table(problem, by_name[name]))

    def entry(self, name: str, assignment: Assignment) -> Formula:
        """P(name's state | its parents' states), with all the states as assigned."""
        column = self.network.nodes[name].states.index(assignment[name])
        return self._entries[name][self.network.row(name, assignment)][column]

    def symbol(self, name: str, assignment: Assignment) -> str:
        parents = {parent: assignment[parent] for parent in self.network.nodes[name].parents}
        return self.notation.probability({name: assignment[name]}, parents)

    def misreadings(self, name: str, world: Assignment) -> list[Mistake]:
        """The entries that students take in place of the right one."""
        key = name, world[name], self.network.row(name, world)
        if key not in self._misreadings:
            self._misreadings[key] = self._misread(name, world)
        return [*self._misreadings[key]]

    def _misread(self, name: str, world: Assignment) -> list[Mistake]:
        node, table, mistakes = self.network.nodes[name], plain(name), []

        def add(mistake: str, misread: Assignment, message: str) -> None:
            entry = self.entry(name, {**world, **misread})
            mistakes.append(Mistake(mistake, entry, message, root=str(misread)))

        if len(node.states) == 2 and world[name] == node.states[1]:
            first, second = map(plain, node.states)
            message = (
                f"This uses the entry for {table} = {first}, where {table} = {second} is needed."
            ) + " The table shows only the first, so take that from 1." * is_yes_or_no(node.states)
            add("complement_forgotten", {name: node.states[0]}, message)
        for parent in node.parents:
            other = self._other_state(parent, world)
            message = (
                f"This reads the table for {table} in the wrong row: "
                f"here {plain(parent)} is {plain(world[parent])}, not {plain(other)}."
            )
            add("wrong_row", {parent: other}, message)
        if swapped := self._parents_swapped(name, world):
            message = (
                f"This reads the table for {table} with {listing(map(plain, swapped))} the "
                "wrong way round. Check the order of its columns."
            )
            add("parents_swapped", swapped, message)
        return mistakes

    def mixups(self, known: Assignment) -> Iterator[Mixup]:
        """Each known variable of two states taken to be in the other, in every table.

        Also all that are in their second state at once, as by someone who takes no complements.
        """
        nodes = self.network.nodes
        binary = [name for name in known if len(nodes[name].states) == 2]
        denied = [name for name in binary if known[name] == nodes[name].states[1]]
        for names in [*([name] for name in binary), *[denied] * (len(denied) > 1)]:
            instead = {}
            for node in nodes.values():
                family = [*node.parents, node.name]
                for world in self.network.assignments(family) if {*names} & {*family} else ():
                    if isinstance(entry := self.entry(node.name, world), Name):
                        instead[entry.name] = self.entry(node.name, self._flipped(world, names))
            taken, needed = (
                listing(f"{plain(name)} = {plain(states[name])}" for name in names)
                for states in (self._flipped(known, names), known)
            )
            verb = "are" if names[1:] else "is"
            message = f"This reads the tables for {taken}, where {needed} {verb} needed."
            yield Mixup(instead, message)

    def _flipped(self, world: Assignment, names: Sequence[str]) -> dict[str, str]:
        return {**world, **{name: self._other_state(name, world) for name in world.keys() & names}}

    def _other_state(self, name: str, world: Assignment) -> str:
        return next(state for state in self.network.nodes[name].states if state != world[name])

    def product(
        self, names: Sequence[str], world: Assignment, dropped: Mapping[str, str] | None = None
    ) -> Fallible:
        """The product of these variables' entries. `dropped` names the mistake of omitting each."""
        factors = {name: Fallible(self.entry(name, world), []) for name in names}
        for name, factor in factors.items():
            if dropped and name in dropped and len(names) > 1:
                message = f"This leaves out the factor for {plain(name)}, which has a table too."
                factor.mistakes.append(Mistake(dropped[name], LEFT_OUT, message, root=f"no {name}"))
            factor.mistakes += self.misreadings(name, world)
        return fallible_product(list(factors.values()))

    def _parents_swapped(self, name: str, world: Assignment) -> dict[str, str]:
        """The states that the first two parents seem to have if their columns are confused."""
        parents = [self.network.nodes[parent] for parent in self.network.nodes[name].parents[:2]]
        if len(parents) < 2 or len(parents[0].states) != len(parents[1].states):
            return {}
        one, two = parents
        i, j = one.states.index(world[one.name]), two.states.index(world[two.name])
        return {one.name: one.states[j], two.name: two.states[i]} if i != j else {}

    def _add_table(self, problem: Problem, spec: NodeSpec) -> Table:
        name, is_binary = spec.name, is_yes_or_no(spec.states)
        shown = spec.states[:1] if is_binary else spec.states
        where = f"in the table for {plain(name)}"
        rows = []
        self._entries[name] = []
        conditions = self.network.assignments(spec.parents)
        for condition, amounts in zip(conditions, spec.table or (), strict=True):
            states = [plain(state) for state in condition.values()]
            place = f"{where}, in row “{', '.join(states)}”" if states else where
            givens = [
                problem.given(
                    f"entry_{len(problem.givens) + 1}",
                    amount.value,
                    self.notation.probability({name: state}, condition),
                    place,
                )
                for state, amount in zip(shown, amounts, strict=False)
            ]
            self._entries[name].append([givens[0], 1 - givens[0]] if is_binary else [*givens])
            entries = [Entry(str(a), given.name) for a, given in zip(amounts, givens, strict=False)]
            rows.append(Row(states, entries))
        events = [self.notation.event({name: state}) for state in shown]
        columns = [f"${probability(event, '…' if spec.parents else '')}$" for event in events]
        return Table(plain(name), [plain(parent) for parent in spec.parents], columns, rows)


def diagram(graph: Graph, query: Collection[str] = (), given: Assignment | None = None) -> Diagram:
    """An observed variable whose state does not matter has an empty one."""
    given = given or {}
    return Diagram(
        tuple(
            DiagramNode(
                name,
                tuple(parents),
                "query" if name in query else "evidence" if name in given else "hidden",
                f"= {given[name]}" if given.get(name) else "",
            )
            for name, parents in graph.items()
        )
    )


def variable_picks(names: Iterable[str], *, or_none: bool = False) -> list[Pick]:
    picks = [Pick(name, plain(name), target=f"node {name}") for name in names]
    return [*picks, Pick(NONE_OF_THEM, "None of them")] if or_none else picks
