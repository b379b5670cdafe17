"""Statements that take many values at once, and whose text does not depend on how many.

A group of scores is written with a fixed handful of these, so each is compiled once. For 64 rows
SQLAlchemy's own insert takes 1.9 times the processor time on SQLite and 4 times on PostgreSQL, and
its expanding IN takes 1.5 and 1.8 times.
"""

import json
import sqlite3
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, cast

from sqlalchemy import (
    Boolean,
    ClauseElement,
    ColumnElement,
    Connection,
    Dialect,
    Executable,
    Integer,
    Table,
    TypeDecorator,
    bindparam,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType

_BOOLEANS = {0: False, 1: True, None: None}


class Insert:
    """Inserts rows, given as tuples in the table's order, with an optional ON CONFLICT clause."""

    def __init__(self, table: Table, on_conflict: str = "") -> None:
        dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
        into = f"INSERT INTO {table.name} ({', '.join(table.columns.keys())})"
        if on_conflict:
            key = ", ".join(table.primary_key.columns.keys())
            on_conflict = f"ON CONFLICT ({key}) {on_conflict}"
        marks = ", ".join("?" for _ in table.columns)
        types = (column.type.compile(dialect).partition(" COLLATE")[0] for column in table.columns)
        self._as_text = [isinstance(column.type, Integer) for column in table.columns]
        arrays = ", ".join(
            f"%{'t' if as_text else 'b'}::{name}[]"
            for name, as_text in zip(types, self._as_text, strict=True)
        )
        self._by_row = f"{into} VALUES ({marks}) {on_conflict}"
        self._by_column = f"{into} SELECT * FROM unnest({arrays}) {on_conflict}"

    def __call__(self, tx: Connection, rows: Sequence[tuple[Any, ...]]) -> None:
        if not rows:
            return
        if tx.dialect.name == "sqlite":
            tx.exec_driver_sql(self._by_row, list(rows))
        else:
            columns = zip(zip(*rows, strict=True), self._as_text, strict=True)
            arrays = (_array(column) if as_text else list(column) for column, as_text in columns)
            tx.exec_driver_sql(self._by_column, tuple(arrays))


class Query:
    """A statement that every group of scores runs. On SQLite it goes straight to the driver.

    That saves 17 of the 92 µs that a score took to commit, in a group of 64.
    """

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement

    def __call__(self, tx: Connection, **values: Any) -> Sequence[Any]:
        """Gives its rows, whose columns are read by position."""
        # Whoever traces SQLAlchemy's statements is shown them all.
        if tx.dialect.name != "sqlite" or tx.dispatch.before_cursor_execute:
            result = tx.execute(cast(Executable, self._statement), values)
            return result.all() if result.returns_rows else []
        text, constants, lists, booleans = self._for_sqlite
        for name in lists:
            values[name] = _json(values[name])
        driver = cast(sqlite3.Connection, tx.connection.driver_connection)
        rows = driver.execute(text, constants | values).fetchall()
        for at in booleans:
            rows = [(*row[:at], _BOOLEANS[row[at]], *row[at + 1 :]) for row in rows]
        return rows

    @cached_property
    def _for_sqlite(self) -> tuple[str, dict[str, Any], list[str], list[int]]:
        compiled: Any = self._statement.compile(dialect=sqlite.dialect(paramstyle="named"))
        binds = compiled.bind_names.items()
        columns = getattr(self._statement, "selected_columns", ())
        return (
            str(compiled),
            {name: bind.value for bind, name in binds if not bind.required},
            [*{name for bind, name in binds if isinstance(bind.type, _Values)}],
            [at for at, column in enumerate(columns) if isinstance(column.type, Boolean)],
        )


def _json(values: Collection[Any]) -> str:
    return json.dumps(list(values))


def _array(values: Collection[Any]) -> str | list[Any]:
    """For PostgreSQL. psycopg takes a list item by item, so integers are spelt out here, faster."""
    if {*map(type, values)} == {int}:
        return "{" + ",".join(map(str, values)) + "}"
    return list(values)


class _Values(TypeDecorator[Collection[Any]]):
    impl = NullType
    cache_ok = True

    def process_bind_param(self, value: Collection[Any] | None, dialect: Dialect) -> Any:
        return _json(value or ()) if dialect.name == "sqlite" else _array(value or ())


class _Among(FunctionElement[bool]):
    inherit_cache = True


def among(column: ColumnElement[Any], name: str) -> ColumnElement[bool]:
    """`column IN (...)`, with the values passed as one parameter called `name`."""
    return _Among(column, bindparam(name, type_=_Values()))


@compiles(_Among, "sqlite")
def _among_json(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} IN (SELECT value FROM json_each({values}))"


@compiles(_Among, "postgresql")
def _among_array(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} = ANY({values})"
