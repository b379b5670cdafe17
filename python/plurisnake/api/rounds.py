"""Rounds, series and the daily pattern."""

from dataclasses import KW_ONLY, fields
from datetime import date, datetime
from typing import Annotated, Any, Literal, TypeAlias

from plurisnake.api.engine import Game, PuzzleAsKeys, PuzzleChange, PuzzleOptions
from plurisnake.api.records import Json, change_to, doc, record, whole_number
from plurisnake.values import parse_date, parse_time

ID_PATTERN = "^[a-z0-9-]{1,64}$"
MAX_TITLE = 100
MAX_TERM = 2**31 - 1
MAX_SERIES_ROUNDS = 2000
NOW = "now"


def time_or_now(value: object) -> datetime | str:
    """`NOW` stays a word until the server's clock resolves it."""
    return NOW if str(value).strip().lower() == NOW else parse_time(value)


RoundState: TypeAlias = Literal["upcoming", "open", "finishing", "closed"]
TieBreak: TypeAlias = Literal["moves"]
Scale: TypeAlias = Literal["score", "percent"]
_FINAL = "It has closed, every entry is screened and none is held. Moderators can still change it."
_SCALE = (
    "score sums the scores. percent counts a PluriSnake score as round(squares * 100000 / 49), "
    "and a Tile Wipeout score as it is."
)
_BEST = "Only so many of each player's best rounds count; null for all."
_Title = Annotated[str, Json(str, min_length=1, max_length=MAX_TITLE)]
_TIME_OR_NOW = {"anyOf": [{"type": "string", "format": "date-time"}, {"const": NOW}]}
_Time = Annotated[datetime | str, Json(str, after=time_or_now, schema=_TIME_OR_NOW)]
_Day = Annotated[date, Json(str, after=parse_date, json_schema_extra={"format": "date"})]


@record
class Terms:
    """The terms of play, which are locked at a round's first ticket or entry.

    A field here or in `OperatorTerms` is a key of every round and pattern, and a flag of `admin`.
    Its default is None. It needs a column of the same name in the table `rounds`.
    """

    _: KW_ONLY
    attempts: Annotated[int, whole_number(1, MAX_TERM)] | None = doc(
        "How many tickets each player may take. A time limit must be stated with it, even none."
    )
    time_limit: Annotated[int, whole_number(1, MAX_TERM)] | None = doc(
        "How many seconds a ticket lasts.", json_schema_extra={"x-unit": "seconds"}
    )
    tie_break: TieBreak | None = doc("With moves, fewer moves rank higher among equal scores.")


@record
class OperatorTerms(Terms):
    """Adds the terms that only the operator sees, and may change until the round closes."""

    _: KW_ONLY
    hold_top: Annotated[int, whole_number(0, MAX_TERM)] | None = doc(
        "Suspect entries that would rank this high wait for a moderator."
    )


DEFAULT_TERMS: dict[str, Any] = {each.name: None for each in fields(OperatorTerms)}


def terms_of(source: OperatorTerms) -> dict[str, Any]:
    return {name: getattr(source, name) for name in DEFAULT_TERMS}


@record
class Round(Terms):
    """One puzzle, with its times and its terms."""

    id: str
    title: str
    game: Game
    day: date | None = doc("Null unless the round is daily.")
    state: RoundState = doc("A daily round is finishing from midnight until it closes.")
    opens_at: datetime
    closes_at: datetime | None
    puzzle: PuzzleAsKeys | None = doc("Only the operator sees it before the round has closed.")
    final: bool = doc(_FINAL)


@record
class OperatorRound(Round, OperatorTerms):
    """A round, with its puzzle."""

    fixed: bool = doc("It has had a ticket or an entry.")


@record
class Rounds:
    """One page, the last to open first."""

    rounds: list[Round]
    next_cursor: str | None


@change_to(OperatorRound)
class RoundChange(OperatorTerms):
    """A key that is left out keeps its value, and null resets it."""

    title: _Title | None = doc("By default, the id.")
    puzzle: PuzzleChange = doc(
        "A new round needs its game. With no seed or board, the deal is secret."
    )
    opens_at: _Time | None = doc("By default, now.")
    closes_at: _Time | None = doc("A time to come, or now. By default, never.")


@record
class Pattern(OperatorTerms):
    """What a game's daily rounds are made from. `options` are those of a `Puzzle`."""

    options: dict[str, Any] = doc(key="puzzle")


@change_to(Pattern)
class PatternChange(OperatorTerms):
    """A key that is left out keeps its value, and null resets it."""

    options: PuzzleOptions | None = doc(key="puzzle")


@record
class DayPuzzle:
    """A day's puzzle."""

    day: date
    puzzle: PuzzleAsKeys
    fixed: bool = doc("It has had a ticket or an entry, and cannot change.")
    closed: bool


@record
class Series:
    """A list of `rounds`, or else a season of a `game`, from one day to another."""

    id: str
    title: str
    rounds: list[str] | None = doc("Null for a season.")
    game: Game | None = doc("Null unless it is a season.")
    first_day: date | None = doc(key="from")
    last_day: date | None = doc(key="to")
    scale: Scale = doc(_SCALE)
    best: int | None = doc(_BEST)
    counting: bool = doc("Its totals are still being computed.")
    final: bool = doc("All of its rounds are final, and it will get no more.")


@record
class SeriesList:
    """One page, in the order of the ids."""

    series: list[Series]
    next_cursor: str | None


@change_to(Series)
class SeriesChange:
    """A series has rounds, or a game for a season. A key that is left out keeps its value."""

    title: _Title | None = doc("By default, the id.")
    rounds: list[str] | None = doc(min_length=1, max_length=MAX_SERIES_ROUNDS, fail_fast=True)
    game: Game | None = doc(examples=["snake"])
    first_day: _Day | None = doc(key="from")
    last_day: _Day | None = doc(key="to")
    scale: Scale | None = doc(f"{_SCALE} By default, percent for rounds of both games, else score.")
    best: Annotated[int, whole_number(1, MAX_TERM)] | None = doc(_BEST)
