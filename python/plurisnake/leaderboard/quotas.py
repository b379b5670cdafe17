"""Daily quotas, which are kept in the database."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date
from typing import Literal

from sqlalchemy import bindparam, delete, select

from plurisnake.leaderboard.context import Competition, day_of, end_of
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import quotas
from plurisnake.leaderboard.refusals import Refusal

_USED = Query(select(quotas).where(among(quotas.c.account, "accounts")))
_SPEND = Insert(quotas, "DO UPDATE SET used = quotas.used + excluded.used")
_FORGET = delete(quotas).where(quotas.c.account < bindparam("day"))


class Quota:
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
        accounts = [f"{kind}/{holder}" for holder in holders]
        self._used = used(tx, self._day, accounts) if limits else Counter()
        self._taken: Counter[str] = Counter()

    def take(self, holder: object, amount: int = 1) -> None:
        if self._most is None:
            return
        account = f"{self._kind}/{holder}"
        if self._used[account] + self._taken[account] + amount > self._most:
            raise Refusal(
                "quota_exceeded",
                f"the quota of {self._most:,} {self._kind} a day is used up until midnight UTC",
                retry_after=end_of(self._day) - self._now,
            )
        self._taken[account] += amount

    def save(self) -> None:
        spend(self._tx, self._day, self._taken)


def used(tx: Transaction, day: date, accounts: Collection[str]) -> Counter[str]:
    prefix = f"{day}/"
    rows = _USED(tx, accounts=[prefix + account for account in accounts])
    return Counter({account.removeprefix(prefix): amount for account, amount in rows})


def spend(tx: Transaction, day: date, amounts: Mapping[str, int]) -> None:
    prefix = f"{day}/"
    _SPEND(tx, [(prefix + account, amount) for account, amount in amounts.items()])


def forget_before(tx: Transaction, day: date) -> None:
    tx.execute(_FORGET, {"day": str(day)})
