"""The cells of a spreadsheet or of delimited text, all as text."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from io import BytesIO, StringIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

lazy from openpyxl import load_workbook

from engine.errors import InputError
from engine.files import LARGEST_FILE, decode

type Table = list[list[str]]

MOST_ROWS = 20_000
MOST_COLUMNS = 1000
_MOST_CELLS = 2_000_000
_LARGEST_UNPACKED = 100_000_000
_SEPARATORS = "\t;,|"


def read_table(data: bytes) -> Table:
    if len(data) > LARGEST_FILE:
        raise InputError(f"This is larger than {LARGEST_FILE // 10**6} MB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This workbook is old, or has a password. Save it as .xlsx or CSV.")
    return _from_workbook(data) if data.startswith(b"PK\x03\x04") else table_in(decode(data))


def table_in(text: str) -> Table:
    text = text.removeprefix("\ufeff")
    if declared := re.match(r'"?sep=(.)"?\s*[\r\n]', text):  # Excel's own hint.
        return _tidied(_split("\n" + text[declared.end() :], declared[1]))
    return _tidied(_split(text, max(_SEPARATORS, key=lambda sign: _rows_split(sign, text))))


def _rows_split(separator: str, text: str) -> int:
    """0 unless it splits half of them. A comma loses a tie, as it may be in “Last, First”."""
    rows = [row for row in islice(_split(text, separator), 50) if any(row)]
    split = sum(len(row) > 1 for row in rows)
    return split if 2 * split >= len(rows) else 0


def _split(text: str, separator: str) -> Iterator[list[str]]:
    rows = csv.reader(StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        yield from rows
    except csv.Error as error:
        raise InputError(f"This cannot be read: {error}.", line=rows.line_num) from None


def _from_workbook(data: bytes) -> Table:
    try:
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > _LARGEST_UNPACKED:
            raise InputError(f"This unpacks to more than {_LARGEST_UNPACKED // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            sheets = load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets
            tables = [_from_sheet(s) for s in sheets[:10] if s.sheet_state == "visible"]
    except InputError:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part raises.
        raise InputError("This is not an .xlsx workbook, or it is damaged.") from None
    return max(tables, key=lambda table: sum(map(any, table)), default=[])


def _from_sheet(sheet: Any) -> Table:
    sheet.reset_dimensions()  # Some programs store wrong ones.
    return _tidied([_as_shown(cell) for cell in row] for row in sheet.iter_rows())


def _as_shown(cell: Any) -> str:
    if isinstance(cell.value, int | float) and cell.value == int(cell.value):
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(cell.value)).zfill(len(padded[0]) if padded else 0)
    return "" if cell.value is None else str(cell.value)


def _tidied(rows: Iterable[list[str]]) -> Table:
    table: Table = []
    cells = 0
    for row in rows:
        row = [" ".join(re.sub("[\0\u200b\ufeff]", "", cell).split()) for cell in row]
        while row and not row[-1]:
            row.pop()
        cells += len(row) or 1
        if (row and len(table) > MOST_ROWS) or len(row) > MOST_COLUMNS or cells > _MOST_CELLS:
            raise InputError(
                f"A roster can have {MOST_ROWS:,} rows, {MOST_COLUMNS:,} columns "
                f"and {_MOST_CELLS:,} cells."
            )
        table.append(row)
    while table and not table[-1]:
        table.pop()
    return table
