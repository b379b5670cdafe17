"""Shares CPU time among addresses, for requests whose cost is known only when they are done."""

import asyncio
import math
import time
from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

from plurisnake.leaderboard.http.rate_limit import Meter, RateLimiter
from plurisnake.leaderboard.limits import Limits

# An address may run enough reads at once to reach its rate when each takes this long.
TYPICAL_READ_SECONDS = 0.04
MIN_CONCURRENT_READS = 2
# CPU time that is not charged.
FREE_SECONDS = 0.005
# Beyond that an address may take this much for each request of its rate: a tenth, by default.
SECONDS_PER_REQUEST = 0.002
BURST_SECONDS = 1.0
# So that one slow response, such as the first that needs a day's par, cuts nobody off.
MAX_CHARGE_SECONDS = BURST_SECONDS / 2


class CpuBudget:
    """Queues an address's reads, so that a burst of costly ones is stopped after a few."""

    def __init__(self, limits: Limits | None) -> None:
        usual = Limits().address_rate
        rate = max(limits.address_rate, usual) if limits else math.inf
        burst = BURST_SECONDS / SECONDS_PER_REQUEST / usual
        self._time = RateLimiter(Limits(address_rate=rate, burst_seconds=burst), "address")
        self._time.message = "this address's requests have taken too much of the server's time"
        slots = max(rate * TYPICAL_READ_SECONDS, MIN_CONCURRENT_READS)
        self._slots = None if math.isinf(slots) else int(slots)
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()
        self.concurrent_requests = 0
        """All that are being served. The CPU time that passes is divided among them."""

    async def acquire(self, meter: Meter, *, is_read: bool) -> Callable[[], None] | None:
        """Waits for a slot, and gives what releases it. Writes do not wait: they share commits."""
        if self._slots is None or meter.sender is None:
            return None
        account, queue = (meter.sender, is_read), asyncio.Semaphore(self._slots)
        if is_read:
            queue = self._queues.setdefault((account, asyncio.get_running_loop()), queue)
        await queue.acquire()
        try:
            meter.check_burst()
            self._time.admit(account, 0)
        except BaseException:
            queue.release()
            raise
        started, at_start = time.process_time(), self.concurrent_requests + 1

        def release() -> None:
            queue.release()
            share = (time.process_time() - started) / max(at_start, self.concurrent_requests)
            if (cost := min(share - FREE_SECONDS, MAX_CHARGE_SECONDS)) > 0:
                self._time.admit(account, cost / SECONDS_PER_REQUEST, forgiven=math.inf)

        return release
