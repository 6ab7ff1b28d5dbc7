"""A joint table: as a template describes it, and as the givens of a problem."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Annotated

from pydantic import BeforeValidator, Field

from engine.errors import InputError, unknown
from engine.formulas.tree import Formula
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import Notation, plain
from engine.problems.problem import Problem
from engine.scenes.table_stories import TableStory
from engine.templates.dice import Dice
from engine.templates.fields import (
    IF_MAPPING,
    IF_SCALAR,
    Label,
    Labels,
    Part,
    Probability,
    Whole,
    amounts,
    as_distribution,
    by_shape,
)

MOST_CELLS = 256
# Each has 12 or 16 cells, so that variants are about as much work as each other.
_SHAPES: dict[int, list[tuple[int, ...]]] = {
    2: [(3, 4), (4, 3), (4, 4)],
    3: [(2, 2, 3), (2, 3, 2), (3, 2, 2), (2, 2, 4), (4, 2, 2)],
}

Variables = dict[str, list[str]]


def _flattened(values: object) -> object:
    if isinstance(values, list) and all(isinstance(row, list) for row in values):
        return [value for row in values for value in row]
    return values


class TableSpec(Part):
    variables: (
        Annotated[
            Annotated[Whole, Field(ge=2, le=3), IF_SCALAR]
            | Annotated[
                dict[Label, Annotated[Labels, Field(min_length=2)]], Field(min_length=2), IF_MAPPING
            ],
            by_shape("how many variables to draw, or {name: [states]}"),
        ]
        | None
    ) = None
    values: Annotated[list[Probability], BeforeValidator(_flattened)] | None = None

    @property
    def names_its_variables(self) -> bool:
        return isinstance(self.variables, dict)

    def settle_variables(self, story: TableStory, dice: Dice) -> Variables:
        if not isinstance(self.variables, dict):
            if self.values:
                raise InputError("A table with `values` must name its `variables`.", "table")
            shape = dice.pick(_SHAPES[self.variables or dice.between(2, 3)])
            names = dice.sample(list(story.variables), len(shape))
            self.variables = {
                name: list(story.variables[name][:size])
                for name, size in zip(names, shape, strict=True)
            }
        return self.variables


class JointTable:
    """Shows the table in the problem, and makes each cell one of its givens."""

    def __init__(
        self, problem: Problem, spec: TableSpec, variables: Variables, dice: Dice, units: int = 100
    ) -> None:
        """Values that the template leaves out are drawn, as whole numbers of 1/units."""
        self.variables = variables
        self.notation = Notation(variables)
        size = math.prod(map(len, variables.values()))
        if size > MOST_CELLS:
            raise InputError(f"A table can have {MOST_CELLS} cells, not {size}.", "table")
        if spec.values is None:
            spec.values = amounts(dice.distribution(size, units if units >= 4 * size else 1000))
        if len(spec.values) != size:
            message = f"These variables need {size} values, not {len(spec.values)}."
            raise InputError(message, "table", "values")
        as_distribution(spec.values, "table", "values")

        self._cells = []
        entries: list[Entry] = []
        for outcome, amount in zip(self.outcomes(list(variables)), spec.values, strict=True):
            symbol = self.notation.probability(outcome)
            *row, column = outcome.values()
            where = f"in row “{plain(', '.join(row))}”, column “{plain(column)}”"
            cell = problem.given(f"cell_{len(entries) + 1}", amount.value, symbol, where)
            self._cells.append((outcome.items(), cell))
            entries.append(Entry(str(amount), cell.name))
        problem.figures.append(self._figure(entries))

    def outcomes(self, names: Sequence[str]) -> list[dict[str, str]]:
        """Every combination of the variables' states, last variable fastest."""
        combinations = product(*(self.variables[name] for name in names))
        return [dict(zip(names, states, strict=True)) for states in combinations]

    def cells(self, event: Mapping[str, str]) -> list[Formula]:
        """The cells that agree with the event."""
        wanted = event.items()
        return [cell for outcome, cell in self._cells if wanted <= outcome]

    def _figure(self, entries: list[Entry]) -> Table:
        *down, across = self.variables
        width = len(self.variables[across])
        rows = [
            Row([plain(state) for state in outcome.values()], entries[i * width : (i + 1) * width])
            for i, outcome in enumerate(self.outcomes(down))
        ]
        return Table(
            caption=f"Joint probabilities, with {plain(across)} across the top",
            corner=[plain(name) for name in down],
            columns=[plain(state) for state in self.variables[across]],
            rows=rows,
        )


def check_variables(names: Sequence[str], variables: Variables, key: str) -> None:
    for name in names:
        if name not in variables:
            raise InputError(unknown("variable", name, variables), key)
