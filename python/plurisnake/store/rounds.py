"""Rounds: each one's puzzle, its terms, whether it has closed, and its par."""

import json
from collections.abc import Collection, Sequence
from datetime import date
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from plurisnake._native import Puzzle
from plurisnake.store.bulk import among
from plurisnake.store.schema import rounds, series_rounds

CACHED_PUZZLES = 1024

State: TypeAlias = Literal["upcoming", "open", "finishing", "closed"]
"""A day is `finishing` between midnight and its closing: it takes scores, but gives no tickets."""


class Round(NamedTuple):
    id: str
    title: str
    puzzle: Puzzle
    opens_at: float
    closes_at: float | None = None
    attempts: int | None = None
    time_limit: int | None = None
    hold_top: int | None = None
    day: date | None = None
    fixed: bool = False
    """Whether it has had a ticket or an entry, after which its puzzle and terms never change."""
    closed: bool = False
    """Whether its closing has been written down, which no clock can undo."""


class Selection(NamedTuple):
    """Which rounds to list. None is any."""

    game: str | None = None
    series: str | None = None
    state: State | None = None


_ROUNDS = select(*(rounds.c[field] for field in Round._fields))
_WITH_IDS = _ROUNDS.where(among(rounds.c.id, "ids"))


@lru_cache(CACHED_PUZZLES)
def parse(definition: str) -> Puzzle:
    return Puzzle(**json.loads(definition))


def with_ids(tx: Connection, ids: Collection[str]) -> dict[str, Round]:
    return {row[0]: _from_row(row) for row in tx.execute(_WITH_IDS, {"ids": ids}).all()}


def with_id(tx: Connection, id: str) -> Round | None:
    return with_ids(tx, [id]).get(id)


def latest(
    tx: Connection,
    selection: Selection,
    *,
    now: float,
    today: date,
    before: tuple[float, str] | None,
    limit: int,
) -> list[Round]:
    """Rounds by opening time and id, the last first. Days that are still to come are left out."""
    query = _ROUNDS.where(rounds.c.day.is_(None) | (rounds.c.day <= str(today)))
    if selection.game:
        query = query.where(rounds.c.game == selection.game)
    if selection.series:
        members = select(series_rounds.c.round).where(series_rounds.c.series == selection.series)
        query = query.where(rounds.c.id.in_(members))
    if selection.state:
        query = query.where(_in_state(selection.state, now, today))
    if before:
        opens_at, id = before
        query = query.where(
            rounds.c.opens_at <= opens_at, (rounds.c.opens_at < opens_at) | (rounds.c.id < id)
        )
    query = query.order_by(rounds.c.opens_at.desc(), rounds.c.id.desc()).limit(limit)
    return list(map(_from_row, tx.execute(query)))


def add(tx: Connection, round: Round) -> None:
    tx.execute(insert(rounds).values(_to_row(round)))


def replace(tx: Connection, round: Round) -> bool:
    """Gives whether there was one to replace."""
    query = update(rounds).where(rounds.c.id == round.id)
    return tx.execute(query.values(_to_row(round))).rowcount > 0


def close(tx: Connection, ids: Collection[str]) -> None:
    tx.execute(update(rounds).where(rounds.c.id.in_(ids)).values(closed=True))


def remove(tx: Connection, id: str) -> None:
    tx.execute(delete(rounds).where(rounds.c.id == id))


def par(tx: Connection, id: str) -> bytes | None:
    """The solver's replay of the round's puzzle, once it has been found."""
    return tx.execute(select(rounds.c.par).where(rounds.c.id == id)).scalar()


def set_par(tx: Connection, id: str, replay: bytes) -> None:
    tx.execute(update(rounds).where(rounds.c.id == id).values(par=replay))


def _in_state(state: State, now: float, today: date) -> ColumnElement[bool]:
    is_over = rounds.c.closed | (rounds.c.closes_at.is_not(None) & (rounds.c.closes_at <= now))
    is_past_day = rounds.c.day.is_not(None) & (rounds.c.day < str(today))
    return {
        "upcoming": ~is_over & (rounds.c.opens_at > now),
        "open": ~is_over & (rounds.c.opens_at <= now) & ~is_past_day,
        "finishing": ~is_over & is_past_day,
        "closed": is_over,
    }[state]


def _from_row(row: Sequence[Any]) -> Round:
    id, title, puzzle, *terms, day, fixed, closed = row
    day = day and date.fromisoformat(day)
    return Round._make((id, title, parse(puzzle), *terms, day, fixed, closed))


def _to_row(round: Round) -> dict[str, Any]:
    return round._asdict() | {
        "game": round.puzzle.game,
        "puzzle": json.dumps(round.puzzle.to_dict()),
        "start": round.puzzle.board,
        "day": round.day and str(round.day),
    }
