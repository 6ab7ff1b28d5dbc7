from itertools import product
from typing import Annotated

from pydantic import Field

from engine.errors import InputError, UnsuitableNumbers, unknown
from engine.formulas.tree import Formula, Number
from engine.problems.notation import listing
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, Mixup, NumberType
from engine.rationals import ONE, Q
from engine.scenes.table_kinds import CountedTableSpec, TableKind
from engine.scenes.tables import Event, JointTable
from engine.templates.dice import Dice
from engine.templates.fields import OR_ONE, Amount, Label, Labels, NotNegative, OneOrMore
from engine.templates.placeholders import Names

_SHAPES = {2: [(3, 3), (3, 4), (2, 4), (2, 3)]}
_ONE_FOR_K = "This adds 1 to each count. Look again at the value of $k$."


class EstimateTable(TableKind):
    """Estimate a row of a conditional table from counts, without smoothing and with it.

    table: The counts. The last variable is the child.
    row: The parents' states.
    ask: The child's states to estimate.
    smoothing: The number added to every count.
    """

    usual_title = "Learning a table from counts"

    table: CountedTableSpec | None = None
    row: Annotated[list[Label], OneOrMore, OR_ONE] | None = None
    ask: Annotated[Labels, Field(min_length=1)] | None = None
    smoothing: NotNegative | None = None

    def pose(self, problem: Problem, dice: Dice) -> Names:
        spec = self.table = self.table or CountedTableSpec()
        if spec.values:
            raise InputError("This kind needs `counts`, not `values`.", "table", "values")
        if (self.row or self.ask) and not isinstance(spec.variables, dict):
            raise InputError("This needs a `table` that names its `variables`.", "table")
        _, variables = self.settle_variables(problem, dice, _SHAPES, counted=True)
        *parents, child = variables
        self.row = self.row or [dice.pick(variables[parent]) for parent in parents]
        if len(self.row) != len(parents):
            raise InputError(f"A row needs {len(parents)} states.", "row")
        self.ask = self.ask or dice.sample(variables[child], 2)
        self.smoothing = self.smoothing or Amount(Q(dice.between(1, 3)))
        for key, pairs in (
            ("row", zip(parents, self.row, strict=True)),
            ("ask", ((child, s) for s in self.ask)),
        ):
            for name, state in (pair for pair in pairs if pair[1] not in variables[pair[0]]):
                raise InputError(unknown(f"state of {name} called", state, variables[name]), key)
        if not spec.counts:
            # The last state asked about was never seen in this row, which is why we smooth.
            unseen = (*self.row, self.ask[-1]) if self.ask[1:] and self.smoothing.value else ()
            spec.counts = [
                Amount(Q(0 if states == unseen else dice.between(2, 60)))
                for states in product(*variables.values())
            ]
        table = JointTable(problem, spec, variables, dice)
        row = table.having(dict(zip(parents, self.row, strict=True)))
        if not row.total.evaluate(problem.values):
            raise UnsuitableNumbers("This row has no cases.", "row")
        problem.mixups += table.mixups({n: [s] for n, s in zip(parents, self.row, strict=True)})
        problem.mixups += table.mixups({child: self.ask})
        events = [table.having({child: state}) for state in self.ask]
        asked = listing(event.words for event in events)
        smooths = bool(self.smoothing.value)
        problem.question = f"Given {row.words}, estimate the chances of {asked}" + (
            f", first from the counts alone, and then with Laplace smoothing: add "
            f"$k = {self.smoothing}$ to every count."
            if smooths
            else ", from the counts."
        )

        about = f"Cases with {row.words}"
        message = f"This counts all the cases. Only those with {row.words} bear on this row."
        reverse = f"This counts the cases with {events[0].words}. Count those with what is *given*."
        slips = [
            Mistake("divided_by_all", table.having({}).total, message),
            Mistake("condition_reversed", events[0].total, reverse),
        ]
        cases = problem.step(
            "cases", f"N({row.tex})", row.total, about, slips, type=NumberType.COUNT
        )
        for number, event in enumerate(events[:1] if smooths else events, 1):
            _add_plain(problem, table, f"plain_{number}", event, row, cases)
        if smooths:
            k = problem.given("k", self.smoothing.value, "k", "the number added to every count")
            problem.mixups.append(Mixup({"k": Number(ONE)}, _ONE_FOR_K))
            _add_smoothed(problem, table, events, row, cases, k)
        return {"smoothing": self.smoothing}


def _add_plain(
    problem: Problem, table: JointTable, step_id: str, event: Event, row: Event, cases: Formula
) -> None:
    count = (event & row).total
    mistakes = [
        Mistake(
            "divided_by_all",
            count / table.having({}).total,
            f"This is a share of all the cases. Only those with {row.words} bear on this row.",
        ),
        Mistake(
            "condition_reversed",
            count / event.total,
            f"This divides by the cases with {event.words}. Divide by what is *given*.",
        ),
    ]
    symbol = rf"\widehat{{P}}({event.tex} \mid {row.tex})"
    problem.step(step_id, symbol, count / cases, "From the counts alone", mistakes, final=True)


def _add_smoothed(
    problem: Problem, table: JointTable, events: list[Event], row: Event, cases: Formula, k: Formula
) -> None:
    states = len(row.cells)
    once = f"Each of the row's {states} counts gains $k$, and the estimates must still sum to 1."

    def one_for_k(formula: Formula) -> list[Mistake]:
        return [Mistake("one_for_k", formula, _ONE_FOR_K)] * (problem.values["k"] != 1)

    whole = problem.step(
        "smoothed_cases",
        f"N_k({row.tex})",
        cases + states * k,
        "The row's total, once it is smoothed",
        [
            Mistake("total_not_smoothed", cases, f"This is the row's total as it was. {once}"),
            Mistake("added_once", cases + k, f"This adds $k$ to the total only once. {once}"),
            *one_for_k(cases + states),
            Mistake(
                "added_for_every_cell",
                cases + len(table.cells) * k,
                "This adds $k$ for every cell of the table. Only this row is in its total.",
            ),
        ],
        type=NumberType.COUNT if problem.values["k"].denominator == 1 else NumberType.NUMBER,
    )
    for number, event in enumerate(events, 1):
        count = (event & row).total
        message = "This leaves the count itself as it was. It gains $k$ too."
        problem.step(
            f"smoothed_{number}",
            rf"\widehat{{P}}_k({event.tex} \mid {row.tex})",
            (count + k) / whole,
            mistakes=[
                Mistake("count_not_smoothed", count / whole, message),
                *one_for_k((count + 1) / whole),
            ],
            final=True,
        )
