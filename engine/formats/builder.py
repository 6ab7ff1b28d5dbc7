"""Gathers what a file declares into a network, and blames each fault on its line."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from engine.errors import InputError, quoted, unknown
from engine.networks import Network, Node
from engine.rationals import ZERO, Q, from_decimal

MOST_VARIABLES = 5000
MOST_ENTRIES = 5_000_000
# Published files hold rows such as 0.3333333 three times.
_ROUNDING_ALLOWED = Q(1, 100_000)
_NUMBER = re.compile(r"[-+]?([0-9]{1,60}\.?[0-9]{0,400}|\.[0-9]{1,400})([eE][-+]?[0-9]{1,3})?")

type Row = tuple[Q, ...]


@dataclass(frozen=True, slots=True)
class _Table:
    parents: tuple[str, ...]
    rows: Sequence[Row]
    line: int
    row_lines: Sequence[int]


class NetworkBuilder:
    """Takes every variable first, and then their tables."""

    def __init__(self) -> None:
        self._states: dict[str, tuple[str, ...]] = {}
        self._lines: dict[str, int] = {}
        self._tables: dict[str, _Table] = {}
        self._rows: dict[tuple[str, ...], Row] = {}
        self._entries = 0

    def add_variable(self, name: str, states: Sequence[str], line: int) -> None:
        if name in self._states:
            raise InputError(f"Two variables are called {quoted(name)}.", line=line)
        if not name or not states:
            raise InputError(f"The variable {quoted(name)} needs a name and states.", line=line)
        if len(self._states) == MOST_VARIABLES:
            raise InputError(f"This has more than {MOST_VARIABLES:,} variables.", line=line)
        self._states[name], self._lines[name] = tuple(states), line

    def states(self, name: str, line: int) -> tuple[str, ...]:
        if name not in self._states:
            raise InputError(unknown("variable", name, self._states), line=line)
        return self._states[name]

    def shape(self, name: str, parents: Sequence[str], line: int) -> tuple[int, int]:
        """How many rows and columns the variable's table must have."""
        rows = math.prod(len(self.states(parent, line)) for parent in parents)
        columns = len(self.states(name, line))
        if self._entries + rows * columns > MOST_ENTRIES:
            message = f"With {name}, the tables have more than {MOST_ENTRIES:,} entries."
            raise InputError(message, line=line)
        return rows, columns

    def row(self, numbers: Sequence[str], line: int) -> Row:
        """The exact row, rescaled if it misses 1 by no more than rounding."""
        written = tuple(numbers)
        if (row := self._rows.get(written)) is None:
            try:
                row = tuple(map(_number, written))
            except InputError as error:
                raise InputError(error.message, line=line) from None
            total = sum(row, ZERO)
            if total != 1 and abs(total - 1) <= _ROUNDING_ALLOWED:
                row = tuple([entry / total for entry in row])
            self._rows[written] = row
        return row

    def add_table(
        self,
        name: str,
        parents: Sequence[str],
        rows: Sequence[Row],
        line: int,
        row_lines: Sequence[int] = (),
    ) -> None:
        self._entries += math.prod(self.shape(name, parents, line))
        if name in self._tables:
            raise InputError(f"{name} has two tables.", line=line)
        self._tables[name] = _Table(tuple(parents), rows, line, row_lines)

    def split_rows(
        self,
        name: str,
        parents: Sequence[str],
        numbers: Sequence[str],
        line: int,
        *,
        child_fastest: bool = True,
    ) -> list[Row]:
        """The rows of a table that is written as one run of numbers."""
        rows, columns = self.shape(name, parents, line)
        if len(numbers) != rows * columns:
            message = f"The table of {name} needs {rows * columns} numbers, not {len(numbers)}."
            raise InputError(message, line=line)
        if child_fastest:
            return [self.row(numbers[r * columns : (r + 1) * columns], line) for r in range(rows)]
        return [self.row(numbers[r::rows], line) for r in range(rows)]

    def network(self) -> Network:
        if not self._states:
            raise InputError("This declares no variables.", line=1)
        nodes = []
        for name, states in self._states.items():
            if (table := self._tables.get(name)) is None:
                raise InputError(f"{name} has no table.", line=self._lines[name])
            nodes.append(Node(name, states, table.parents, tuple(table.rows)))
        try:
            return Network(nodes)
        except InputError as error:
            position, part, *row = error.path
            name = nodes[int(position)].name
            table = self._tables[name]
            line = table.row_lines[int(row[0])] if row and table.row_lines else table.line
            line = self._lines[name] if part == "states" else line
            raise InputError(error.message, line=line) from None


def unsupported(name: str, sort: str, line: int) -> InputError:
    return InputError(
        f"{name} is a node of the unsupported type {quoted(sort)}. Only discrete chance nodes "
        "with full tables can be read.",
        line=line,
    )


@lru_cache(maxsize=1 << 16)
def _number(text: str) -> Q:
    if not _NUMBER.fullmatch(text):
        raise InputError(f"{quoted(text)} is not a number.")
    return from_decimal(text)
