"""Delivers the events to a receiver: in order, at least once, and from one process at a time.

The database holds the last id that was delivered, and a lease that says who may deliver. One
thread posts and another keeps those two up to date, so a slow receiver neither holds a
transaction open nor lets the lease run out. After a crash, the last few events are sent again.
"""

import logging
import secrets
import time
from contextlib import closing, suppress

from plurisnake.leaderboard.background import Worker
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import StoreError, Transaction, settings
from plurisnake.leaderboard.events import log
from plurisnake.leaderboard.events.receiver import NotDelivered, Receiver

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.25
LEASE_SECONDS = 8.0
RENEW_SECONDS = 2.0
FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 15.0
PAGE = 256
# A page has names in it, and one of those players may be erased meanwhile.
PAGE_SECONDS = 1.0
_DELIVERED, _LEASE = "webhook/delivered", "webhook/lease"


def undelivered(tx: Transaction) -> int:
    return log.count_after(tx, _delivered(tx))


def _delivered(tx: Transaction) -> int:
    return int(settings.get(tx, _DELIVERED) or 0)


class Webhook:
    def __init__(self, competition: Competition, receiver: Receiver) -> None:
        self._competition = competition
        self._receiver = receiver
        self._workers = (
            Worker("the webhook", self._deliver, POLL_SECONDS),
            Worker("the webhook's lease", self._keep_lease, POLL_SECONDS),
        )
        self._name = secrets.token_hex(8)
        # The lease's thread writes these two.
        self._saved = 0
        self._leased_until = 0.0
        # The posting thread writes these.
        self._sent = 0
        self._retry_at = self._retry_seconds = 0.0

    def start(self) -> None:
        for worker in self._workers:
            worker.start()

    def stop(self) -> None:
        """Hands the lease back, so that a restart goes on at once and repeats nothing."""
        for worker in self._workers:
            worker.stop()
        if self._leased_until:
            with suppress(StoreError):
                self._save(lease_seconds=0)
            self._leased_until = 0.0

    def _deliver(self) -> bool:
        started = time.time()
        if not self._retry_at <= started < self._leased_until:
            return False
        events = log.page(self._competition, max(self._sent, self._saved), PAGE).events
        with closing(self._receiver):
            for event in events:
                if time.time() > min(self._leased_until, started + PAGE_SECONDS):
                    break
                try:
                    self._receiver.post(event)
                except NotDelivered as cause:
                    self._back_off(event.id, cause)
                    return False
                self._sent, self._retry_seconds = event.id, 0
        return bool(events)

    def _back_off(self, id: int, cause: NotDelivered) -> None:
        wait = min(2 * self._retry_seconds or FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS)
        self._retry_at, self._retry_seconds = time.time() + wait, wait
        logger.warning("the webhook did not take event %d (%s): next try in %g s", id, cause, wait)

    def _keep_lease(self) -> None:
        """An idle server writes nothing, and lets its lease run out."""
        is_fresh = self._leased_until - time.time() > LEASE_SECONDS - RENEW_SECONDS
        if self._sent <= self._saved:
            with self._competition.database.read() as tx:
                is_idle = log.id_before_latest(tx, 0) <= _delivered(tx)
                if is_idle or is_fresh or self._is_leased_to_another(tx):
                    return
        self._save(LEASE_SECONDS)

    def _save(self, lease_seconds: float) -> None:
        until = 0.0
        with self._competition.database.write() as tx:
            delivered = max(self._sent, _delivered(tx))
            settings.put(tx, _DELIVERED, str(delivered))
            if not self._is_leased_to_another(tx):
                until = time.time() + lease_seconds
                settings.put(tx, _LEASE, f"{self._name} {until}")
        self._saved, self._leased_until = delivered, until

    def _is_leased_to_another(self, tx: Transaction) -> bool:
        holder, until = (settings.get(tx, _LEASE) or "nobody 0").split()
        # A lease far in the future was written before the clock was set back.
        return holder != self._name and 0 < float(until) - time.time() < 2 * LEASE_SECONDS
