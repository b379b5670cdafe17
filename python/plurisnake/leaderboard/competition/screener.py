"""Screens accepted entries in order of arrival, off the request path.

An entry leaves the backlog in the transaction that stores its flags, so a crash skips nothing and
two processes that screen the same entry do no harm. A lease only saves them the wasted work.
The same thread carries on with any counting that is unfinished.
"""

import atexit
import logging
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import cast

from plurisnake import Replay, ReplayError, screening
from plurisnake.leaderboard.competition import counting, par
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.store import StoreError, Transaction, backlog, entries, flags, settings
from plurisnake.store.entries import Entry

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
        self._par = lru_cache(CACHED_PARS)(self._trace_par)
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._scores_arrived = False

    def start(self) -> None:
        if self._thread is None:
            self._stopping.clear()
            self._thread = threading.Thread(target=self._run, name="screener", daemon=True)
            self._thread.start()
            # A mounted application is told of no shutdown.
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
        """Screens the oldest waiting entries, and says how many there were."""
        with self._database.read() as tx:
            ids = backlog.oldest(tx, BATCH)
            if not ids or self._is_leased_to_another(tx):
                return 0
            stale = settings.get(tx, "index") != str(screening.KEYS_VERSION)
            waiting = entries.with_ids(tx, ids)
        if stale:
            self._adopt_index()
            return self.screen_batch()
        found, postings = self._examine(waiting)
        with self._database.write() as tx:
            if ours := backlog.finish(tx, ids):
                flags.add(tx, [flag for flag in found if flag.entry in ours])
                backlog.post(tx, [posting for posting in postings if posting[1] in ours])
                settings.put(tx, "screener", f"{self._name} {time.time()}")
        return len(ids)

    def _run(self) -> None:
        pause = 0.0
        while not self._stopping.wait(pause):
            self._scores_arrived = False
            try:
                is_counting = counting.carry_on(self._competition)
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

    def _trace_par(self, round: str) -> screening.Trace:
        return screening.Trace(par.find(self._competition, round))

    def _examine(
        self, waiting: Sequence[Entry]
    ) -> tuple[list[flags.NewFlag], list[tuple[int, int, int]]]:
        """The flags that these entries earn, and their rows for the index."""
        raised: defaultdict[int, list[screening.Flag | None]] = defaultdict(list)
        games = {}
        for entry in waiting:
            if replay := _load(entry):
                trace = screening.Trace(replay)
                games[entry.id] = screening.Entry(entry.id, entry.player, trace)
                raised[entry.id] += screening.timing_flags(replay)
                if trace.puzzle == (solved := self._par(entry.round)).puzzle:
                    raised[entry.id].append(screening.solver_like(trace, solved))

        with self._database.read() as tx:
            shortlists, postings = _look_up(tx, games.values())
            wanted = {id for shortlist in shortlists.values() for id in shortlist}
            known = games | {game.id: game for game in load_games(tx, wanted - games.keys())}
        for id, shortlist in shortlists.items():
            earlier = [known[other] for other in shortlist if other in known]
            raised[id].append(screening.copy(games[id], earlier))

        owners = {entry.id: entry.player for entry in waiting}
        found = [
            flags.NewFlag(id, owners[id], flag.kind, {**flag.evidence, "message": flag.message})
            for id, candidates in raised.items()
            for flag in candidates
            if flag
        ]
        return found, postings


def _look_up(
    tx: Transaction, games: Collection[screening.Entry]
) -> tuple[dict[int, list[int]], list[tuple[int, int, int]]]:
    """For each game, the earlier ones worth comparing; and the rows that file the games."""
    keys = {game.id: game.trace.keys for game in games}
    index = backlog.postings(tx, {key for own in keys.values() for key in own})
    shortlists, new = {}, []
    for id, owner, _ in games:
        own, player = keys[id], cast(int, owner)
        if shared := [index[key] for key in own if key in index]:
            shortlists[id] = screening.shortlist(shared, player)
        for key in own:
            if len(index[key]) < screening.ENTRIES_PER_KEY:
                index[key].append((id, player))
                new.append((key, id, player))
    return shortlists, new


def load_games(tx: Transaction, ids: Iterable[int]) -> list[screening.Entry]:
    """These entries as screening compares them. Only their traces stay in memory."""
    wanted = sorted(ids)
    return [
        screening.Entry(entry.id, entry.player, screening.Trace(replay))
        for start in range(0, len(wanted), entries.PAGE)
        for entry in entries.with_ids(tx, wanted[start : start + entries.PAGE])
        if (replay := _load(entry))
    ]


def _load(entry: Entry) -> Replay | None:
    try:
        return Replay.from_bytes(entry.data)
    except ReplayError as error:
        # It loaded when it was accepted, so it is damaged; it must not hold up the rest.
        logger.error("entry %d cannot be screened: it is %s", entry.id, error.code)
        return None
