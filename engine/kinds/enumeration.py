import math
from typing import Annotated

from pydantic import Field

from engine.errors import InputError, UnsuitableNumbers
from engine.formulas.tree import Formula, Number, product, total
from engine.graphs import Graph, d_connected, with_ancestors
from engine.inference import posterior
from engine.networks import Assignment, Network
from engine.problems.notation import listing, plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.scenes.network_specs import (
    NetworkShape,
    NetworkSpec,
    NodeSpec,
    draw_graph,
    settle_network,
)
from engine.scenes.network_stories import NETWORK_STORIES
from engine.scenes.networks import NetworkTables, diagram, introduction
from engine.templates.dice import Dice
from engine.templates.fields import Label, Whole
from engine.templates.kind import Kind
from engine.templates.placeholders import Names

MOST_TERMS = 512
MOST_TERM_BLANKS = 16
_QUESTIONS_TRIED = 40


class Enumeration(Kind):
    """Answer a query on a Bayesian network by summing over its hidden variables."""

    usual_title = "Inference by enumeration"

    network: NetworkSpec | None = None
    query: Annotated[dict[Label, Label], Field(min_length=1, max_length=1)] | None = None
    given: dict[Label, Label] | None = None
    hidden: Annotated[Whole, Field(ge=0, le=3)] = 1
    observed: Annotated[Whole, Field(ge=1, le=4)] = 2

    def pose(self, problem: Problem, dice: Dice) -> Names:
        story = self.pick_story(NETWORK_STORIES, dice, free=not isinstance(self.network, list))
        if isinstance(self.network, list):
            network = settle_network(self.network, dice)
            self._check_question(network)
            variable, observed, _ = self._pick_question(network.graph, dice)
        else:
            if self.query or self.given:
                raise InputError("A `query` or `given` needs a `network` that lists its nodes.")
            shape = self.network or NetworkShape()
            least = min(self.hidden + self.observed + 1, 7)
            size = shape.nodes or dice.between(max(least, 3), min(least + 2, 7))
            if size < self.hidden + 2:
                raise InputError(f"This needs a network of {self.hidden + 2} nodes.", "hidden")
            graph = draw_graph(story, size, shape.max_parents, dice)
            variable, observed, is_ideal = self._pick_question(graph, dice)
            if not is_ideal:
                raise UnsuitableNumbers("The network allows no such query.", "hidden")
            self.network = [NodeSpec.model_construct(name=n, parents=graph[n]) for n in graph]
            network = settle_network(self.network, dice)
        self.query = self.query or {variable: dice.pick(network[variable].states)}
        if self.given is None:
            self.given = {name: dice.pick(network[name].states) for name in observed}

        problem.title = story.title or problem.title
        problem.text = introduction(story, network)
        problem.figures.append(diagram(network, [variable], self.given))
        tables = NetworkTables(problem, network, self.network)
        wanted = tables.notation.probability(self.query, self.given)
        seen = f"You observe {_in_words(self.given)}. " if self.given else ""
        problem.question = f"{seen}Find the probability that {_in_words(self.query)}: ${wanted}$."
        _Working(problem, tables, self.query, self.given).add_steps()
        return {"query": _stated(self.query), "given": _stated(self.given or {"nothing": "known"})}

    def _check_question(self, network: Network) -> None:
        for key, assignment in ("query", self.query), ("given", self.given):
            for name, state in (assignment or {}).items():
                try:
                    network.position(name, state)
                except InputError as error:
                    raise InputError(error.message, key, name) from None
        if (self.query or network.nodes).keys() <= (self.given or {}).keys():
            raise InputError("The query variable cannot also be given.", "given")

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


def _stated(assignment: Assignment) -> str:
    return listing(f"{name} = {state}" for name, state in assignment.items())


def _in_words(assignment: Assignment) -> str:
    return listing(
        f"**{plain(name)}\u00a0=\u00a0{plain(state)}**" for name, state in assignment.items()
    )


class _Working:
    """The steps as a person takes them: each product, the sums, and then normalising.

    A variable that is no ancestor of the query or evidence sums to 1, and is left out.
    """

    def __init__(
        self, problem: Problem, tables: NetworkTables, query: Assignment, given: Assignment
    ) -> None:
        self.problem, self.tables, self.query, self.given = problem, tables, query, given
        self.network, self.symbol = tables.network, tables.notation.probability
        [(self.variable, self.state)] = query.items()
        involved = with_ancestors(self.network.graph, [*query, *given])
        self.names = [name for name in self.network.nodes if name in involved]
        self.hidden = [name for name in self.names if name not in query and name not in given]
        others = [state for state in self.network[self.variable].states if state != self.state]
        self.states = [self.state, *others] if given else [self.state]
        sizes = (len(self.network[name].states) for name in self.hidden)
        self.terms = len(self.states) * math.prod(sizes)
        if self.terms > MOST_TERMS:
            message = f"This needs {self.terms:,} products, and a problem can have {MOST_TERMS}."
            raise UnsuitableNumbers(message, "query")
        self.orphan = self._pick_orphan()
        self.marginals = {n: posterior(self.network, n, {}) for n in {self.variable, self.orphan}}

    def _pick_orphan(self) -> str:
        """The variable whose marginal may be mistaken for its table.

        One that leaves some evidence connected is best, or this slip equals ignoring it all.
        """
        graph = self.network.graph
        for name in reversed(self.names):
            cut = {**graph, name: ()}
            if graph[name] and d_connected(cut, self.variable, self.given) & self.given.keys():
                return name
        return self.names[-1]

    def add_steps(self) -> None:
        if not self.given:
            self._add_joint("posterior", self.state)
            return
        joints = [self._add_joint(f"joint_{n}", state) for n, state in enumerate(self.states, 1)]
        variable, joint = plain(self.variable), joints[0]
        about = f"The probability of the evidence, whatever {variable} is"
        evidence = self.problem.step("evidence", self.symbol(self.given), total(joints), about)
        if not self.problem.values["evidence"]:
            raise UnsuitableNumbers(f"The evidence {_stated(self.given)} is impossible.", "given")
        prior = Number(self.marginals[self.variable][self.state])
        mistakes = [
            Mistake(
                "not_normalised",
                joint,
                f"This is ${self.symbol({**self.query, **self.given})}$, which still includes the "
                "chance of the evidence. That has happened, so the result needs normalising.",
            ),
            Mistake(
                "evidence_ignored",
                prior,
                f"This is ${self.symbol(self.query)}$, from before anything was observed. Bring in "
                f"{_in_words(self.given)}.",
            ),
            Mistake(
                "inverse",
                joint / prior,
                f"This is ${self.symbol(self.given, self.query)}$. The question asks the reverse.",
            ),
            Mistake(
                "other_state",
                joints[1] / evidence,
                f"This is the posterior of {_in_words({self.variable: self.states[1]})}. The "
                f"question asks about {_in_words(self.query)}.",
            ),
        ]
        symbol = self.symbol(self.query, self.given)
        self.problem.step("posterior", symbol, joint / evidence, "Normalise", mistakes, final=True)

    def _add_joint(self, step_id: str, state: str) -> Formula:
        """P(query variable's state, evidence), after a step for each of its products if few."""
        known = {self.variable: state, **self.given}
        worlds = [known | hidden for hidden in self.network.assignments(self.hidden)]
        products = [self._product(world) for world in worlds]
        hidden = listing(map(plain, self.hidden)) if self.hidden else ""
        if len(worlds) == 1:
            [(formula, mistakes)] = products
            about = "Multiply one entry from each table that matters"
        elif self.terms > MOST_TERM_BLANKS:
            formula, mistakes = total(right for right, _ in products), _summed(products)
            about = f"Sum the products over {hidden}"
        else:
            terms = [self._add_term(w, *p) for w, p in zip(worlds, products, strict=True)]
            message = (
                f"This is one product alone, which fixes {hidden} at a single value. What was "
                "not observed must be summed over."
            )
            formula, mistakes = total(terms), [Mistake("hidden_fixed", t, message) for t in terms]
            about = f"Sum out {hidden}"
        final = not self.given
        return self.problem.step(step_id, self.symbol(known), formula, about, mistakes, final=final)

    def _add_term(self, world: Assignment, formula: Formula, mistakes: list[Mistake]) -> Formula:
        number = sum(step_id.startswith("term") for step_id in self.problem.steps) + 1
        about = "Multiply one entry from each table that matters" if number == 1 else ""
        symbol = self.symbol({name: world[name] for name in self.names})
        return self.problem.step(f"term_{number}", symbol, formula, about, mistakes)

    def _product(self, world: dict[str, str]) -> tuple[Formula, list[Mistake]]:
        """The probability of one full assignment, and the wrong ways to compute it."""
        entry = self.tables.entry
        factors = {name: entry(name, world) for name in self.names}
        mistakes = []

        def add(mistake: str, name: str, factor: Formula | None, message: str) -> None:
            changed = factors.copy()
            if factor is None:
                del changed[name]
            else:
                changed[name] = factor
            mistakes.append(Mistake(mistake, product(changed.values()), message))

        # Observed variables come last: a slip in their factors may cancel out of the answer.
        for name in [self.variable, *self.hidden, *self.given]:
            node, table = self.network.nodes[name], plain(name)
            if name not in self.given and len(self.names) > 1:
                mistake = "prior_dropped" if name == self.variable else "hidden_factor_dropped"
                message = (
                    f"This leaves out the factor for {table}, which has a table like the rest."
                )
                add(mistake, name, None, message)
            if len(node.states) == 2 and world[name] == node.states[1]:
                first, second = map(plain, node.states)
                message = (
                    f"This uses the entry for {table} = {first}, where the product has "
                    f"{table} = {second}. The table shows only the first of the two."
                )
                add(
                    "complement_forgotten",
                    name,
                    entry(name, world | {name: node.states[0]}),
                    message,
                )
            for parent in node.parents:
                other = next(s for s in self.network.nodes[parent].states if s != world[parent])
                message = (
                    f"This reads the table for {table} in the wrong row: "
                    f"here {plain(parent)} is {plain(world[parent])}, not {plain(other)}."
                )
                add("wrong_row", name, entry(name, world | {parent: other}), message)
            if swapped := self._parents_swapped(name, world):
                message = (
                    f"This reads the table for {table} with {listing(map(plain, swapped))} the "
                    "wrong way round. Check the order of its columns."
                )
                add("parents_swapped", name, entry(name, world | swapped), message)
            if name == self.orphan and node.parents:
                message = (
                    f"This uses the overall probability ${self.symbol({name: world[name]})}$. In a "
                    f"product, {table} must be conditioned on {listing(map(plain, node.parents))}."
                )
                add(
                    "marginal_for_conditional",
                    name,
                    Number(self.marginals[name][world[name]]),
                    message,
                )
        return product(factors.values()), mistakes

    def _parents_swapped(self, name: str, world: Assignment) -> dict[str, str]:
        """The states that the first two parents seem to have if their columns are confused."""
        parents = [self.network.nodes[parent] for parent in self.network.nodes[name].parents[:2]]
        if len(parents) < 2 or len(parents[0].states) != len(parents[1].states):
            return {}
        one, two = parents
        i, j = one.states.index(world[one.name]), two.states.index(world[two.name])
        return {one.name: one.states[j], two.name: two.states[i]} if i != j else {}


def _summed(products: list[tuple[Formula, list[Mistake]]]) -> list[Mistake]:
    """Each mistake, made throughout a sum of products."""
    firsts = [{m.name: m for m in reversed(mistakes)} for _, mistakes in products]
    examples = {name: mistake for first in reversed(firsts) for name, mistake in first.items()}
    return [
        Mistake(
            name,
            total(
                first[name].formula if name in first else right
                for first, (right, _) in zip(firsts, products, strict=True)
            ),
            example.message,
        )
        for name, example in examples.items()
    ]
