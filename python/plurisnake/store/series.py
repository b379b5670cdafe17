"""Series, and the rounds that each one sums."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, delete, insert, select, update

from plurisnake.store import settings
from plurisnake.store.bulk import Insert, among
from plurisnake.store.rounds import Round
from plurisnake.store.schema import rounds, series, series_rounds, tallies


class Season(NamedTuple):
    """A game's days, from the first to the last."""

    game: str
    first_day: date = date.min
    last_day: date = date.max


class Series(NamedTuple):
    id: str
    title: str
    season: Season | None
    version: int
    """Changes whenever its rounds are set anew."""
    counted_to: int | None
    """While it is being counted, the last player whose total is known to be right."""
    removed: bool
    """A removed series stays, with no rounds, until counting has emptied its ranking."""


_CONTAINING = select(series_rounds.c.round, series_rounds.c.series).where(
    among(series_rounds.c.round, "rounds")
)
_ADD_ROUNDS = Insert(series_rounds)


def with_id(tx: Connection, id: str) -> Series | None:
    row = tx.execute(select(series).where(series.c.id == id)).first()
    return None if row is None else _from_row(row)


def with_ids(tx: Connection, ids: Collection[str]) -> list[Series]:
    query = select(series).where(among(series.c.id, "ids")).order_by(series.c.id)
    return list(map(_from_row, tx.execute(query, {"ids": ids})))


def listed(tx: Connection, *, after: str, limit: int) -> list[Series]:
    query = select(series).where(series.c.id > after, ~series.c.removed).order_by(series.c.id)
    return list(map(_from_row, tx.execute(query.limit(limit))))


def first_uncounted(tx: Connection) -> str | None:
    query = select(series.c.id).where(series.c.counted_to.is_not(None))
    return tx.execute(query.order_by(series.c.version).limit(1)).scalar()


def rounds_of(tx: Connection, id: str) -> list[str]:
    """The rounds that a series was given, in that order."""
    query = select(series_rounds.c.round).where(series_rounds.c.series == id)
    return list(tx.execute(query.order_by(series_rounds.c.place)).scalars())


def containing(tx: Connection, round_ids: Collection[str]) -> defaultdict[str, list[str]]:
    """The series that each of these rounds counts in."""
    found = defaultdict(list)
    for round, id in tx.execute(_CONTAINING, {"rounds": round_ids}).all():
        found[round].append(id)
    return found


def has_day(tx: Connection, id: str, round: Round) -> bool:
    """Whether a day counts in a series, or will once it is stored."""
    seasons = tx.execute(_seasons_with(round)).scalars()
    return id in (*seasons, *containing(tx, [round.id])[round.id])


def put(tx: Connection, id: str, title: str, members: Season | Sequence[str]) -> None:
    """Defines a series. Its ranking is wrong until it has been counted."""
    tx.execute(delete(series_rounds).where(series_rounds.c.series == id))
    tx.execute(delete(series).where(series.c.id == id))
    (version,) = settings.next_ids(tx, "series", 1)
    row = {"id": id, "title": title, "version": version, "counted_to": 0, "removed": False}
    if isinstance(members, Season):
        game, first, last = map(str, members)
        row |= {"game": game, "first_day": first, "last_day": last}
        days = select(rounds.c.id).where(rounds.c.day >= first, rounds.c.day <= last)
        members = tx.execute(days.where(rounds.c.game == game)).scalars().all()
    tx.execute(insert(series).values(row))
    _ADD_ROUNDS(tx, [(round, id, place) for place, round in enumerate(members)])


def add_to_seasons(tx: Connection, day: Round) -> None:
    _ADD_ROUNDS(tx, [(day.id, id, 0) for id in tx.execute(_seasons_with(day)).scalars().all()])


def take_out(tx: Connection, round: Round) -> None:
    """A day will be made again, so it stays in the series that name it, and rejoins its seasons."""
    query = delete(series_rounds).where(series_rounds.c.round == round.id)
    if round.day:
        query = query.where(series_rounds.c.series.in_(_seasons_with(round)))
    tx.execute(query)


def retitle(tx: Connection, id: str, title: str) -> None:
    _change(tx, id, title=title)


def remove(tx: Connection, id: str) -> None:
    put(tx, id, id, [])
    _change(tx, id, removed=True)


def note_progress(tx: Connection, counted: Series, player: int | None) -> None:
    """Notes the last player who has been counted, or with None that all have."""
    if player is None and counted.removed:
        tx.execute(delete(tallies).where(tallies.c.ranking == counted.id))
        tx.execute(delete(series).where(series.c.id == counted.id))
    else:
        _change(tx, counted.id, counted_to=player)


def _seasons_with(day: Round) -> Select[Any]:
    is_within = (series.c.first_day <= str(day.day)) & (series.c.last_day >= str(day.day))
    return select(series.c.id).where(series.c.game == day.puzzle.game, is_within)


def _change(tx: Connection, id: str, **values: object) -> None:
    tx.execute(update(series).where(series.c.id == id).values(values))


def _from_row(row: Sequence[Any]) -> Series:
    id, title, game, first, last, *progress = row
    season = Season(game, date.fromisoformat(first), date.fromisoformat(last)) if game else None
    return Series(id, title, season, *progress)
