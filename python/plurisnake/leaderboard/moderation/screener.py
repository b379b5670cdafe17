"""Screens accepted entries in order of arrival, off the request path.

An entry leaves the backlog in the transaction that stores its flags, so a crash skips nothing and
two processes that screen the same entry do no harm. A lease only saves them the wasted work.
The same thread resumes any unfinished backfill.
"""

import secrets
import time
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache, partial
from typing import cast

from plurisnake import screening
from plurisnake.leaderboard.background import Worker
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.moderation import backlog, copy_keys, flags, signals
from plurisnake.leaderboard.moderation.screening_storage import DatabaseStorage, arrivals
from plurisnake.leaderboard.rounds import par
from plurisnake.leaderboard.scores import backfill, entries
from plurisnake.screening import likeness
from plurisnake.screening.driver import CACHED_ROUNDS, Driver
from plurisnake.screening.flag import as_stored
from plurisnake.screening.storage import Arrival

BATCH = 128
IDLE_SECONDS = 0.25
LEASE_SECONDS = 3.0
# While scores keep the process this busy, screening rests up to 4 times as long as it worked.
BUSY_SHARE = 0.6
REST_UNDER_LOAD = 4
REST_STEP_SECONDS = 0.01
LONGEST_REST_SECONDS = 2.0


class Screener(Worker):
    def __init__(self, competition: Competition) -> None:
        super().__init__("screening", self._screen_and_rest, IDLE_SECONDS)
        self._competition = competition
        self._database = competition.database
        self._lease_name = secrets.token_hex(8)
        self._driver = Driver()
        self._find_par = lru_cache(CACHED_ROUNDS)(partial(par.find, competition))
        self._scores_arrived = False

    def note_score_arrived(self) -> None:
        """Scores come first: while they keep the process busy, the backlog can wait."""
        self._scores_arrived = True

    def screen_batch(self) -> int:
        """Screens a page of the oldest waiting entries. Says how many waited, up to `BATCH`."""
        with self._database.read() as tx:
            ids = backlog.oldest(tx, BATCH)
            if not ids or self._is_leased_to_another(tx):
                return 0
            stale = settings.get(tx, "index") != str(screening.KEYS_VERSION)
            waiting = next(entries.pages(tx, ids), [])
        if stale:
            self._rebuild_index()
            return self.screen_batch()
        arrived = arrivals(waiting)
        points = {id: likeness.points_of(game) for (id, _, game), _, _ in arrived}
        found, postings = self._screen(arrived, points)
        with self._database.write() as tx:
            if ours := backlog.finish(tx, [entry.id for entry in waiting] or ids):
                # A flag can be about an earlier leader, and any entry can have been erased since.
                remaining = entries.summaries(tx, {flag.entry for flag in found}) if found else {}
                flags.add(tx, [flag for flag in found if flag.entry in remaining])
                copy_keys.post(tx, [posting for posting in postings if posting[1] in ours])
                backlog.save_points(tx, [row for row in points.items() if row[0] in ours])
                settings.put(tx, "screener", f"{self._lease_name} {time.time()}")
        return len(ids)

    def _screen_and_rest(self) -> bool:
        """Gives whether more work is waiting."""
        self._scores_arrived = False
        is_backfilling = backfill.resume_backfill(self._competition)
        started = time.monotonic()
        screened = self.screen_batch()
        self._rest((time.monotonic() - started) * REST_UNDER_LOAD)
        return screened == BATCH or is_backfilling

    def _rest(self, most_seconds: float) -> None:
        """Waits while scores keep the process busy. On a quieter server that is one short look."""
        deadline = time.monotonic() + min(most_seconds, LONGEST_REST_SECONDS)
        while self._scores_arrived and (started := time.monotonic()) < deadline:
            cpu_seconds = time.process_time()
            if self._stopping.wait(REST_STEP_SECONDS):
                return
            if time.process_time() - cpu_seconds < BUSY_SHARE * (time.monotonic() - started):
                return

    def _is_leased_to_another(self, tx: Transaction) -> bool:
        holder, renewed = (settings.get(tx, "screener") or "nobody 0").split()
        return holder != self._lease_name and abs(time.time() - float(renewed)) < LEASE_SECONDS

    def _rebuild_index(self) -> None:
        """Keys made by another version of screening would match nothing, so they are made again."""
        with self._database.write() as tx:
            if settings.get(tx, "index") not in (None, str(screening.KEYS_VERSION)):
                copy_keys.clear(tx)
                backlog.requeue_open_rounds(tx, self._competition.clock())
            settings.put(tx, "index", str(screening.KEYS_VERSION))

    def _screen(
        self, arrived: Sequence[Arrival], points: Mapping[int, float]
    ) -> tuple[list[flags.NewFlag], list[tuple[int, int, Hashable]]]:
        """The flags that these entries and their rounds' leaders earn, and rows for the index."""
        for round in {arrival.round for arrival in arrived}:
            self._find_par(round)
        with self._database.read() as tx:
            storage, thresholds = DatabaseStorage(tx, points), signals.in_force(tx)
            grown = self._driver.rounds_to_review(arrived)
            ids = [id for round in grown for id in storage.leaders_with_points(round)]
            leaders = [each for page in entries.pages(tx, ids) for each in arrivals(page)]
            measured = self._driver.measure(arrived, storage)
            reviewed = self._driver.measure(leaders, storage, ["solver_outlier"])
        # An entry that is screened again can be among both.
        raised = {
            (id, flag.kind): flag
            for each in (measured, reviewed)
            for id, flag in each.flags(thresholds)
        }
        owners = {id: cast(int, player) for (id, player, _), _, _ in (*arrived, *leaders)}
        found = [
            flags.NewFlag(id, owners[id], kind, as_stored(flag))
            for (id, kind), flag in raised.items()
        ]
        return found, measured.postings
