"""Values on their way into and out of the database."""

import re
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Dialect, Double, TypeDecorator, type_coerce

from plurisnake.api.times import to_time

# PostgreSQL cannot store NUL, and UTF-8 cannot hold a surrogate.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def storable(text: str) -> str:
    """Free text as it is stored, and so as it must be searched for."""
    return UNSTORABLE.sub("\ufffd", text.strip())


class _Time(TypeDecorator[datetime]):
    impl = Double
    cache_ok = True

    def process_result_value(self, value: Any, dialect: Dialect) -> datetime:
        return to_time(value)


def as_time(column: ColumnElement[float]) -> ColumnElement[datetime]:
    """Selects a column of Unix seconds as the `datetime` that a record has."""
    return type_coerce(column, _Time())
