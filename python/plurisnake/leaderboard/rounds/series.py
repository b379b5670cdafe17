"""Series, and the rounds that each one sums. Their totals are computed in `scores`."""

import re
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, exists, insert, select, update

from plurisnake import api
from plurisnake.games import GAMES
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import rounds, series, series_rounds
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds.stored import Round

# What clearing the board counts for on the scale "percent", in any game.
WHOLE_BOARD = 100_000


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
    """Changes whenever its totals must be computed anew."""
    counted_to: int | None
    """During a backfill, the last player whose total is known to be right."""
    removed: bool
    """A removed series stays, with no rounds, until the backfill has emptied its ranking."""
    scale: api.Scale
    scale_is_set: bool
    """Otherwise the scale follows from the games of its rounds."""
    best: int | None
    final: bool

    def points(self, game: str, score: int) -> int:
        """What a round's score counts for."""
        if self.scale == "percent":
            return round(score * WHOLE_BOARD / GAMES[game].clear_score)
        return score


class Scoring(NamedTuple):
    """How a round's entries are ranked, and where else they count."""

    game: str
    tie_break: api.TieBreak | None
    series: list[Series]


_SCORING = Query(
    select(rounds.c.id, rounds.c.game, rounds.c.tie_break, series)
    .outerjoin_from(rounds, series_rounds, series_rounds.c.round == rounds.c.id)
    .outerjoin(series, series.c.id == series_rounds.c.series)
    .where(among(rounds.c.id, "ids"))
)
_MEMBERS = select(series_rounds.c.round, rounds.c.game).outerjoin(
    rounds, rounds.c.id == series_rounds.c.round
)
_UNFINISHED_ROUND = (
    exists()
    .where(series_rounds.c.series == series.c.id)
    .where(rounds.c.id == series_rounds.c.round, ~rounds.c.final)
)
_AWAITING_FINAL = select(series).where(
    ~series.c.final,
    series.c.counted_to.is_(None),
    series.c.last_day.is_(None) | (series.c.last_day < bindparam("today")),
    ~_UNFINISHED_ROUND,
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


def running(competition: Competition, daily_games: Collection[str], limit: int) -> list[Series]:
    """The latest series that have begun and are not over, without the all-time ones."""
    today = str(competition.today())
    is_in_season = (
        series.c.game.in_(daily_games)
        & (series.c.first_day <= today)
        & (series.c.last_day >= today)
        & ~series.c.id.startswith(series.c.game)
    )
    has_begun = exists().where(
        series_rounds.c.series == series.c.id,
        rounds.c.id == series_rounds.c.round,
        rounds.c.opens_at <= competition.clock(),
    )
    query = select(series).where(~series.c.final, ~series.c.removed)
    query = query.where(is_in_season | (series.c.game.is_(None) & has_begun))
    with competition.database.read() as tx:
        return list(
            map(_from_row, tx.execute(query.order_by(series.c.version.desc()).limit(limit)))
        )


def first_uncounted(tx: Transaction) -> str | None:
    query = select(series.c.id).where(series.c.counted_to.is_not(None))
    return tx.execute(query.order_by(series.c.version).limit(1)).scalar()


def rounds_of(tx: Transaction, id: str) -> list[str]:
    """The rounds that a series was given, in that order."""
    query = select(series_rounds.c.round).where(series_rounds.c.series == id)
    return list(tx.execute(query.order_by(series_rounds.c.place)).scalars())


def games_of(tx: Transaction, id: str) -> dict[str, str]:
    """The game of each of a series' rounds. A daily round that has no row is named after it."""
    rows = tx.execute(_MEMBERS.where(series_rounds.c.series == id))
    return {round: game or round.partition("-")[0] for round, game in rows}


def scoring_of(tx: Transaction, round_ids: Collection[str]) -> dict[str, Scoring]:
    """For those of these rounds that are stored."""
    found: dict[str, Scoring] = {}
    for round, game, tie_break, *summing in _SCORING(tx, ids=round_ids):
        scoring = found.setdefault(round, Scoring(game, tie_break, []))
        if summing[0]:
            scoring.series.append(_from_row(summing))
    return found


def of_round(tx: Transaction, round: Round) -> set[str]:
    """The series that a round counts in, or will count in once it is stored."""
    query = select(series_rounds.c.series).where(series_rounds.c.round == round.id)
    return {*_seasons_with(tx, round), *tx.execute(query).scalars()}


def awaiting_final(tx: Transaction, today: date) -> list[Series]:
    """Those whose stored rounds are all final. They may name days that are still to come."""
    return list(map(_from_row, tx.execute(_AWAITING_FINAL, {"today": str(today)})))


def put(
    tx: Transaction,
    id: str,
    title: str,
    members: Season | Sequence[str],
    scale: api.Scale | None = None,
    best: int | None = None,
) -> None:
    """Defines a series. If that changes its totals, they are wrong until the backfill is done."""
    old = with_id(tx, id)
    has_same_rounds = old is not None and (old.season or rounds_of(tx, id)) == members
    if not has_same_rounds:
        _replace(tx, id, members)
    in_force = scale or _default_scale(tx, id)
    change(tx, id, title=title, scale=in_force, scale_is_set=scale is not None, best=best)
    if not (old and has_same_rounds and (old.scale, old.best) == (in_force, best)):
        (version,) = settings.next_ids(tx, "series", 1)
        change(tx, id, version=version, counted_to=0, final=False)


def _replace(tx: Transaction, id: str, members: Season | Sequence[str]) -> None:
    tx.execute(delete(series_rounds).where(series_rounds.c.series == id))
    delete_row(tx, id)
    row = {"id": id, "title": id, "version": 0, "removed": False}
    if isinstance(members, Season):
        game, first, last = map(str, members)
        row |= {"game": game, "first_day": first, "last_day": last}
        days = select(rounds.c.id).where(rounds.c.day >= first, rounds.c.day <= last)
        members = tx.execute(days.where(rounds.c.game == game)).scalars().all()
    tx.execute(insert(series).values(row))
    _ADD_ROUNDS(tx, [(round, id, place) for place, round in enumerate(members)])


def remove(tx: Transaction, id: str) -> None:
    _replace(tx, id, [])
    (version,) = settings.next_ids(tx, "series", 1)
    change(tx, id, removed=True, version=version, counted_to=0)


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
    containing = tx.execute(query.returning(series_rounds.c.series)).scalars().all()
    _update_scales(tx, with_ids(tx, containing))


def game_changed(tx: Transaction, round: Round) -> None:
    _update_scales(tx, scoring_of(tx, [round.id])[round.id].series)


def _update_scales(tx: Transaction, changed: Sequence[Series]) -> None:
    for each in changed:
        if not each.scale_is_set and (scale := _default_scale(tx, each.id)) != each.scale:
            (version,) = settings.next_ids(tx, "series", 1)
            change(tx, each.id, scale=scale, version=version, counted_to=0)


def _default_scale(tx: Transaction, id: str) -> api.Scale:
    return "percent" if len(set(games_of(tx, id).values())) > 1 else "score"


def _seasons_with(tx: Transaction, round: Round) -> Sequence[str]:
    if round.day is None:
        return []
    is_within = (series.c.first_day <= str(round.day)) & (series.c.last_day >= str(round.day))
    query = select(series.c.id).where(series.c.game == round.game, is_within)
    return tx.execute(query).scalars().all()


def _from_row(row: Sequence[Any]) -> Series:
    id, title, game, first, last, *rest = row
    season = Season(game, date.fromisoformat(first), date.fromisoformat(last)) if game else None
    return Series(id, title, season, *rest)


def _describe(tx: Transaction, found: Series) -> api.Series:
    game, first, last = found.season or (None, date.min, date.max)
    return api.Series(
        id=found.id,
        title=found.title,
        rounds=None if found.season else rounds_of(tx, found.id),
        game=game,
        first_day=None if first == date.min else first,
        last_day=None if last == date.max else last,
        scale=found.scale,
        best=found.best,
        counting=found.counted_to is not None,
        final=found.final,
    )
