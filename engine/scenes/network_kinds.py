"""What the kinds that are set on a network share."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from engine.errors import InputError, UnsuitableNumbers, quoted, under
from engine.graphs import Graph, d_connected, with_ancestors
from engine.networks import Assignment, Structure, stated
from engine.problems.figures import Diagram
from engine.problems.notation import in_words
from engine.problems.problem import Problem
from engine.rationals import Q
from engine.scenes.network_files import part_of
from engine.scenes.network_specs import (
    TWENTIETHS,
    NetworkShape,
    NetworkSpec,
    NodeSpec,
    draw_graph,
    settle_network,
    structure_of,
)
from engine.scenes.network_stories import NETWORK_STORIES
from engine.scenes.networks import NetworkTables, diagram
from engine.templates.dice import Dice
from engine.templates.fields import Label, Whole
from engine.templates.kind import Kind, OpenNetwork
from engine.templates.placeholders import Names

States = dict[Label, Label]
_QUESTIONS_TRIED = 40


class NetworkKind(Kind):
    """A kind that is set on a network.

    network: Drawn from a story, taken from a file, or written out node by node.
    """

    stories = NETWORK_STORIES
    usual_loops: ClassVar[Q] = Q(1, 3)
    """The chance of each further arc that a drawn network could have."""
    usual_chances: ClassVar[Sequence[Q]] = TWENTIETHS
    """What drawn tables hold. A kind with little arithmetic needs finer ones, for variety."""

    network: NetworkSpec | None = None

    @classmethod
    def with_files(cls, data: dict[str, Any], open_network: OpenNetwork) -> dict[str, Any]:
        written = data.get("network")
        shape = {"file": written} if isinstance(written, str) and written else written
        if not isinstance(shape, dict) or not isinstance(name := shape.get("file"), str):
            return data
        try:
            return data | {"network": shape | {"file": open_network(name)}}
        except InputError as error:
            raise InputError(f"{quoted(name, 100)}: {error}", "network") from None

    @property
    def nodes(self) -> list[NodeSpec]:
        assert isinstance(self.network, list), "the structure is settled first"
        return self.network

    def settle_structure(
        self, problem: Problem, dice: Dice, sizes: tuple[int, int], **named: Sequence[str]
    ) -> tuple[Structure, bool]:
        """Tell the story, and return the network's arcs and whether they were drawn.

        `sizes` bounds a drawn network, and `named` lists the variables that each key names.
        """
        shape, is_drawn = self.network or NetworkShape(), self.is_from_story
        story = self.pick_story(NETWORK_STORIES, dice, free=is_drawn)
        if isinstance(shape, NetworkShape) and shape.file:
            _check_names(shape.file, named)
            wanted = list(dict.fromkeys(name for names in named.values() for name in names))
            with under("network"):
                self.network, is_drawn = part_of(shape.file, shape, wanted, sizes[0], dice)
        elif isinstance(shape, NetworkShape):
            for key in (key for key, names in {**named, "network": shape.keep}.items() if names):
                raise InputError(
                    "To name variables, list the `network`'s nodes or give a file.", key
                )
            size = shape.nodes or dice.between(*sizes)
            graph = draw_graph(story.causes, size, shape.max_parents, dice, self.usual_loops)
            self.network = [NodeSpec.model_construct(name=n, parents=graph[n]) for n in graph]
        structure = structure_of(self.nodes)
        _check_names(structure, named)
        problem.title = story.title or problem.title
        problem.text = story.introduction(structure.nodes)
        return structure, is_drawn

    @property
    def is_from_story(self) -> bool:
        return not isinstance(self.network, list) and not (self.network and self.network.file)

    def grade_states(self, most: int, dice: Dice) -> Structure:
        """Give a story's yes-or-no variables other numbers of states, where only sizes matter."""
        for spec in self.nodes:
            spec.states = [str(n + 1) for n in range(dice.between(2, most))]
        return structure_of(self.nodes)

    def show_sizes(self, problem: Problem, structure: Structure, picture: Diagram) -> None:
        story = NETWORK_STORIES[self.story or ""]
        problem.text = f"{story.text} Each variable is graded into the number of states shown."
        nodes = (replace(n, note=f"{len(structure[n.name].states)} states") for n in picture.nodes)
        problem.figures.append(Diagram(tuple(nodes)))

    def show_tables(self, problem: Problem, dice: Dice) -> NetworkTables:
        network = settle_network(self.nodes, dice, chances=self.usual_chances)
        return NetworkTables(problem, network, self.nodes)


class QueryKind(NetworkKind):
    """A kind that asks a query of its network.

    query: The variable and state that are asked about.
    given: The observed variables and their states.
    hidden: How many hidden variables a drawn query has.
    observed: How many variables a drawn query observes.
    """

    query: Annotated[States, Field(min_length=1, max_length=1)] | None = None
    given: States | None = None
    hidden: Annotated[Whole, Field(ge=0, le=4)] = 1
    observed: Annotated[Whole, Field(ge=1, le=4)] = 2

    def settle_question(
        self, problem: Problem, dice: Dice, spare_nodes: int = 2
    ) -> tuple[Structure, str, list[str]]:
        """The network's arcs, the query variable and the observed ones."""
        least = max(self.hidden + self.observed + 1, 3)
        sizes = least, max(min(least + spare_nodes, 7), least)
        structure, is_drawn = self.settle_structure(
            problem, dice, sizes, query=[*(self.query or ())], given=[*(self.given or ())]
        )
        check_states(structure, query=self.query, given=self.given)
        if (self.query or structure.nodes).keys() <= (self.given or {}).keys():
            raise InputError("The query variable cannot also be given.", "given")
        is_free = is_drawn and not self.query and not self.given
        if is_free and len(structure.nodes) < self.hidden + 2:
            raise InputError(f"This needs a network of {self.hidden + 2} nodes.", "hidden")
        variable, observed, is_ideal = self._pick_question(structure.graph, dice)
        if is_free and not is_ideal:
            raise UnsuitableNumbers("The network allows no such query.", "hidden")
        return structure, variable, observed

    def settle_query(
        self, problem: Problem, dice: Dice, spare_nodes: int = 2
    ) -> tuple[NetworkTables, Assignment, Assignment]:
        """Show the network and its tables, and return them with the query and the evidence."""
        structure, variable, observed = self.settle_question(problem, dice, spare_nodes)
        query, given = self.settle_states(structure, variable, observed, dice)
        problem.figures.append(diagram(structure.graph, query, given))
        return self.show_tables(problem, dice), query, given

    def settle_states(
        self, structure: Structure, variable: str, observed: Sequence[str], dice: Dice
    ) -> tuple[Assignment, Assignment]:
        self.query = self.query or {variable: dice.pick(structure[variable].states)}
        if self.given is None:
            self.given = {name: dice.pick(structure[name].states) for name in observed}
        return self.query, self.given

    @property
    def observation(self) -> str:
        return f"You observe {in_words(self.given)}. " if self.given else ""

    @property
    def query_names(self) -> Names:
        return {"query": stated(self.query or {}), "given": stated(self.given or {}) or "nothing"}

    def _pick_question(self, graph: Graph, dice: Dice) -> tuple[str, list[str], bool]:
        """The query variable, the observed ones, and whether they make just the work asked for.

        Ideally each observed and hidden variable bears on the answer.
        """
        candidates = []
        for _ in range(1 if self.query and self.given is not None else _QUESTIONS_TRIED):
            free = [name for name in graph if name not in (self.given or ())]
            [variable] = self.query or [dice.pick(free)]
            if self.given is None:
                count = min(self.observed, max(len(graph) - 1 - self.hidden, 1), len(graph) - 1)
                picked = dice.sample([name for name in graph if name != variable], count)
                observed = [name for name in graph if name in picked]
            else:
                observed = list(self.given)
            involved = with_ancestors(graph, [variable, *observed])
            surplus = abs(len(involved) - len(observed) - 1 - self.hidden)
            idle = len(involved - d_connected(graph, variable, observed))
            if not surplus and not idle:
                return variable, observed, True
            candidates.append((surplus + idle, variable, observed))
        _, variable, observed = min(candidates)
        return variable, observed, False


def check_states(structure: Structure, **assignments: Assignment | None) -> None:
    for key, assignment in assignments.items():
        for name, state in (assignment or {}).items():
            with under(key, name):
                structure.position(name, state)


def _check_names(structure: Structure, named: dict[str, Sequence[str]]) -> None:
    for key, names in named.items():
        for name in names:
            if name not in structure.nodes:
                with under(key, name):
                    structure[name]
