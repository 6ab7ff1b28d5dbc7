"""A joint table as the figure and givens of a problem, and the events that it holds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import and_

from engine.errors import InputError, unknown
from engine.formulas.tree import Formula, Name, total
from engine.problems.figures import Entry, Row, Table
from engine.problems.notation import Notation, is_yes_or_no, listing, plain
from engine.problems.problem import Problem
from engine.problems.steps import Mistake, Mixup, Pick
from engine.scenes.table_kinds import TableSpec, Variables
from engine.templates.dice import Dice
from engine.templates.fields import (
    amounts,
    as_distribution,
)

MOST_CELLS_TO_PICK = 64
NEGATION_MESSAGE = (
    r"This overlooks the $\neg$, which means “not”. It uses the cells that are ruled out."
)


@dataclass(frozen=True)
class Event:
    """Some cells of a table, by the names of their givens."""

    cells: tuple[str, ...]
    tex: str
    words: str

    @property
    def total(self) -> Formula:
        return total(map(Name, self.cells))

    def __and__(self, other: Event) -> Event:
        both = tuple([cell for cell in self.cells if cell in other.cells])
        return Event(both, f"{self.tex}, {other.tex}", f"{self.words} and {other.words}")

    def misread_as(self, affirmed: Event) -> list[Mistake]:
        is_other = affirmed.cells and affirmed.cells != self.cells
        return [Mistake("negation_overlooked", affirmed.total, NEGATION_MESSAGE)] * bool(is_other)

    def missing_a_cell(self) -> list[Mistake]:
        message = (
            f"This is the sum with one cell left out. {len(self.cells)} cells have {self.words}."
        )
        return [
            Mistake(
                "cell_missed",
                total(Name(c) for c in self.cells if c != left_out),
                message,
                root=left_out,
            )
            for left_out in reversed(self.cells)
            if len(self.cells) > 1
        ]


class JointTable:
    """Shows the table in the problem, and makes each cell one of its givens."""

    def __init__(
        self, problem: Problem, spec: TableSpec, variables: Variables, dice: Dice, units: int = 100
    ) -> None:
        """Values that the template leaves out are drawn, as whole numbers of 1/units."""
        self.variables = variables
        self.notation = Notation(variables)
        size = math.prod(map(len, variables.values()))
        counts = getattr(spec, "counts", None)
        if counts and spec.values:
            raise InputError("Give `values` or `counts`, not both.", "table")
        if not counts and spec.values is None:
            spec.values = amounts(dice.distribution(size, units if units >= 4 * size else 1000))
        numbers, key = (counts, "counts") if counts else (spec.values or [], "values")
        if len(numbers) != size:
            raise InputError(
                f"These variables need {size} {key}, not {len(numbers)}.", "table", key
            )
        if not counts:
            as_distribution(numbers, "table", key)
        self.letter = "N" if counts else "P"

        self.cells: dict[str, dict[str, str]] = {}
        entries: list[Entry] = []
        for outcome, amount in zip(self.outcomes(list(variables)), numbers, strict=True):
            symbol = f"{self.letter}({self.notation.event(outcome)})"
            *row, column = outcome.values()
            where = f"in row “{plain(', '.join(row))}”, column “{plain(column)}”"
            cell = problem.given(f"cell_{len(entries) + 1}", amount.value, symbol, where)
            self.cells[cell.name] = outcome
            entries.append(Entry(str(amount), cell.name))
        problem.figures.append(self._figure(entries))

    def outcomes(self, names: Sequence[str]) -> list[dict[str, str]]:
        """Every combination of the variables' states, last variable fastest."""
        combinations = product(*(self.variables[name] for name in names))
        return [dict(zip(names, states, strict=True)) for states in combinations]

    def having(self, outcome: Mapping[str, str]) -> Event:
        wanted = outcome.items()
        cells = tuple([cell for cell, states in self.cells.items() if wanted <= states.items()])
        words = f"“{listing(map(plain, outcome.values()))}”" if outcome else "anything"
        return Event(cells, self.notation.event(outcome), words)

    def event(self, conditions: Mapping[str, Sequence[str]], key: str) -> Event:
        """The cells that meet all of an author's conditions, which stand under `key`."""
        return reduce(and_, (self._condition(*pair, key) for pair in conditions.items()))

    def affirmed(self, conditions: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
        """The conditions as they are read by someone who overlooks each “not”."""

        def plainly(name: str, text: str) -> str:
            states = self.variables[name]
            return text[4:] if text not in states else states[0] if is_yes_or_no(states) else text

        return {name: [plainly(name, text) for text in texts] for name, texts in conditions.items()}

    def mixups(self, conditions: Mapping[str, Sequence[str]]) -> list[Mixup]:
        """Each way to read another row or column for one that is named, or to overlook one."""
        found = []
        for name, named in conditions.items():
            cells = {state: self.having({name: state}).cells for state in self.variables[name]}
            for state in (state for state in named if state in cells):
                needed = f"“{plain(state)}”"
                for other in (other for other in cells if other not in named):
                    ours, theirs = cells[state], cells[other]
                    swapped = dict(zip(ours + theirs, map(Name, theirs + ours), strict=True))
                    message = f"This reads the table at “{plain(other)}”, where {needed} is needed."
                    found.append(Mixup(swapped, message))
                if len(conditions) > 1 and len(named) == 1:
                    sums = (total(map(Name, line)) for line in zip(*cells.values(), strict=True))
                    message = f"This adds over every state of {plain(name)}. Only {needed} counts."
                    found.append(Mixup(dict(zip(cells[state], sums, strict=True)), message))
        return found

    def outside(self, event: Event) -> Event:
        rest = tuple([cell for cell in self.cells if cell not in event.cells])
        return Event(rest, rf"\neg({event.tex})", f"not {event.words}")

    def picks(self) -> list[Pick]:
        """Each cell, to be typed as c1, c2 and so on, and listed row by row."""
        return [
            Pick(pick_key(cell), plain(last), target=cell, group=plain(", ".join(row)))
            for cell, (*row, last) in (
                (cell, states.values()) for cell, states in self.cells.items()
            )
        ]

    def _condition(self, name: str, written: Sequence[str], key: str) -> Event:
        parts = []
        for text in written:
            is_negated = text not in self.variables[name] and text.lower().startswith("not ")
            state = text[4:] if is_negated else text
            if state not in self.variables[name]:
                message = unknown(f"state of {name} called", state, self.variables[name])
                raise InputError(message, key, name)
            part = self.having({name: state})
            if is_negated:
                part = Event(self.outside(part).cells, rf"\neg {part.tex}", f"not {part.words}")
            parts.append(part)
        return parts[0] if len(parts) == 1 else self.any_of(parts, bracketed=True)

    def any_of(self, events: Sequence[Event], *, bracketed: bool = False) -> Event:
        cells = tuple([cell for cell in self.cells if any(cell in e.cells for e in events)])
        tex = r" \lor ".join(event.tex for event in events)
        return Event(cells, f"({tex})" if bracketed else tex, " or ".join(e.words for e in events))

    def _figure(self, entries: list[Entry]) -> Table:
        *down, across = self.variables
        width = len(self.variables[across])
        rows = [
            Row([plain(state) for state in outcome.values()], entries[i * width : (i + 1) * width])
            for i, outcome in enumerate(self.outcomes(down))
        ]
        what = "Counts" if self.letter == "N" else "Joint probabilities"
        return Table(
            caption=f"{what}, with {plain(across)} across the top",
            corner=[plain(name) for name in down],
            columns=[plain(state) for state in self.variables[across]],
            rows=rows,
        )


def pick_key(cell: str) -> str:
    return cell.replace("cell_", "c")


def picked_total(keys: Sequence[str], within: Event) -> Formula:
    """The sum of the picked cells that lie in the event."""
    return total(Name(cell) for cell in within.cells if pick_key(cell) in keys)
