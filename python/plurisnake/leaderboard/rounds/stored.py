"""A round as it is stored, and the queries on rounds."""

import json
from collections.abc import Collection, Sequence
from dataclasses import fields
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, insert, select, update

from plurisnake import Puzzle, api
from plurisnake.api.records import Record, copy_as, record
from plurisnake.api.times import exact_time
from plurisnake.leaderboard.context import day_of
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import Query, among
from plurisnake.leaderboard.db.schema import rounds, series_rounds

CACHED_PUZZLES = 1024


@record
class Round(api.OperatorTerms):
    """Its times are Unix seconds."""

    id: str
    title: str
    puzzle: Puzzle
    opens_at: float
    closes_at: float | None = None
    day: date | None = None
    fixed: bool = False
    """Whether it has had a ticket or an entry, after which its puzzle and terms never change."""
    closed: bool = False
    """Whether its closing has been stored, which no clock can undo."""
    final: bool = False
    """Whether its winners have been announced."""

    @property
    def game(self) -> str:
        return self.puzzle.game

    def is_over(self, now: float) -> bool:
        """Whether it has closed, in the database or by this process's clock."""
        return self.closed or (self.closes_at is not None and now >= self.closes_at)

    def state(self, now: float) -> api.RoundState:
        if self.is_over(now):
            return "closed"
        if now < self.opens_at:
            return "upcoming"
        return "finishing" if self.day and self.day < day_of(now) else "open"

    def for_players(self, now: float) -> api.Round:
        return self._describe(api.Round, now, self.puzzle if self.closed else None)

    def for_operator(self, now: float) -> api.OperatorRound:
        return self._describe(api.OperatorRound, now, self.puzzle)

    def _describe(self, kind: type[Record], now: float, puzzle: Puzzle | None) -> Record:
        closes_at = None if self.closes_at is None else exact_time(self.closes_at)
        times = {"opens_at": exact_time(self.opens_at), "closes_at": closes_at}
        # One that nobody played has nothing to wait for, and may have no row.
        final = self.final or (self.is_over(now) and not self.fixed)
        return copy_as(kind, self, state=self.state(now), puzzle=puzzle, final=final, **times)


class Selection(NamedTuple):
    """Which rounds to list. None is any."""

    game: str | None = None
    series: str | None = None
    state: api.RoundState | None = None


_FIELDS = [field.name for field in fields(Round)]
_ROUNDS = select(*(rounds.c[name] for name in _FIELDS))
_WITH_IDS = Query(_ROUNDS.where(among(rounds.c.id, "ids")))


@lru_cache(CACHED_PUZZLES)
def parse_puzzle(definition: str) -> Puzzle:
    return Puzzle(**json.loads(definition))


def with_ids(tx: Transaction, ids: Collection[str]) -> dict[str, Round]:
    return {round.id: round for round in map(_from_row, _WITH_IDS(tx, ids=ids))}


def with_id(tx: Transaction, id: str) -> Round | None:
    return with_ids(tx, [id]).get(id)


def unplayed_days(tx: Transaction) -> list[Round]:
    query = _ROUNDS.where(rounds.c.day.is_not(None), ~rounds.c.fixed, ~rounds.c.closed)
    return list(map(_from_row, tx.execute(query)))


def latest(
    tx: Transaction,
    selection: Selection,
    daily_games: Collection[str],
    now: float,
    before: tuple[float, str] | None,
    limit: int,
) -> list[Round]:
    """Rounds by opening time and id, the last first. Days that are still to come are left out."""
    today = str(day_of(now))
    is_offered = rounds.c.game.in_(daily_games) & (rounds.c.day <= today)
    was_played = rounds.c.fixed & (rounds.c.day < today)
    query = _ROUNDS.where(rounds.c.day.is_(None) | is_offered | was_played)
    if selection.game:
        query = query.where(rounds.c.game == selection.game)
    if selection.series:
        members = select(series_rounds.c.round).where(series_rounds.c.series == selection.series)
        query = query.where(rounds.c.id.in_(members))
    if selection.state:
        query = query.where(_in_state(selection.state, now))
    if before:
        opens_at, id = before
        query = query.where(
            rounds.c.opens_at <= opens_at, (rounds.c.opens_at < opens_at) | (rounds.c.id < id)
        )
    query = query.order_by(rounds.c.opens_at.desc(), rounds.c.id.desc()).limit(limit)
    return list(map(_from_row, tx.execute(query)))


def put(tx: Transaction, round: Round) -> bool:
    """Adds or replaces a round. Gives whether it is new."""
    row = vars(round) | {
        "game": round.game,
        "puzzle": json.dumps(round.puzzle.to_dict()),
        "start": round.puzzle.board,
        "day": round.day and str(round.day),
    }
    if is_new := not tx.execute(update(rounds).where(rounds.c.id == round.id).values(row)).rowcount:
        tx.execute(insert(rounds).values(row))
    return is_new


def close(tx: Transaction, ids: Collection[str]) -> None:
    tx.execute(update(rounds).where(rounds.c.id.in_(ids)).values(closed=True))


def make_final(tx: Transaction, id: str) -> None:
    tx.execute(update(rounds).where(rounds.c.id == id).values(closed=True, final=True))


def remove(tx: Transaction, id: str) -> None:
    tx.execute(delete(rounds).where(rounds.c.id == id))


def _in_state(state: api.RoundState, now: float) -> ColumnElement[bool]:
    """The same as `Round.state`, in SQL."""
    is_over = rounds.c.closed | (rounds.c.closes_at.is_not(None) & (rounds.c.closes_at <= now))
    is_past_day = rounds.c.day.is_not(None) & (rounds.c.day < str(day_of(now)))
    return {
        "upcoming": ~is_over & (rounds.c.opens_at > now),
        "open": ~is_over & (rounds.c.opens_at <= now) & ~is_past_day,
        "finishing": ~is_over & is_past_day,
        "closed": is_over,
    }[state]


def _from_row(row: Sequence[Any]) -> Round:
    values = dict(zip(_FIELDS, row, strict=True))
    day = values["day"] and date.fromisoformat(values["day"])
    values.update(puzzle=parse_puzzle(values["puzzle"]), day=day)
    return Round(**values)
