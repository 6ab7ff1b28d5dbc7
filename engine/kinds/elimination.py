import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from engine.errors import InputError, UnsuitableNumbers
from engine.formulas.tree import Formula, Number, product, total
from engine.graphs import with_ancestors
from engine.networks import Assignment, Structure
from engine.problems.fallible import Fallible, fallible_product, fallible_sum
from engine.problems.notation import listing, plain, probability, word
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, NumberType, SelectionStep, WrongPicks
from engine.rationals import Q
from engine.scenes.network_kinds import QueryKind
from engine.scenes.networks import NetworkTables, diagram, variable_picks
from engine.scenes.posteriors import add_posterior, query_state_first
from engine.templates.dice import Dice
from engine.templates.fields import Labels, Whole
from engine.templates.placeholders import Names

MOST_ENTRY_BLANKS = 32
_LARGEST_FACTOR = 100_000
# A drawn problem's new factors have this many entries for each hidden variable, on average.
_USUAL_ENTRIES = 3
_MOST_STATES_DRAWN = 5
_MADE = "\0"  # Starts the name of a new factor, as it can start no variable's.


@dataclass(frozen=True)
class _Factor:
    """`mentions` is its variables, with the observed ones of any table that went into it."""

    name: str
    variables: tuple[str, ...]
    mentions: frozenset[str]

    @property
    def is_made(self) -> bool:
        return self.name.startswith(_MADE)

    def __str__(self) -> str:
        return "a factor that you made" if self.is_made else f"the table of {plain(self.name)}"


@dataclass(frozen=True)
class _Round:
    """`bystanders` are the other factors that could be multiplied into the new one."""

    hidden: str
    joined: list[_Factor]
    made: _Factor
    bystanders: list[_Factor]


class Elimination(QueryKind):
    """Eliminate variables in a stated order, giving each factor's variables, size and entries.

    order: The hidden variables, in the order of their elimination.
    entries: Whether to ask for the factors' numbers, besides their variables and sizes.
    """

    usual_title = "Variable elimination"

    hidden: Annotated[Whole, Field(ge=1, le=5)] = 2
    observed: Annotated[Whole, Field(ge=1, le=4)] = 1
    order: Labels | None = None
    entries: bool = True

    def pose(self, problem: Problem, dice: Dice) -> Names:
        is_from_story = self.is_from_story
        structure, variable, observed = self.settle_question(problem, dice, spare_nodes=1)
        if is_from_story and not self.entries:
            structure = self.grade_states(_MOST_STATES_DRAWN, dice)
        query, given = self.settle_states(structure, variable, observed, dice)
        involved = with_ancestors(structure.graph, [*query, *given])
        tables = [name for name in structure.nodes if name in involved]
        self.order = self._settle_order([n for n in tables if n not in {**query, **given}], dice)
        rounds, left = _plan(structure, tables, given, self.order)
        in_turn = listing([f"**{plain(name)}**" for name in self.order], "and then")
        advice = " Leave out what is no ancestor of the query or the evidence."
        advice *= len(tables) < len(structure.nodes)

        picture = diagram(structure.graph, query, given)
        if not self.entries:
            self.show_sizes(problem, structure, picture)
            wanted = probability(word(variable), ", ".join(map(word, given)))
            problem.question = f"To find ${wanted}$, you eliminate {in_turn}.{advice}"
            for number, one in enumerate(rounds, 1):
                _add_shape(problem, structure, one, number, final=True)
            return self.query_names
        blanks = sum(2 ** len(one.made.variables) for one in rounds)
        if is_from_story and blanks != 2 * (_USUAL_ENTRIES * len(rounds) // 2):
            raise UnsuitableNumbers("This order makes more or less work than usual.", "order")
        problem.figures.append(picture)
        working = _Entries(problem, self.show_tables(problem, dice), given)
        wanted = working.tables.notation.probability(query, given)
        problem.question = f"{self.observation}To find ${wanted}$, eliminate {in_turn}.{advice}"
        for number, one in enumerate(rounds, 1):
            _add_shape(problem, structure, one, number, final=False)
            working.add_factor(one, number)
        working.finish(query, left)
        return self.query_names

    def _settle_order(self, hidden: list[str], dice: Dice) -> list[str]:
        if not hidden:
            raise UnsuitableNumbers("This query has no hidden variable to eliminate.", "query")
        if self.order and set(self.order) != set(hidden):
            raise InputError(f"The order must list {listing(hidden)}, and no others.", "order")
        return self.order or (dice.sample(hidden, len(hidden)) if hidden[1:] else hidden)


def _plan(
    structure: Structure, tables: Sequence[str], given: Assignment, order: Sequence[str]
) -> tuple[list[_Round], list[_Factor]]:
    """Each elimination in turn, and the factors that are left at the end."""

    def factor(name: str, mentions: set[str]) -> _Factor:
        free = tuple(v for v in structure.nodes if v in mentions and v not in given)
        return _Factor(name, free, frozenset(mentions))

    factors = [factor(name, {name, *structure.graph[name]}) for name in tables]
    rounds = []
    for hidden in order:
        joined = [f for f in factors if hidden in f.variables]
        made = factor(_MADE + hidden, set().union(*(f.mentions for f in joined)) - {hidden})
        if math.prod(len(structure[name].states) for name in made.variables) > _LARGEST_FACTOR:
            raise UnsuitableNumbers(f"Eliminating {hidden} makes too large a factor.", "order")
        others = [f for f in factors if f not in joined]
        bystanders = [f for f in others if f.variables and {*f.variables} <= {*made.variables}]
        factors = [*others, made]
        rounds.append(_Round(hidden, joined, made, bystanders))
    return rounds, factors


def _add_shape(
    problem: Problem, structure: Structure, one: _Round, number: int, *, final: bool
) -> None:
    """The variables of the join, and how many entries it has."""
    hidden, right = plain(one.hidden), {one.hidden, *one.made.variables}
    step = SelectionStep(
        id=f"join_{number}",
        label=f"Join the factors that mention {hidden}. Before it is summed out, "
        "which variables does the join have?",
        hint=f"Find every table, and every factor that you have made, with {hidden} on either "
        "side of the bar. An observed variable has only one value left, so it drops out.",
        why=f"{hidden} appears in {len(one.joined)} of the factors.",
        final=final,
        picks=variable_picks(structure.nodes),
        right=right,
        wrong=[
            WrongPicks(
                "evidence_kept",
                {one.hidden, *one.made.mentions},
                "This keeps an observed variable. Its value is fixed, so the factor does not "
                "range over it.",
            ),
            WrongPicks(
                "summed_out_already",
                one.made.variables,
                f"This is what is left once {hidden} is summed out. The join still has it.",
            ),
            *(
                WrongPicks(
                    "factor_not_joined",
                    {name for f in one.joined if f is not left_out for name in f.variables},
                    f"This leaves out one of the factors that mention {hidden}. Look at the "
                    "tables of its children, and at any factor that you have made.",
                )
                for left_out in reversed(one.joined)
            ),
        ],
    )
    problem.add(step)

    def sizes(names: Sequence[str]) -> list[Formula]:
        return [Number(Q(len(structure[name].states))) for name in names]

    size = step.feeding(lambda names: product(sizes(names)), "Multiply their numbers of states.")
    slips = [
        Mistake(
            "sizes_added",
            total(sizes(list(right))),
            "This adds the numbers of states. The factor has an entry for each combination.",
        ),
        Mistake(
            "all_binary",
            Number(Q(2 ** len(right))),
            "This gives every variable two states. Count the states of each.",
        ),
    ]
    problem.step(
        f"size_{number}",
        rf"\text{{size}}_{{{number}}}",
        size,
        f"How many entries that join has, before {hidden} is summed out",
        [slip for slip in slips if slip.formula.evaluate({}) != size.evaluate(problem.values)],
        type=NumberType.COUNT,
        final=True,
    )


def _without_a_factor(one: _Round, columns: list[list[Fallible]]) -> Iterator[Mistake]:
    for place, factor in enumerate(one.joined):
        rows = zip(*columns[:place], *columns[place + 1 :], strict=True)
        formula = total(product(entry.formula for entry in row) for row in rows)
        message = f"This leaves out {factor}, which mentions {plain(one.hidden)} too."
        yield Mistake("factor_not_joined", formula, message)


class _Entries:
    def __init__(self, problem: Problem, tables: NetworkTables, given: Assignment) -> None:
        self.problem, self.tables, self.given = problem, tables, given
        self.network = tables.network
        self.made: dict[str, Callable[[Assignment], Formula]] = {}

    def add_factor(self, one: _Round, number: int) -> None:
        variables, hidden = one.made.variables, plain(one.hidden)
        outcomes = self.network.assignments(variables)
        if len(self.problem.steps) + len(outcomes) > MOST_ENTRY_BLANKS:
            message = "These factors have too many entries to ask for. Set `entries: false`."
            raise UnsuitableNumbers(message, "order")
        entries = {}
        for place, outcome in enumerate(outcomes, 1):
            worlds = [outcome | rest for rest in self.network.assignments([one.hidden])]
            columns = [[self._entry(factor, world) for world in worlds] for factor in one.joined]
            terms = [fallible_product(row) for row in zip(*columns, strict=True)]
            summed = fallible_sum(terms)
            message = f"This is a single product. Add one for each state of {hidden}."
            summed.mistakes += [Mistake("hidden_fixed", term.formula, message) for term in terms]
            if len(columns) > 1:
                apart = product(total(entry.formula for entry in column) for column in columns)
                message = (
                    f"This sums {hidden} out of each factor and then multiplies. Multiply first, "
                    f"so that the factors in each product agree on {hidden}."
                )
                summed.mistakes.append(Mistake("summed_before_joining", apart, message))
                summed.mistakes += _without_a_factor(one, columns)
            for factor in one.bystanders:
                message = f"This also multiplies in {factor}, which does not mention {hidden}."
                too_many = summed.formula * self._entry(factor, outcome).formula
                summed.mistakes.append(Mistake("joined_too_early", too_many, message))
            entries[*outcome.values()] = self.problem.step(
                f"f{number}_{place}",
                f"f_{number}({self.tables.notation.event(outcome)})",
                summed.formula,
                f"Sum {hidden} out of the join" if place == 1 else "",
                summed.mistakes,
                type=NumberType.NUMBER,
            )
        self.made[one.made.name] = lambda world: entries[*(world[name] for name in variables)]

    def finish(self, query: Assignment, left: Sequence[_Factor]) -> None:
        [variable] = query
        joints = []
        for number, state in enumerate(query_state_first(self.network, query), 1):
            joint = fallible_product([self._entry(factor, {variable: state}) for factor in left])
            symbol = self.tables.notation.probability({variable: state, **self.given})
            about = "Multiply the factors that are left" if number == 1 else ""
            step_id = f"joint_{number}" if self.given else "posterior"
            joints.append(
                self.problem.step(step_id, symbol, joint.formula, about, final=not self.given)
            )
            if not self.given:
                return
        add_posterior(self.problem, self.tables, query, self.given, joints)

    def _entry(self, factor: _Factor, outcome: Assignment) -> Fallible:
        world = {**outcome, **self.given}
        if factor.is_made:
            return Fallible(self.made[factor.name](world), [])
        slips = self.tables.misreadings(factor.name, world)
        forgotten = [mistake for mistake in slips if mistake.name == "complement_forgotten"]
        return Fallible(self.tables.entry(factor.name, world), forgotten)
