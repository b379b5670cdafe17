"""Makes rounds and series final once nothing is left to wait for, and announces their winners."""

from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import islice

from sqlalchemy import bindparam, exists, func, select

from plurisnake import api
from plurisnake.leaderboard.context import Competition, end_of
from plurisnake.leaderboard.db import Transaction, schema
from plurisnake.leaderboard.events import log as events
from plurisnake.leaderboard.rounds import daily, series, stored
from plurisnake.leaderboard.rounds.series import Series
from plurisnake.leaderboard.scores import entries, holds, ranking_pages

POLL_SECONDS = 0.25
# So many share a transaction, which keeps other writers waiting.
AT_ONCE = 16

_LAST_ENTRY = (
    select(func.max(schema.entries.c.id))
    .where(schema.entries.c.round == schema.rounds.c.id)
    .correlate(schema.rounds)
)
# One query, since rounds pile up here for as long as nobody judges their held entries.
_SETTLED = (
    select(schema.rounds.c.id)
    .where(schema.NOT_FINAL, schema.rounds.c.closes_at <= bindparam("now"))
    .where(schema.rounds.c.id.not_in(holds.ROUNDS_AWAITING_REVIEW))
    # Entries are screened in order of arrival, so the backlog need not be searched.
    .where(~exists().where(schema.backlog.c.entry <= _LAST_ENTRY.scalar_subquery()))
    .order_by(schema.rounds.c.closes_at, schema.rounds.c.id)
    .limit(AT_ONCE)
)


def announce(competition: Competition) -> bool:
    """Gives whether it announced anything, and so whether more may be ready."""
    # Looking needs no lock, and nearly always finds nothing.
    with competition.database.read() as tx:
        if not _ready(competition, tx):
            return False
    with competition.database.write() as tx:
        for finish in _ready(competition, tx):
            finish()
    return True


def _ready(competition: Competition, tx: Transaction) -> list[Callable[[], None]]:
    now = competition.clock()
    settled = tx.scalars(_SETTLED, {"now": now}).all()
    if settled and not entries.are_due(tx, now):
        return [partial(_finish_round, tx, id) for id in settled]
    summed = series.awaiting_final(tx, competition.today())
    ended = (partial(_finish_series, tx, it) for it in summed if _has_ended(competition, tx, it))
    return list(islice(ended, AT_ONCE))


def _has_ended(competition: Competition, tx: Transaction, summed: Series) -> bool:
    """Whether no day of it is still to come. One that nobody played has no row."""
    if summed.season:
        last_day = summed.season.last_day
    elif rounds := series.rounds_of(tx, summed.id):
        unplayed = set(rounds) - stored.with_ids(tx, rounds).keys()
        last_day = max(filter(None, map(daily.day_of_round, unplayed)), default=date.min)
    else:
        return False
    return end_of(last_day) + daily.grace_seconds(tx) <= competition.clock()


def _finish_round(tx: Transaction, id: str) -> None:
    stored.make_final(tx, id)
    events.became_final(tx, "round.final", id, _winners(tx, id))


def _finish_series(tx: Transaction, summed: Series) -> None:
    series.change(tx, summed.id, final=True)
    events.became_final(tx, "series.final", summed.id, _winners(tx, summed.id))


def _winners(tx: Transaction, id: str) -> list[api.Row]:
    return ranking_pages.page(tx, id, api.WINNERS).rows
