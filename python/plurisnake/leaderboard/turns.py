"""Shares the processor among addresses, for requests whose cost shows only when they are done."""

import asyncio
import math
import time
from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

from plurisnake.leaderboard.competition.limits import Limits
from plurisnake.leaderboard.throttle import Meter, Throttle

# An address has enough turns to reach its rate with answers that take this long.
TURN_SECONDS = 0.04
FEWEST_TURNS = 2
# Processor time that a request may take for nothing.
FREE_SECONDS = 0.005
# Beyond that an address may take this much for each request of its rate: a tenth, by default.
SECONDS_PER_REQUEST = 0.002
SAVED_SECONDS = 1.0
# So that one slow answer, such as the first that needs a day's par, cuts nobody off.
DEAREST_SECONDS = SAVED_SECONDS / 2


class Turns:
    """Makes an address's reads queue, so that a burst of costly ones is stopped after a few."""

    def __init__(self, limits: Limits | None) -> None:
        usual = Limits().address_rate
        rate = max(limits.address_rate, usual) if limits else math.inf
        saved = SAVED_SECONDS / SECONDS_PER_REQUEST / usual
        self._time = Throttle(Limits(address_rate=rate, burst_seconds=saved), "address")
        self._time.complaint = "this address's requests have taken too much of the server's time"
        self._at_once = None if math.isinf(rate) else max(int(rate * TURN_SECONDS), FEWEST_TURNS)
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self.working = 0
        """The requests being worked on, with a turn or without. They share the time that passes."""

    async def take(self, meter: Meter, *, is_read: bool) -> Callable[[], None] | None:
        """Waits for a turn, and gives what ends it. Writes do not wait: they share commits."""
        if self._at_once is None or meter.sender is None:
            return None
        account, queue = (meter.sender, is_read), asyncio.Semaphore(self._at_once)
        if is_read:
            queue = self._queues.setdefault((account, asyncio.get_running_loop()), queue)
        await queue.acquire()
        try:
            meter.check_burst()
            self._time.admit(account, 0)
        except BaseException:
            queue.release()
            raise
        started, company = time.process_time(), self.working + 1

        def end() -> None:
            queue.release()
            share = (time.process_time() - started) / max(company, self.working)
            if (cost := min(share - FREE_SECONDS, DEAREST_SECONDS)) > 0:
                self._time.admit(account, cost / SECONDS_PER_REQUEST, forgiven=math.inf)

        return end
