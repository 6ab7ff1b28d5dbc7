"""Queries that are turned into SQL once, and not at each use.

Django takes five times as long to build and compile a small query as to run it. For the few that
every submission makes, that would be most of the time. They are still written with the ORM:

    @prepared
    def _marks_of(submission: Slot) -> QuerySet[Mark]:
        return Mark.objects.filter(submission=submission)

    marks = _marks_of(17)
"""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import signature
from threading import local
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet
from django.db.models.sql import UpdateQuery
from django.db.models.sql.compiler import SQLCompiler


class Slot(Expression):
    """Stands for an argument. One that is not a whole number or text must be given its field."""

    def __init__(self, place: int, field: Field[Any, Any] | None = None) -> None:
        super().__init__(field or BigIntegerField())
        self.place, self.is_plain = place, field is None

    def like(self, model: type[Model], name: str) -> Slot:
        field = model._meta.get_field(name)
        assert isinstance(field, Field)
        return Slot(self.place, field)

    def as_sql(self, compiler: SQLCompiler, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)

    def filled(self, arguments: Sequence[object], connection: Any) -> object:
        value = arguments[self.place]
        if isinstance(value, int) and value.bit_length() > 63:
            return None  # No id is so large, and the database would not take it.
        return value if self.is_plain else self.output_field.get_db_prep_save(value, connection)


def prepared[Row](build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    # A compiler is tied to a connection, and each thread has its own of those.
    own = local()

    def run(*arguments: object) -> list[Row]:
        if not hasattr(own, "query"):
            own.query = _Compiled(build(*_slots(build)).using(DEFAULT_DB_ALIAS))
        rows: list[Row] = own.query.rows(arguments)
        return rows

    return run


class _Compiled:
    """A queryset that Django runs as usual, with a compiler that has its answers ready."""

    def __init__(self, queryset: Any) -> None:
        self.compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        converters = compiler.get_converters([c[0] for c in compiler.select[: compiler.col_count]])
        compiler.get_converters = lambda _: converters
        queryset.query.get_compiler = lambda *_, **__: compiler
        self.iterable = queryset._iterable_class(queryset)

    def rows(self, arguments: Sequence[object]) -> list[Any]:
        filled = _filled(self.parameters, arguments, self.compiler.connection)
        self.compiler.as_sql = lambda: (self.sql, filled)
        return list(self.iterable)


def prepared_update(
    build: Callable[..., tuple[QuerySet[Any], dict[str, Any]]],
) -> Callable[..., int]:
    """`build` gives the rows, which may not be chosen through a join, and their new values."""

    @cache
    def compiled() -> tuple[str, Sequence[Any]]:
        rows, values = build(*_slots(build))
        query = rows.query.chain(UpdateQuery)
        assert isinstance(query, UpdateQuery)
        typed = {n: v.like(rows.model, n) for n, v in values.items() if isinstance(v, Slot)}
        query.add_update_values(values | typed)
        sql, parameters = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
        return sql, parameters

    def run(*arguments: object) -> int:
        (sql, parameters), connection = compiled(), connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(sql, _filled(parameters, arguments, connection))
            return int(cursor.rowcount)

    return run


def insert[Stored: Model](row: Stored, *, unless_there: bool = False) -> Stored:
    """As `row.save()` does for a new one. `unless_there` lets a unique constraint quietly win."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insertion(type(row))
    with connection.cursor() as cursor:
        sql += f"{' ON CONFLICT DO NOTHING' * unless_there} RETURNING id"
        cursor.execute(sql, _new_values(row, fields, connection))
        for (row.pk,) in cursor.fetchall():
            row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def insert_all(rows: Sequence[Model]) -> None:
    """As new rows, whose ids are not read back."""
    if rows:
        connection, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insertion(type(rows[0]))
        with connection.cursor() as cursor:
            cursor.executemany(sql, [_new_values(row, fields, connection) for row in rows])


def _new_values(row: Model, fields: list[Field[Any, Any]], connection: Any) -> list[Any]:
    return [field.get_db_prep_save(field.pre_save(row, True), connection) for field in fields]


def store_again(rows: Sequence[Model], *names: str) -> None:
    """As `bulk_update` does, with one statement for all the rows."""
    if rows:
        connection, model = connections[DEFAULT_DB_ALIAS], type(rows[0])
        fields = [field for field in model._meta.concrete_fields if field.name in names]
        quoted = connection.ops.quote_name
        changes = ", ".join(f"{quoted(field.column or '')} = %s" for field in fields)
        values = [
            [*(f.get_db_prep_save(getattr(row, f.attname), connection) for f in fields), row.pk]
            for row in rows
        ]
        with connection.cursor() as cursor:
            cursor.executemany(
                f"UPDATE {quoted(model._meta.db_table)} SET {changes} WHERE id = %s", values
            )


@cache
def _insertion(model: type[Model]) -> tuple[str, list[Field[Any, Any]]]:
    quoted, meta = connections[DEFAULT_DB_ALIAS].ops.quote_name, model._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(quoted(field.column or "") for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quoted(meta.db_table)} ({columns}) VALUES ({places})", fields


def _slots(build: Callable[..., object]) -> list[Slot]:
    return [Slot(place) for place in range(len(signature(build).parameters))]


def _filled(parameters: Sequence[Any], arguments: Sequence[object], connection: Any) -> list[Any]:
    return [p.filled(arguments, connection) if isinstance(p, Slot) else p for p in parameters]
