import math

from engine.errors import UnsuitableNumbers
from engine.formulas.tree import Formula, Number, product, total
from engine.graphs import d_connected, with_ancestors
from engine.inference import posterior
from engine.networks import Assignment
from engine.problems.fallible import Fallible, fallible_sum
from engine.problems.notation import in_words, listing, plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake
from engine.scenes.network_kinds import QueryKind
from engine.scenes.networks import NetworkTables
from engine.scenes.posteriors import add_posterior, query_state_first
from engine.templates.dice import Dice
from engine.templates.placeholders import Names

MOST_TERMS = 512
MOST_TERM_BLANKS = 16
_ONE_FROM_EACH = "Multiply one entry from each table that matters"


class Enumeration(QueryKind):
    """Answer a query on a Bayesian network by summing over its hidden variables."""

    usual_title = "Inference by enumeration"

    def pose(self, problem: Problem, dice: Dice) -> Names:
        tables, query, given = self.settle_query(problem, dice)
        wanted = tables.notation.probability(query, given)
        problem.question = (
            f"{self.observation}Find the probability that {in_words(query)}: ${wanted}$."
        )
        _Working(problem, tables, query, given).add_steps()
        return self.query_names


class _Working:
    """The steps as a person takes them: each product, the sums, and then normalising.

    A variable that is no ancestor of the query or evidence sums to 1, and is left out.
    """

    def __init__(
        self, problem: Problem, tables: NetworkTables, query: Assignment, given: Assignment
    ) -> None:
        self.problem, self.tables, self.query, self.given = problem, tables, query, given
        self.network, self.symbol = tables.network, tables.notation.probability
        [self.variable] = query
        involved = with_ancestors(self.network.graph, [*query, *given])
        self.names = [name for name in self.network.nodes if name in involved]
        self.hidden = [name for name in self.names if name not in query and name not in given]
        self.states = query_state_first(self.network, query)[: None if given else 1]
        sizes = (len(self.network[name].states) for name in self.hidden)
        self.terms = len(self.states) * math.prod(sizes)
        if self.terms > MOST_TERMS:
            message = f"This needs {self.terms:,} products, and a problem can have {MOST_TERMS}."
            raise UnsuitableNumbers(message, "query")
        self.orphan = self._pick_orphan()
        self.marginal = posterior(self.network, self.orphan, {}) if self.orphan else {}

    def _pick_orphan(self) -> str | None:
        """The variable whose marginal may be mistaken for its table.

        It should have an unobserved parent, or the slip may cancel, and leave some evidence
        connected, or the slip equals ignoring it all. If there is none, the slip is left out.
        """
        graph = self.network.graph
        for name in reversed(self.names):
            cut = {**graph, name: ()}
            is_free = not self.given.keys() >= set(graph[name])
            if is_free and (
                not self.given or d_connected(cut, self.variable, self.given) & self.given.keys()
            ):
                return name
        return None

    def add_steps(self) -> None:
        if not self.given:
            self._add_joint("posterior", self.states[0])
            return
        joints = [self._add_joint(f"joint_{n}", state) for n, state in enumerate(self.states, 1)]
        add_posterior(self.problem, self.tables, self.query, self.given, joints)

    def _add_joint(self, step_id: str, state: str) -> Formula:
        """P(query variable's state, evidence), after a step for each of its products if few."""
        known = {self.variable: state, **self.given}
        worlds = [known | hidden for hidden in self.network.assignments(self.hidden)]
        products = [self._product(world) for world in worlds]
        hidden = listing(map(plain, self.hidden)) if self.hidden else ""
        if len(worlds) == 1:
            [joint], about = products, _ONE_FROM_EACH
        elif self.terms > MOST_TERM_BLANKS:
            joint, about = fallible_sum(products), f"Sum the products over {hidden}"
        else:
            terms = [self._add_term(*pair) for pair in zip(worlds, products, strict=True)]
            message = (
                f"This is one product alone, which fixes {hidden} at a single value. What was "
                "not observed must be summed over."
            )
            joint = Fallible(total(terms), [Mistake("hidden_fixed", t, message) for t in terms])
            about = f"Sum out {hidden}"
        return self.problem.step(
            step_id, self.symbol(known), joint.formula, about, joint.mistakes, final=not self.given
        )

    def _add_term(self, world: Assignment, term: Fallible) -> Formula:
        number = sum(step_id.startswith("term") for step_id in self.problem.steps) + 1
        about = _ONE_FROM_EACH if number == 1 else ""
        symbol = self.symbol({name: world[name] for name in self.names})
        return self.problem.step(f"term_{number}", symbol, term.formula, about, term.mistakes)

    def _product(self, world: Assignment) -> Fallible:
        """The probability of one full assignment, and the wrong ways to compute it."""
        dropped = dict.fromkeys(self.hidden, "hidden_factor_dropped")
        # Observed variables come last: a slip in their factors may cancel out of the answer.
        order = [self.variable, *self.hidden, *self.given]
        found = self.tables.product(order, world, dropped | {self.variable: "prior_dropped"})
        entries = {name: self.tables.entry(name, world) for name in self.names}
        found.formula = product(entries.values())
        if name := self.orphan:
            parents, state = self.network.graph[name], world[name]
            wrong = product((entries | {name: Number(self.marginal[state])}).values())
            message = (
                f"This uses the overall probability ${self.symbol({name: state})}$. In a product, "
                f"{plain(name)} must be conditioned on {listing(map(plain, parents))}."
            )
            found.mistakes.append(Mistake("marginal_for_conditional", wrong, message))
        return found
