"""Times and dates as the API spells them. The database and the rules use Unix seconds."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime.fromtimestamp(0, UTC)
_LAST = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC).timestamp()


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
