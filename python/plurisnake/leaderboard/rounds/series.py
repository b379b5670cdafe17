"""Series, and the rounds that each one sums. Their totals are computed in `scores`."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import delete, insert, select, update

from plurisnake import api
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.schema import rounds, series, series_rounds
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds.stored import Round


class Season(NamedTuple):
    """A game's daily rounds, from the first day to the last."""

    game: str
    first_day: date = date.min
    last_day: date = date.max


class Series(NamedTuple):
    id: str
    title: str
    season: Season | None
    version: int
    """Changes whenever its rounds are set."""
    counted_to: int | None
    """During a backfill, the last player whose total is known to be right."""
    removed: bool
    """A removed series stays, with no rounds, until the backfill has emptied its ranking."""


_CONTAINING = select(series_rounds.c.round, series_rounds.c.series).where(
    among(series_rounds.c.round, "rounds")
)
_ADD_ROUNDS = Insert(series_rounds)


def with_ids(tx: Transaction, ids: Collection[str]) -> list[Series]:
    query = select(series).where(among(series.c.id, "ids")).order_by(series.c.id)
    return list(map(_from_row, tx.execute(query, {"ids": ids})))


def with_id(tx: Transaction, id: str) -> Series | None:
    """Also one that is removed."""
    return next(iter(with_ids(tx, [id])), None)


def existing(tx: Transaction, id: str) -> Series | None:
    found = with_id(tx, id) if re.fullmatch(api.ID_PATTERN, id) else None
    return None if found is None or found.removed else found


def find(tx: Transaction, id: str) -> Series:
    if (found := existing(tx, id)) is None:
        raise Refusal("not_found", "there is no series with this id")
    return found


def read(competition: Competition, id: str) -> api.Series:
    with competition.database.read() as tx:
        return _describe(tx, find(tx, id))


def listed(competition: Competition, limit: int, cursor: str | None = None) -> api.SeriesList:
    query = select(series).where(series.c.id > (cursor or ""), ~series.c.removed)
    with competition.database.read() as tx:
        rows = tx.execute(query.order_by(series.c.id).limit(limit + 1)).all()
        page, next_cursor = paginate(rows, limit, lambda last: last.id)
        return api.SeriesList([_describe(tx, _from_row(row)) for row in page], next_cursor)


def first_uncounted(tx: Transaction) -> str | None:
    query = select(series.c.id).where(series.c.counted_to.is_not(None))
    return tx.execute(query.order_by(series.c.version).limit(1)).scalar()


def rounds_of(tx: Transaction, id: str) -> list[str]:
    """The rounds that a series was given, in that order."""
    query = select(series_rounds.c.round).where(series_rounds.c.series == id)
    return list(tx.execute(query.order_by(series_rounds.c.place)).scalars())


def containing(tx: Transaction, round_ids: Collection[str]) -> defaultdict[str, list[str]]:
    """The series that each of these rounds counts in."""
    found = defaultdict(list)
    for round, id in tx.execute(_CONTAINING, {"rounds": round_ids}).all():
        found[round].append(id)
    return found


def of_round(tx: Transaction, round: Round) -> set[str]:
    """The series that a round counts in, or will count in once it is stored."""
    return {*_seasons_with(tx, round), *containing(tx, [round.id])[round.id]}


def put(tx: Transaction, id: str, title: str, members: Season | Sequence[str]) -> None:
    """Defines a series. Its ranking is wrong until the backfill is done."""
    tx.execute(delete(series_rounds).where(series_rounds.c.series == id))
    delete_row(tx, id)
    (version,) = settings.next_ids(tx, "series", 1)
    row = {"id": id, "title": title, "version": version, "counted_to": 0, "removed": False}
    if isinstance(members, Season):
        game, first, last = map(str, members)
        row |= {"game": game, "first_day": first, "last_day": last}
        days = select(rounds.c.id).where(rounds.c.day >= first, rounds.c.day <= last)
        members = tx.execute(days.where(rounds.c.game == game)).scalars().all()
    tx.execute(insert(series).values(row))
    _ADD_ROUNDS(tx, [(round, id, place) for place, round in enumerate(members)])


def change(tx: Transaction, id: str, **values: object) -> None:
    tx.execute(update(series).where(series.c.id == id).values(values))


def delete_row(tx: Transaction, id: str) -> None:
    tx.execute(delete(series).where(series.c.id == id))


def add_to_seasons(tx: Transaction, round: Round) -> None:
    _ADD_ROUNDS(tx, [(round.id, id, 0) for id in _seasons_with(tx, round)])


def take_out(tx: Transaction, round: Round) -> None:
    """A daily round will be drafted again, so it stays in the series that name it."""
    query = delete(series_rounds).where(series_rounds.c.round == round.id)
    if round.day:
        query = query.where(series_rounds.c.series.in_(_seasons_with(tx, round)))
    tx.execute(query)


def _seasons_with(tx: Transaction, round: Round) -> Sequence[str]:
    if round.day is None:
        return []
    is_within = (series.c.first_day <= str(round.day)) & (series.c.last_day >= str(round.day))
    query = select(series.c.id).where(series.c.game == round.game, is_within)
    return tx.execute(query).scalars().all()


def _from_row(row: Sequence[Any]) -> Series:
    id, title, game, first, last, *progress = row
    season = Season(game, date.fromisoformat(first), date.fromisoformat(last)) if game else None
    return Series(id, title, season, *progress)


def _describe(tx: Transaction, found: Series) -> api.Series:
    game, first, last = found.season or (None, date.min, date.max)
    return api.Series(
        id=found.id,
        title=found.title,
        rounds=None if found.season else rounds_of(tx, found.id),
        game=game,
        first_day=None if first == date.min else first,
        last_day=None if last == date.max else last,
        counting=found.counted_to is not None,
    )
