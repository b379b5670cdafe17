"""Reads the values that people type: one function for each kind, for commands, clients and routes.

Each takes text, or a Python value of its kind. What is wrong or ambiguous raises `ValueError`, with
a message that says what to type. The caller adds the name of the argument.
"""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from numbers import Real
from typing import TypeVar

from plurisnake._native import GAMES, Puzzle, ReplayError

#: In place of a file's name: standard input, or standard output.
STANDARD_STREAM = "-"
#: The largest whole number that JavaScript holds exactly.
MAX_ID = 2**53 - 1

_Choice = TypeVar("_Choice", bound=str)

# No value is longer, and the libraries' parsers are slow on long text.
_MAX_LENGTH = 100
_MAX_SHOWN = 40
_TIME_EXAMPLE = "2030-04-08T18:00Z or 2030-04-08 20:00 +02:00"
_DATE_EXAMPLE = "2030-04-08"
_GROUPED_DIGITS = re.compile(r"[+-]?\d{1,3}(?:[,.'\s]\d{3})+")
# Two times of day, or an offset of over 59 minutes: `dateutil` takes both.
_MISREAD = re.compile(r":\d\d\s+\d+:|[+-]\d\d:[6-9]")
_SLUG = re.compile(r"[a-z0-9-]{1,64}")


def parse_int(value: object, minimum: float | None = None, maximum: float | None = None) -> int:
    """A whole number.

    >>> parse_int(" 7 "), parse_int("7.0"), parse_int(7.0)
    (7, 7, 7)
    """
    text = _text(value)
    # 1.000 is a thousand to half of the world.
    if isinstance(value, str) and _GROUPED_DIGITS.fullmatch(text):
        digits = re.sub(r"[^\d+-]", "", text)
        raise _refusal(value, f"has separators: type a whole number without them, as in {digits}")
    try:
        number = int(re.sub(r"\.0+$", "", text))
    except ValueError:
        raise _refusal(value, "is not a whole number: type digits only, as in 7") from None
    _check_range(number, minimum, maximum)
    return number


def parse_number(
    value: object, minimum: float | None = None, maximum: float | None = None
) -> float:
    """A finite number, which may have a fraction."""
    try:
        number = float(_text(value))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise _refusal(value, "is not a number: type one such as 2 or 0.5")
    _check_range(number, minimum, maximum)
    return number


def parse_id(value: object) -> int:
    """The number of a player, an entry or another record.

    >>> parse_id("12"), parse_id("#12")
    (12, 12)
    """
    try:
        return parse_int(_text(value).removeprefix("#"), 1, MAX_ID)
    except ValueError:
        raise _refusal(
            value, "is not an id: type the number that listings show, as in 12"
        ) from None


def parse_ids(text: str) -> list[int]:
    """Ids with commas or spaces between them, and any punctuation that a sentence left after them.

    >>> parse_ids("1, 2."), parse_ids("")
    ([1, 2], [])
    """
    return [parse_id(word) for word in re.findall(r"[^\s,;]+", without_punctuation(text))]


def parse_slug(value: object) -> str:
    """The id of a round or a series, in lower case."""
    if not isinstance(value, str) or not _SLUG.fullmatch(slug := _text(value).lower()):
        raise _refusal(value, "is not an id: type 1 to 64 letters, digits and hyphens, as in cup-1")
    return slug


def parse_choice(value: object, choices: Iterable[_Choice]) -> _Choice:
    """One of these words, in any case, and with `-` and `_` alike.

    >>> parse_choice("Too-Fast", ["copy", "too_fast"])
    'too_fast'
    """
    by_key = {_choice_key(choice): choice for choice in choices}
    if (key := _choice_key(_text(value))) not in by_key:
        raise _refusal(value, f"is not one of the choices: type {_either(by_key.values())}")
    return by_key[key]


def parse_game(value: object) -> str:
    """A game's name, from its name or its title as a replay may spell them.

    >>> parse_game("PluriSnake"), parse_game("tile-wipeout")
    ('snake', 'wipeout')
    """
    try:
        return Puzzle(_text(value), seed=0).game
    except (ReplayError, UnicodeError):
        names = _either(sorted(game["name"] for game in GAMES))
        raise ValueError(f"there is no game {_shown(value)}: choose {names}") from None


def parse_duration(value: object, *, unit: int = 1) -> float:
    """Seconds, from text with units, a `timedelta`, or a bare number of `unit` seconds each.

    >>> parse_duration("90"), parse_duration("15m"), parse_duration("1 hour 30 min")
    (90.0, 900.0, 5400.0)
    """
    from pytimeparse.timeparse import timeparse

    text = _text(f"{value.total_seconds():f}s" if isinstance(value, timedelta) else value)
    seconds = None
    # 1:30 may be minutes or hours, and 1,500 may be a fraction.
    if text.count(":") != 1 and not re.search(r"\d,\d", text):
        with suppress(ValueError):
            seconds = timeparse(text) if re.search(r"[^\d.e+-]", text) else float(text) * unit
    if seconds is None or not 0 <= seconds < math.inf:
        raise _refusal(
            value, "is not a duration: type it with units, as in 90 seconds, 15m or 1h30m"
        )
    return float(seconds)


def parse_seconds(value: object) -> int:
    """A duration of whole seconds."""
    seconds = round(parse_duration(value), 6)
    if not seconds.is_integer():
        raise _refusal(value, "is not a whole number of seconds")
    return int(seconds)


def parse_time(value: object) -> datetime:
    """A moment, in UTC. It needs its date, its time of day and its zone.

    >>> parse_time("2030-04-08 18:00 UTC") == parse_time("8 April 2030 8pm +02:00")
    True
    """
    if isinstance(value, datetime):
        time = value
    else:
        time, has_hour = _read_calendar(value, "a time", _TIME_EXAMPLE)
        if not has_hour:
            raise _refusal(
                value, f"has no time of day: type one with its zone, as in {_TIME_EXAMPLE}"
            )
    if time.utcoffset() is None:
        raise _refusal(value, f"has no zone: add Z, UTC or an offset, as in {_TIME_EXAMPLE}")
    try:
        return time.astimezone(UTC)
    except OverflowError:
        raise _refusal(value, "is outside the calendar, which has the years 1 to 9999") from None


def parse_date(value: object) -> date:
    """A day of the calendar.

    >>> parse_date("2030-4-8"), parse_date("8 April 2030")
    (datetime.date(2030, 4, 8), datetime.date(2030, 4, 8))
    """
    time, has_hour = _read_calendar(value, "a date", _DATE_EXAMPLE)
    if has_hour:
        raise _refusal(value, f"has a time of day: type the date alone, as in {_DATE_EXAMPLE}")
    return time.date()


def without_punctuation(text: str) -> str:
    """The end of a link, less what the sentence round it has left there."""
    return text.rstrip(" .,;!?)")


def _read_calendar(value: object, kind: str, example: str) -> tuple[datetime, bool]:
    """The date and time, and whether it has an hour. What `dateutil` would guess is refused."""
    from dateutil import parser

    # `dateutil` reads UTC+2 as POSIX does, which is two hours behind.
    text = re.sub(r"(?:UTC|GMT)\s*(?=[+-])", "", _text(value).upper())
    unreadable = _refusal(value, f"is not {kind}: type one such as {example}")
    if isinstance(value, Real) or not re.search(r"\d{4}", text) or _MISREAD.search(text):
        raise unreadable
    # A second reading, with other defaults, shows what the text left open.
    is_year_first = bool(re.match(r"\d{4}", text))
    try:
        first = parser.parse(text, default=datetime(2000, 1, 1, 0), tzinfos=_zone)
        second = parser.parse(
            text, default=datetime(2004, 3, 3, 1), tzinfos=_zone, dayfirst=not is_year_first
        )
    except _UnknownZone as error:
        raise _refusal(
            value, f"has the zone {error}: type UTC or an offset such as +02:00"
        ) from None
    except (ValueError, ArithmeticError) as error:
        if re.match(r"day .*range|month must", str(error)):
            raise _refusal(value, f"is not {kind}: there is no such day") from None
        raise unreadable from None
    if first.date() != second.date():
        raise _refusal(
            value, f"leaves the day in doubt: type the year, month and day, as in {example}"
        )
    return first, first.hour == second.hour


class _UnknownZone(Exception):
    """An abbreviation such as CST, which stands for several zones."""


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name:
        raise _UnknownZone(name)
    return None


def _text(value: object) -> str:
    """Too long a text becomes an empty one, which no kind accepts."""
    text = str(value).strip()
    return text if len(text) <= _MAX_LENGTH else ""


def _choice_key(word: str) -> str:
    return word.lower().replace("-", "_")


def _check_range(number: float, minimum: float | None, maximum: float | None) -> None:
    if minimum is not None and number < minimum:
        raise ValueError(f"{number} is too small: type {minimum} or more")
    if maximum is not None and number > maximum:
        raise ValueError(f"{number} is too large: type {maximum} or less")


def _either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def _shown(value: object) -> str:
    text = str(value)
    return repr(text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}…")


def _refusal(value: object, fault: str) -> ValueError:
    return ValueError(f"{_shown(value)} {fault}")
