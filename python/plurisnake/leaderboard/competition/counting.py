"""Counting that is too long for one transaction: a new series, and a round's early entries.

It goes in batches, with its progress in the database, so any process carries on after a crash.
Meanwhile each new score adds its gain as ever. That keeps a right total right, and a wrong one
is still to be counted.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.pace import BATCH_SECONDS, Pace
from plurisnake.store import Transaction, entries, series, standings

SHIFT_SECONDS = 1.0


def count_series(competition: Competition, id: str, seconds: float) -> bool:
    """Counts until it is done or the time is up. Gives whether the time ran out."""
    pace = Pace(competition, seconds)
    while pace.has_time:
        with competition.database.read() as tx:
            seen = series.with_id(tx, id)
            if seen is None or seen.counted_to is None:
                return False
            wanted = pace.size
            players = standings.players_in_series(tx, id, after=seen.counted_to, limit=wanted)
        with pace.batch() as tx:
            if is_ours := series.with_id(tx, id) == seen:
                standings.recount_series(tx, id, players)
                series.note_progress(tx, seen, players[-1] if len(players) == wanted else None)
        if not is_ours:
            _make_way(competition, id)
    return True


def _make_way(competition: Competition, id: str) -> None:
    """Waits while another counts the series. Two would leave the lock no time free."""
    for _ in range(int(SHIFT_SECONDS / (pause := 5 * BATCH_SECONDS))):
        with competition.database.read() as tx:
            found = series.with_id(tx, id)
        if found is None or found.counted_to is None:
            return
        time.sleep(pause)


def count_early_entries(competition: Competition) -> bool:
    """Counts for one shift the entries whose rounds have opened. Gives whether more are left."""
    pace = Pace(competition, SHIFT_SECONDS)
    while pace.has_time:
        with pace.batch() as tx:
            if not entries.count_in(tx, competition.clock(), pace.size):
                return False
    return True


def carry_on(competition: Competition) -> bool:
    """Does one shift of whatever is left to count. Gives whether more is left."""
    with competition.database.read() as tx:
        is_due = entries.are_due(tx, competition.clock())
        uncounted = series.first_uncounted(tx)
    if is_due:
        return count_early_entries(competition)
    return uncounted is not None and count_series(competition, uncounted, SHIFT_SECONDS)


@contextmanager
def reading_ranks(competition: Competition) -> Iterator[Transaction]:
    """A snapshot in which the early entries of a round that has just opened count already."""
    with competition.database.read() as tx:
        if not entries.are_due(tx, competition.clock()):
            yield tx
            return
    count_early_entries(competition)
    with competition.database.read() as tx:
        yield tx
