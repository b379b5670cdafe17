"""Ranking work that is too long for one transaction: a new series, and a round's early entries.

It runs in batches, with its progress in the database, so any process can resume it after a crash.
Meanwhile each new score adds its gain as usual. That keeps a right total right, and a wrong one
has yet to be recomputed.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.batches import BATCH_SECONDS, Batches
from plurisnake.leaderboard.rounds import series
from plurisnake.leaderboard.rounds.series import Series
from plurisnake.leaderboard.scores import best_scores, entries, rank_index

SLICE_SECONDS = 1.0


def total_series(competition: Competition, id: str, seconds: float) -> bool:
    """Computes totals until they are done or the time is up. Gives whether the time ran out."""
    batches = Batches(competition.database, seconds)
    while batches.has_time:
        with competition.database.read() as tx:
            seen = series.with_id(tx, id)
            if seen is None or seen.counted_to is None:
                return False
            wanted = batches.size
            players = best_scores.players_in_series(tx, id, after=seen.counted_to, limit=wanted)
        with batches.batch() as tx:
            if is_ours := series.with_id(tx, id) == seen:
                total_players(tx, seen, players, are_last=len(players) < wanted)
        if not is_ours:
            _wait_for_other_process(competition, id)
    return True


def total_players(tx: Transaction, of: Series, players: list[int], *, are_last: bool) -> None:
    best_scores.recount_series(tx, of, players)
    if are_last and of.removed:
        rank_index.forget(tx, of.id)
        series.delete_row(tx, of.id)
    else:
        series.change(tx, of.id, counted_to=None if are_last else players[-1])


def _wait_for_other_process(competition: Competition, id: str) -> None:
    """Two that worked on one series would never leave the writers' lock free."""
    for _ in range(int(SLICE_SECONDS / (pause := 5 * BATCH_SECONDS))):
        with competition.database.read() as tx:
            found = series.with_id(tx, id)
        if found is None or found.counted_to is None:
            return
        time.sleep(pause)


def rank_early_entries(competition: Competition) -> bool:
    """Works for one slice on entries whose rounds have opened. Gives whether more are left."""
    batches = Batches(competition.database, SLICE_SECONDS)
    while batches.has_time:
        with batches.batch() as tx:
            if not entries.rank_early(tx, competition.clock(), batches.size):
                return False
    return True


def resume_backfill(competition: Competition) -> bool:
    """Does one slice of whatever is unfinished. Gives whether more is left."""
    with competition.database.read() as tx:
        is_due = entries.are_due(tx, competition.clock())
        uncounted = series.first_uncounted(tx)
    if is_due:
        return rank_early_entries(competition)
    return uncounted is not None and total_series(competition, uncounted, SLICE_SECONDS)


@contextmanager
def reading_ranks(competition: Competition) -> Iterator[Transaction]:
    """A snapshot in which the early entries of a round that has just opened are ranked."""
    with competition.database.read() as tx:
        if not entries.are_due(tx, competition.clock()):
            yield tx
            return
    rank_early_entries(competition)
    with competition.database.read() as tx:
        yield tx
