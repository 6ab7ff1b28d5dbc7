"""Keeps the numbers of a node's table with their rows, when its parents change in the form."""

import math
from collections.abc import Mapping
from contextlib import suppress
from copy import deepcopy
from itertools import product
from typing import Any

from pydantic import PositiveInt, TypeAdapter, ValidationError

from priorly.editor import input_name
from priorly.editor.grids import MOST_CELLS, parents_states

_LAYOUT = TypeAdapter(dict[str, PositiveInt])


def follow_parents(data: dict[str, Any], post: Mapping[str, Any]) -> None:
    """Each grid posts the parents, with their numbers of states, that it was laid out for."""
    for key, nodes in data.items():
        for place, node in enumerate(nodes if isinstance(nodes, list) else []):
            if isinstance(node, dict) and isinstance(node.get("table"), list):
                with suppress(ValidationError):
                    posted = post.get(input_name("layout", (key, place, "table")), "")
                    now = {name: len(s) for name, s in parents_states(node, nodes).items()}
                    node["table"] = _rearranged(node["table"], _LAYOUT.validate_json(posted), now)


def _rearranged(table: list[Any], was: dict[str, int], now: dict[str, int]) -> list[Any]:
    """A new parent or state starts with copies. Of a lost parent, the first state's rows stay."""
    is_reordered = was.keys() == now.keys() and list(was) != list(now)
    keeps_its_shape = [*was.values()] == [*now.values()] and not is_reordered
    if keeps_its_shape or max(math.prod(was.values()), math.prod(now.values())) > MOST_CELLS:
        return table
    rows = dict(zip(product(*map(range, was.values())), table, strict=False))
    wanted = (dict(zip(now, states, strict=True)) for states in product(*map(range, now.values())))
    sources = (tuple(min(s.get(name, 0), size - 1) for name, size in was.items()) for s in wanted)
    return [deepcopy(rows.get(source, "")) for source in sources]
