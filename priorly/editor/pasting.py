"""A joint table with its headings, as it is copied from a spreadsheet."""

import csv
import math
import re
from itertools import product, zip_longest
from typing import Any

from engine.errors import InputError, quoted

_NUMBER = re.compile(r"[\d.,]+ ?%?|\d+/\d+|[\d.]+e-?\d+", re.IGNORECASE)
_TOTAL = re.compile(r"(grand )?(total|sum|all)s?", re.IGNORECASE)


def read_table(text: str) -> dict[str, Any]:
    """The first row names the columns, and the first one or two columns name the rows."""
    lines = text.splitlines(keepends=True)
    separator = next((sign for sign in "\t;" if sum(sign in line for line in lines) > 2), ",")
    try:
        rows = [
            [" ".join(cell.split()) for cell in row]
            for row in csv.reader(lines, delimiter=separator)
        ]
    except csv.Error as error:
        raise InputError(f"The pasted table cannot be read: {error}.") from None
    rows = [row for row in rows if sum(map(bool, row)) > 1 and not _TOTAL.fullmatch(row[0])]
    if len(rows) < 3:
        raise InputError("Paste a row of headings and at least two rows of numbers.")
    header, *body = rows
    header = [""] * (len(body[0]) - len(header)) + header
    used = [column for column in zip_longest(header, *body, fillvalue="") if any(column)]
    header, *body = map(list, zip(*used, strict=True))
    depth = 1 + (len(header) > 2 and not any(_NUMBER.fullmatch(row[1]) for row in body))
    columns = [
        c for c in range(depth, len(header)) if header[c] and not _TOTAL.fullmatch(header[c])
    ]
    found, above = {}, [""] * depth
    for row in body:
        above = [cell or last for cell, last in zip(row, above, strict=False)]  # Merged cells.
        cells = [row[c] for c in columns]
        for cell in (cell for cell in cells if not _NUMBER.fullmatch(cell)):
            what = quoted(cell) if cell else "an empty cell"
            raise InputError(f"In the row {quoted(row[0])}, {what} is not a number.")
        found[tuple(above)] = cells
    header[depth - 1], across, *_ = *re.split(r" ?\\ ?| / ", header[depth - 1]), ""
    names = [*(header[c] or f"Row {c + 1}" for c in range(depth)), across or "Column"]
    if len(set(names)) < len(names):
        raise InputError("Two of the pasted table's variables have the same name.")
    down = [list(dict.fromkeys(states)) for states in zip(*found, strict=True)]
    if len(body) != math.prod(map(len, down)) or len(found) != len(body):
        raise InputError("The pasted table needs just one row for each combination of states.")
    numbers = [cell for states in product(*down) for cell in found[states]]
    are_counts = all(re.fullmatch(r"\d+|[1-9]\d{0,2}(,\d{3})+", cell) for cell in numbers)
    return {
        "variables": dict(zip(names, [*down, [header[c] for c in columns]], strict=True)),
        "counts" if are_counts else "values": [
            n.replace(",", "" if are_counts else ".") for n in numbers
        ],
    }
