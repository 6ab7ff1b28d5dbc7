"""Hugin's NET language, in which the child changes fastest."""

import re
from itertools import pairwise
from typing import Any

from lark import Token, Tree

from engine.errors import InputError
from engine.formats.builder import NetworkBuilder, unsupported
from engine.formats.syntax import STRING, blocks, parse, words

_IGNORED = re.compile(rf"(?P<keep>{STRING})|%.*")
_NO_BRACKETS = str.maketrans("()=;,", "     ")


def read(text: str, builder: NetworkBuilder) -> None:
    tree = parse(text, "hugin.lark", _IGNORED)
    for name, _ in blocks(tree, "instance"):
        raise unsupported(name, "instance", name.line)
    for parts in blocks(tree, "node"):
        *sort, name = (part for part in parts if isinstance(part, Token))
        if not sort:
            continue  # The settings of the whole net.
        if sort not in (["node"], ["discrete", "node"]):
            raise unsupported(name, " ".join(sort).removesuffix(" node"), name.line or 1)
        builder.add_variable(str(name), _states(_attributes(parts)), name.line or 1)
    for heading, *parts in blocks(tree, "potential"):
        name, *parents = words(heading[1:-1]) or [""]
        data = _attributes(parts).get("data")
        if data is None:
            raise InputError(f"The potential of {name} has no `data`.", line=heading.line)
        numbers = data.translate(_NO_BRACKETS).split()
        rows = builder.split_rows(name, parents, numbers, heading.line)
        builder.add_table(name, parents, rows, heading.line)


def _attributes(parts: list[Any]) -> dict[str, str]:
    pairs = (part.children for part in parts if isinstance(part, Tree))
    return {str(key): str(value) for key, value in pairs}


def _states(attributes: dict[str, str]) -> list[str]:
    """The states' labels. Numbered and interval nodes often have none, and go by their values."""

    def listed(key: str) -> list[str]:
        return words(attributes.get(key, "").strip("=; \t\n")[1:-1])

    labels, values = listed("states"), listed("state_values")
    if len(values) == len(labels) + 1:
        values = [f"{low} - {high}" for low, high in pairwise(values)]
    if len(values) != len(labels):
        values = [str(position) for position in range(len(labels))]
    return [label or value for label, value in zip(labels, values, strict=True)]
