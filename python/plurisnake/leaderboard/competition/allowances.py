"""Daily quotas."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

from plurisnake.leaderboard.competition.context import Competition, day_of, end_of
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, quotas


class Allowance:
    """Today's quota of one thing, for a few holders, read once and written once."""

    def __init__(
        self,
        competition: Competition,
        tx: Transaction,
        kind: Literal["signups", "tickets", "bytes", "reports"],
        holders: Collection[object],
    ) -> None:
        limits = competition.limits
        self._tx = tx
        self._kind = kind
        self._now = competition.clock()
        self._day = day_of(self._now)
        self._most: int | None = getattr(limits, f"daily_{kind}") if limits else None
        accounts = [self._account(holder) for holder in holders]
        self._used = quotas.used(tx, self._day, accounts) if limits else Counter()
        self._taken: Counter[str] = Counter()

    def take(self, holder: object, amount: int = 1) -> None:
        if self._most is None:
            return
        account = self._account(holder)
        if self._used[account] + self._taken[account] + amount > self._most:
            raise Refusal(
                "quota_exceeded",
                f"the quota of {self._most:,} {self._kind} a day is used up until midnight UTC",
                retry_after=end_of(self._day) - self._now,
            )
        self._taken[account] += amount

    def save(self) -> None:
        quotas.spend(self._tx, self._day, self._taken)

    def _account(self, holder: object) -> str:
        return f"{self._kind}/{holder}"
