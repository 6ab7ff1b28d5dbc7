"""The Bayesian Interchange Format, as bnlearn, pgmpy, aGrUM and JavaBayes write it."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from lark import Token

from engine.errors import InputError, quoted, unknown
from engine.formats.builder import NetworkBuilder, Row, unsupported
from engine.formats.syntax import STRING, blocks, parse, unquoted, words

_IGNORED = re.compile(
    rf"(?P<keep>{STRING})|//.*|/\*(?s:.*?)(?:\*/|\Z)"
    rf'|(?<![^\s;{{])property\s(?![\s{{|,)]*[{{|,)])(?:{STRING}|[^;"}}])*+;?'
)


def read(text: str, builder: NetworkBuilder) -> None:
    tree = parse(text, "bif.lark", _IGNORED)
    for token, sort, *listed in blocks(tree, "variable"):
        name = unquoted(token)
        if sort.lower() != "discrete":
            raise unsupported(name, sort, sort.line)
        size, states = listed or ("", "")
        states, size = _states(states), size.strip("[ \t\n]")
        if size and size.lstrip("0") != str(len(states)):
            message = f"{name} is said to have {size} states, but lists {len(states)}."
            raise InputError(message, line=sort.line)
        builder.add_variable(name, states, token.line)
    for heading, *entries in blocks(tree, "probability"):
        _read_table(heading, entries, builder)


def _states(bracketed: str, count: int = 0) -> list[str]:
    """Where commas part the states, or there is to be only one, a state may hold spaces."""
    inside = bracketed[1:-1]
    if '"' in inside or ("," not in inside and count != 1):
        return words(inside)
    return [state for part in inside.split(",") if (state := part.strip())]


def _read_table(heading: Token, entries: Sequence[Any], builder: NetworkBuilder) -> None:
    line = heading.line or 1
    name, *parents = words(heading[1:-1]) or [""]
    builder.shape(name, parents, line)
    labels = list(product(*(builder.states(parent, line) for parent in parents)))
    found: dict[tuple[str, ...], tuple[Row, int]] = {}
    default = None
    for start, written in (entry.children for entry in entries):
        numbers = written[:-1].replace(",", " ").split()
        if start.lower() == "table":
            rows = builder.split_rows(name, parents, numbers, start.line, child_fastest=False)
            found |= {label: (row, start.line) for label, row in zip(labels, rows, strict=True)}
        elif start.lower() == "default":
            default = builder.row(numbers, start.line), start.line
        elif (label := tuple(_states(start, len(parents)))) in found:
            raise InputError(f"{name} has two rows for {quoted(start)}.", line=start.line)
        else:
            found[label] = builder.row(numbers, start.line), start.line
    for stray in sorted(found.keys() - set(labels), key=lambda label: found[label][1]):
        raise _bad_label(stray, name, parents, builder, found[stray][1])
    placed = []
    for label in labels:
        if not (row := found.get(label, default)):
            raise InputError(f"{name} has no row for ({', '.join(label)}).", line=line)
        placed.append(row)
    rows, row_lines = zip(*placed, strict=True)
    builder.add_table(name, parents, rows, line, row_lines)


def _bad_label(
    label: Sequence[str], name: str, parents: Sequence[str], builder: NetworkBuilder, line: int
) -> InputError:
    if len(label) != len(parents):
        message = (
            f"A row of {name} needs one state for each parent: {len(parents)}, not {len(label)}."
        )
        return InputError(message, line=line)
    pairs = zip(parents, label, strict=True)
    parent, state = next(pair for pair in pairs if pair[1] not in builder.states(pair[0], line))
    known = builder.states(parent, line)
    return InputError(unknown(f"state of {parent} called", state, known), line=line)
