"""Statements that take many values at once, and whose text does not depend on how many.

A group of scores is written with a fixed handful of these, so each is compiled once. For 64 rows
SQLAlchemy's own insert takes 1.9 times the processor time on SQLite and 4 times on PostgreSQL, and
its expanding IN takes 1.5 and 1.8 times.
"""

import json
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Dialect,
    Integer,
    Table,
    TypeDecorator,
    bindparam,
)
from sqlalchemy.dialects import postgresql
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType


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


def _array(values: Collection[Any]) -> str | list[Any]:
    """For PostgreSQL. psycopg takes a list item by item, so integers are spelt out here, faster."""
    if {*map(type, values)} == {int}:
        return "{" + ",".join(map(str, values)) + "}"
    return list(values)


class _Values(TypeDecorator[Collection[Any]]):
    impl = NullType
    cache_ok = True

    def process_bind_param(self, value: Collection[Any] | None, dialect: Dialect) -> Any:
        return json.dumps(list(value or ())) if dialect.name == "sqlite" else _array(value or ())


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
