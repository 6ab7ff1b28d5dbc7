"""A network as the figures and givens of a problem."""

from collections.abc import Sequence

from engine.formulas.tree import Formula
from engine.networks import Assignment, Network
from engine.problems.figures import Diagram, DiagramNode, Entry, Row, Table
from engine.problems.notation import Notation, listing, plain, probability
from engine.problems.problem import Problem
from engine.scenes.network_specs import NodeSpec
from engine.scenes.network_stories import NetworkStory


class NetworkTables:
    """Shows each node's table in the problem, and makes each entry one of its givens.

    As in a textbook, a variable with two states shows only the first one's column.
    """

    def __init__(self, problem: Problem, network: Network, specs: Sequence[NodeSpec]) -> None:
        self.network = network
        self.notation = Notation({name: node.states for name, node in network.nodes.items()})
        self._entries: dict[str, list[list[Formula]]] = {}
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

    def _add_table(self, problem: Problem, spec: NodeSpec) -> Table:
        name, is_binary = spec.name, len(spec.states) == 2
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


def diagram(
    network: Network, query: Sequence[str] = (), given: Assignment | None = None
) -> Diagram:
    given = given or {}
    return Diagram(
        tuple(
            DiagramNode(
                name,
                node.parents,
                "query" if name in query else "evidence" if name in given else "hidden",
                given.get(name, ""),
            )
            for name, node in network.nodes.items()
        )
    )


def introduction(story: NetworkStory, network: Network) -> str:
    """The story's text, with the meaning of each variable that was drawn from it."""
    meanings = [
        f"**{name}** ({story.variables[name][0]})"
        for name in network.nodes
        if name in story.variables and story.variables[name][0]
    ]
    if not meanings:
        return story.text
    return f"{story.text} Each variable is yes or no: {listing(meanings)}."
