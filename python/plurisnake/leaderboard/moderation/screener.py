"""Screens accepted entries in order of arrival, off the request path.

An entry leaves the backlog in the transaction that stores its flags, so a crash skips nothing and
two processes that screen the same entry do no harm. A lease only saves them the wasted work.
The same thread resumes any unfinished backfill.
"""

import atexit
import logging
import secrets
import threading
import time
from collections.abc import Hashable, Sequence
from functools import lru_cache, partial

from plurisnake import screening
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import StoreError, Transaction, settings
from plurisnake.leaderboard.moderation import backlog, flags, signals
from plurisnake.leaderboard.moderation.screening_storage import DatabaseStorage, arrivals
from plurisnake.leaderboard.rounds import par
from plurisnake.leaderboard.scores import backfill, entries
from plurisnake.leaderboard.scores.entries import Entry
from plurisnake.screening.driver import Driver
from plurisnake.screening.flag import as_stored

logger = logging.getLogger(__name__)

BATCH = 128
IDLE_SECONDS = 0.25
RETRY_SECONDS = 2.0
LEASE_SECONDS = 3.0
STOP_SECONDS = 10.0
# While scores are arriving, screening rests this many times as long as it worked.
REST_UNDER_LOAD = 4
CACHED_PARS = 16


class Screener:
    def __init__(self, competition: Competition) -> None:
        self._competition = competition
        self._database = competition.database
        self._name = secrets.token_hex(8)
        self._driver = Driver()
        self._find_par = lru_cache(CACHED_PARS)(partial(par.find, competition))
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._scores_arrived = False

    def start(self) -> None:
        if self._thread is None:
            self._stopping.clear()
            self._thread = threading.Thread(target=self._run, name="screener", daemon=True)
            self._thread.start()
            # Mounted apps get no lifespan events.
            atexit.register(self.stop)

    def stop(self) -> None:
        if thread := self._thread:
            self._stopping.set()
            thread.join(STOP_SECONDS)
            self._thread = None
            atexit.unregister(self.stop)

    def make_way(self) -> None:
        """Says that scores are arriving. They come first, and the backlog can wait."""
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
            self._adopt_index()
            return self.screen_batch()
        found, postings = self._screen(waiting)
        done = [entry.id for entry in waiting] or ids
        with self._database.write() as tx:
            if ours := backlog.finish(tx, done):
                flags.add(tx, [flag for flag in found if flag.entry in ours])
                backlog.post(tx, [posting for posting in postings if posting[1] in ours])
                settings.put(tx, "screener", f"{self._name} {time.time()}")
        return len(ids)

    def _run(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            self._scores_arrived = False
            try:
                is_counting = backfill.resume_backfill(self._competition)
                started = time.monotonic()
                screened = self.screen_batch()
            except StoreError as error:
                logger.warning("screening waits for the database: %s", error)
                pause = RETRY_SECONDS
            except Exception:
                logger.exception("screening failed, and will try again")
                pause = RETRY_SECONDS
            else:
                worked = time.monotonic() - started
                pause = min(worked * REST_UNDER_LOAD, RETRY_SECONDS) if self._scores_arrived else 0
                if screened < BATCH and not is_counting:
                    pause = max(pause, IDLE_SECONDS)

    def _is_leased_to_another(self, tx: Transaction) -> bool:
        holder, renewed = (settings.get(tx, "screener") or "nobody 0").split()
        return holder != self._name and abs(time.time() - float(renewed)) < LEASE_SECONDS

    def _adopt_index(self) -> None:
        """Keys made by another version of screening would match nothing, so all is done again."""
        with self._database.write() as tx:
            if settings.get(tx, "index") not in (None, str(screening.KEYS_VERSION)):
                backlog.start_again(tx)
            settings.put(tx, "index", str(screening.KEYS_VERSION))

    def _screen(
        self, waiting: Sequence[Entry]
    ) -> tuple[list[flags.NewFlag], list[tuple[int, int, Hashable]]]:
        """The flags that these entries earn, and their rows for the index."""
        for round in {entry.round for entry in waiting}:
            self._find_par(round)
        with self._database.read() as tx:
            measured = self._driver.measure(arrivals(waiting), DatabaseStorage(tx))
            raised = measured.flags(signals.in_force(tx))
        owners = {entry.id: entry.player for entry in waiting}
        found = [flags.NewFlag(id, owners[id], flag.kind, as_stored(flag)) for id, flag in raised]
        return found, measured.postings
