"""Times and dates as the API spells them. The database and the rules use Unix seconds."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

_EPOCH = datetime.fromtimestamp(0, UTC)
_LAST = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC).timestamp()
_RFC_3339 = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:[0-5]\d)", re.ASCII)
_DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


def exact_time(seconds: float) -> datetime:
    """The last day of the calendar closes after the calendar ends, so that time is capped."""
    return _EPOCH + timedelta(seconds=min(seconds, _LAST))


def to_time(seconds: float) -> datetime:
    """Rounded down to a whole second."""
    return exact_time(seconds // 1)


def format_rfc3339(time: datetime | float) -> str:
    """Such as `2026-01-05T01:00:00Z`."""
    return (
        (time if isinstance(time, datetime) else to_time(time)).isoformat().replace("+00:00", "Z")
    )


def parse_time(text: str) -> datetime:
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(text.upper() if _RFC_3339.fullmatch(text.upper()) else "")
        if time.timestamp() <= _LAST:
            return time.astimezone(UTC)
    raise ValueError("a time has a date and a zone, such as 2026-01-31T18:00:00Z")


def parse_date(text: str) -> date:
    with suppress(ValueError):
        return date.fromisoformat(text if _DATE.fullmatch(text) else "")
    raise ValueError("a day is a date such as 2026-01-31")
