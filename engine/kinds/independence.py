from itertools import product as combinations
from typing import Annotated

from pydantic import Field

from engine.errors import InputError, UnsuitableNumbers
from engine.formulas.tree import Formula, Values, compare, product
from engine.problems.notation import listing, plain, probability
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, Option
from engine.rationals import ZERO, Q
from engine.scenes.table_kinds import TableKind, Variables
from engine.scenes.tables import Event, JointTable
from engine.templates.dice import Dice
from engine.templates.fields import Label, Labels, amounts
from engine.templates.placeholders import Names

MOST_CONDITIONS = 4


class Independence(TableKind):
    """Test whether two variables of a table are independent, plainly or given a third.

    between: The two variables to test.
    given: A third variable to condition on.
    conditional: Whether a drawn problem has such a third variable.
    """

    usual_title = "Are they independent?"

    between: Annotated[Labels, Field(min_length=2, max_length=2)] | None = None
    given: Label | None = None
    conditional: bool = False

    def pose(self, problem: Problem, dice: Dice) -> Names:
        wanted = self.table.variables if self.table else None
        count = wanted if isinstance(wanted, int) else 2 + self.conditional
        spec, variables = self.settle_variables(
            problem,
            dice,
            {count: [(2,) * count]},
            between=self.between or (),
            given=[self.given] if self.given else (),
        )
        others = [name for name in variables if name not in (self.between or ())]
        if (
            not self.given
            and others
            and len(variables) > 2
            and (self.conditional or not self.between)
        ):
            self.given = others[0]
        self.between = self.between or [name for name in variables if name != self.given][-2:]
        if self.given in self.between or len(self.between) < 2:
            raise InputError("The given variable must be a third one.", "given")
        if self.given and len(variables[self.given]) > MOST_CONDITIONS:
            raise InputError(f"The given variable can have {MOST_CONDITIONS} states.", "given")
        if spec.values is None:
            spec.values = amounts(_draw_values(variables, self.between, self.given, dice))
        table = JointTable(problem, spec, variables, dice)

        pair = listing(f"**{plain(name)}**" for name in self.between)
        knowing = f" given **{plain(self.given)}**" if self.given else ""
        problem.question = f"Are {pair} independent{knowing}?"
        problem.question += f" Test every state of {plain(self.given)}." if self.given else ""
        contexts = [table.having(c) for c in table.outcomes([self.given] if self.given else [])]
        if not all(context.total.evaluate(problem.values) for context in contexts):
            raise UnsuitableNumbers("One state of the given variable never occurs.", "given")
        pairs = list(
            combinations(*([*map(table.having, table.outcomes([n]))] for n in self.between))
        )
        # Any one pair of states settles a two-by-two table. In a larger one, take one that fails.
        one, other = next(
            (p for p in pairs if not all(_holds(p[0], p[1], c, problem.values) for c in contexts)),
            pairs[0],
        )
        if len(pairs) > 4:
            problem.question += " Test these states, and then the others in the same way."
        tests = [_add_test(problem, one, other, context) for context in contexts]
        holds = product(compare(left, "=", right) for left, right in tests)
        options = [
            Option(
                "Yes, they are independent.",
                mistake="near_enough",
                message="The product must equal the joint exactly, in every case.",
                when=holds,
            ),
            Option(
                "No, they are dependent.",
                mistake="unequal_cells_as_dependence",
                message="Unequal cells are no proof. Compare each product with its joint.",
                when=1 - holds,
            ),
        ]
        hint = "Independence means that the joint probability is the product of the two."
        problem.conclude("independent", "What follows?", options, list(problem.steps), hint)
        return {"between": listing(self.between)}


def _holds(one: Event, other: Event, context: Event, values: Values) -> bool:
    left = (one & other & context).total * context.total
    return left.evaluate(values) == ((one & context).total * (other & context).total).evaluate(
        values
    )


def _draw_values(variables: Variables, pair: list[str], given: str | None, dice: Dice) -> list[Q]:
    """A product of distributions. For half of all seeds, some weight then moves round a square."""
    units = 10 if given else 100
    contexts = variables[given] if given else [""]

    def distribution(name: str) -> dict[str, Q]:
        states = variables[name]
        fine = units if len(states) <= 3 else 100
        return dict(zip(states, dice.distribution(len(states), fine, fine // 10), strict=True))

    rest = {name: distribution(name) for name in variables if name not in pair}
    joint = {}
    for context in contexts:
        rows, columns = map(distribution, pair)
        joint[context] = {(a, b): rows[a] * columns[b] for a in rows for b in columns}
    if dice.pick_once([True, False]):
        cells, (a, b) = joint[dice.pick(contexts)], (variables[name] for name in pair)
        shift = Q(dice.pick([-4, -3, -2, 2, 3, 4]), 100)
        for i, j in combinations((0, 1), (0, 1)):
            cells[a[i], b[j]] += shift if i == j else -shift
        if min(cells.values()) <= ZERO:
            raise UnsuitableNumbers("A cell would not be positive.", "table")
    values = []
    for states in combinations(*variables.values()):
        world = dict(zip(variables, states, strict=True))
        value = joint[world[given] if given else ""][world[pair[0]], world[pair[1]]]
        for name, chances in rest.items():
            value *= chances[world[name]]
        values.append(value)
    return values


def _add_test(
    problem: Problem, one: Event, other: Event, context: Event
) -> tuple[Formula, Formula]:
    """The joint probability of two events in a context, and the product of theirs."""
    number = len(problem.steps) // 4 + 1

    def add(name: str, event: Event, *more: Mistake, final: bool = False) -> Formula:
        part = event & context
        formula, mistakes = part.total, event.missing_a_cell()
        if context.tex:
            message = (
                f"This is a share of the whole table. Only the cells with {context.words} count."
            )
            formula, mistakes = (
                formula / context.total,
                [Mistake("not_conditioned", formula, message)],
            )
        symbol = probability(event.tex, context.tex)
        step_id = f"{name}_{number}"
        return problem.step(step_id, symbol, formula, mistakes=[*mistakes, *more], final=final)

    first, second = add("first", one), add("second", other)
    symbol = rf"{probability(one.tex, context.tex)} \, {probability(other.tex, context.tex)}"
    about = "What the joint would be, if they were independent"
    message = "This averages the two. The chances of independent events multiply."
    mistakes = [Mistake("averaged", (first + second) / 2, message)]
    both = problem.step(f"product_{number}", symbol, first * second, about, mistakes, final=True)
    message = "This is the product again, which assumes what is to be tested. Read the table."
    assumed = [Mistake("independence_assumed", both, message)]
    assumed *= not _holds(one, other, context, problem.values)
    return add("joint", one & other, *assumed, final=True), both
