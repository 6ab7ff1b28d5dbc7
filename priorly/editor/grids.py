"""A node's table or a joint table, as a grid of inputs with its headings."""

import json
import math
from dataclasses import dataclass
from itertools import product
from typing import Any

from engine.errors import Path
from priorly.editor import input_name, numbers

MOST_CELLS = 1000
_USUAL_STATES = ["yes", "no"]


@dataclass(frozen=True)
class Cell:
    name: str
    value: str
    label: str


@dataclass(frozen=True)
class Grid:
    corner: list[str]
    columns: list[str]
    rows: list[tuple[tuple[str, ...], list[Cell]]]
    layout: Cell
    """Hidden. How many states each variable down the side has, as JSON."""

    @property
    def shape(self) -> str:
        """Changes when the headings do, which is when a page needs the grid afresh."""
        return repr([self.corner, self.columns, [headings for headings, _ in self.rows]])


def grid_for(
    part: str, key: str, siblings: dict[str, Any], data: dict[str, Any], path: Path
) -> Grid | None:
    """The grid for this key, if it is a table whose variables are written out."""
    value = siblings.get(key) or []
    if (part, key) == ("NodeSpec", "table"):
        down = parents_states(siblings, data.get(str(path[0]), []))
        return _grid(down, siblings.get("states") or _USUAL_STATES, value, path, nested=True)
    variables = siblings.get("variables")
    if (
        part.endswith("TableSpec")
        and key != "variables"
        and isinstance(variables, dict)
        and variables
    ):
        *others, last = variables
        return _grid(
            {name: variables[name] for name in others}, variables[last], value, path, nested=False
        )
    return None


def parents_states(node: dict[str, Any], nodes: list[Any]) -> dict[str, Any]:
    states = {str(n.get("name")): n.get("states") for n in nodes if isinstance(n, dict)}
    parents = node.get("parents") or []
    names = map(str, parents if isinstance(parents, list) else [parents])
    return {name: states.get(name) or _USUAL_STATES for name in names}


def _grid(
    down: dict[str, Any], across: Any, value: Any, path: Path, *, nested: bool
) -> Grid | None:
    lists = [*down.values(), across]
    if not all(isinstance(states, list) and states for states in lists) or not isinstance(
        value, list
    ):
        return None
    if math.prod(map(len, lists)) > MOST_CELLS:
        return None
    width, headings = len(across), list(product(*([*map(str, states)] for states in down.values())))
    if any(isinstance(row, list) for row in value):
        value = [row or [] for row in value]
    if not all(isinstance(row, list) for row in value):
        value = [value[start : start + width] for start in range(0, len(value), width)]
    texts = [[numbers.shown(number) for number in row] for row in value]
    if any(None in row for row in texts):
        return None
    rows = []
    for r, heading in enumerate(headings):
        written = [*(texts[r] if r < len(texts) else []), *[""] * width]
        places = [(*path, r, c) if nested else (*path, r * width + c) for c in range(width)]
        cells = [
            Cell(input_name("number", place), text or "", ", ".join([*heading, str(column)]))
            for place, text, column in zip(places, written, across, strict=False)
        ]
        rows.append((heading, cells))
    sizes = json.dumps({name: len(states) for name, states in down.items()})
    layout = Cell(input_name("layout", path), sizes, "")
    return Grid([*down], [*map(str, across)], rows, layout)
