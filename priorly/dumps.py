"""A table as JSON lines that either database can write and read: its columns, and then its rows.

Values are as the database has them, since converting a million through Django takes minutes. So
a JSON column is its text, a time is in UTC with no offset, and bytes are in base 64.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import batched
from typing import Any

from django.db import connection
from django.db.models import BinaryField, Model

_ROWS_AT_A_TIME = 500


def dumped(model: type[Model]) -> Iterator[bytes]:
    columns = [field.column or "" for field in model._meta.concrete_fields]
    yield _lines([columns])
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {_listed(columns)} FROM {_listed([model._meta.db_table])}")
        while rows := cursor.fetchmany(_ROWS_AT_A_TIME):
            yield _lines(rows)


def load(model: type[Model], lines: Iterator[str]) -> None:
    fields = {field.column: field for field in model._meta.concrete_fields}
    columns = json.loads(next(lines))
    binary = [place for place, name in enumerate(columns) if isinstance(fields[name], BinaryField)]

    def row(line: str) -> list[Any]:
        values: list[Any] = json.loads(line)
        for place in binary:
            values[place] = b64decode(values[place])
        return values

    target = f"{_listed([model._meta.db_table])} ({_listed(columns)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            places = ", ".join(["%s"] * len(columns))
            for rows in batched(map(row, lines), _ROWS_AT_A_TIME, strict=False):
                cursor.executemany(f"INSERT INTO {target} VALUES ({places})", rows)
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for line in lines:
                copy.write_row(row(line))


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def _lines(rows: Iterable[object]) -> bytes:
    return "".join(f"{_ENCODER.encode(row)}\n" for row in rows).encode()


def _as_text(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return str(value.replace(tzinfo=None) if isinstance(value, datetime) else value)


_ENCODER = json.JSONEncoder(default=_as_text, check_circular=False)
