"""Makes rounds and series final once nothing is left to wait for, and announces their winners."""

from collections.abc import Callable
from datetime import date
from functools import partial
from itertools import chain, islice

from sqlalchemy import func, select

from plurisnake import api
from plurisnake.leaderboard.context import Competition, end_of
from plurisnake.leaderboard.db import Transaction, schema
from plurisnake.leaderboard.events import log as events
from plurisnake.leaderboard.rounds import daily, series, stored
from plurisnake.leaderboard.rounds.series import Series
from plurisnake.leaderboard.rounds.stored import Round
from plurisnake.leaderboard.scores import entries, holds, ranking_pages

POLL_SECONDS = 0.25
# So many share a transaction, which keeps other writers waiting.
AT_ONCE = 16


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
    over = stored.awaiting_final(tx, now)
    rounds = (partial(_finish_round, tx, it) for it in over if _is_settled(tx, it, now))
    summed = series.awaiting_final(tx, competition.today())
    ended = (partial(_finish_series, tx, it) for it in summed if _has_ended(competition, tx, it))
    return list(islice(chain(rounds, ended), AT_ONCE))


def _is_settled(tx: Transaction, round: Round, now: float) -> bool:
    return (
        _is_screened(tx, round.id)
        and not entries.are_due(tx, now)
        and not holds.await_review(tx, round.id)
    )


def _is_screened(tx: Transaction, round: str) -> bool:
    """Entries are screened in order of arrival, so the backlog need not be searched."""
    last = select(func.max(schema.entries.c.id)).where(schema.entries.c.round == round)
    waiting = select(schema.backlog).where(schema.backlog.c.entry <= last.scalar_subquery())
    return tx.execute(waiting.limit(1)).first() is None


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


def _finish_round(tx: Transaction, round: Round) -> None:
    stored.make_final(tx, round.id)
    events.became_final(tx, "round.final", round.id, _winners(tx, round.id))


def _finish_series(tx: Transaction, summed: Series) -> None:
    series.change(tx, summed.id, final=True)
    events.became_final(tx, "series.final", summed.id, _winners(tx, summed.id))


def _winners(tx: Transaction, id: str) -> list[api.Row]:
    return ranking_pages.page(tx, id, api.WINNERS).rows
