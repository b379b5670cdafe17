"""What each account has used of its daily allowance."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date

from sqlalchemy import Connection, bindparam, delete, select

from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import quotas

_USED = select(quotas.c.account, quotas.c.used).where(
    quotas.c.day == bindparam("day"), among(quotas.c.account, "accounts")
)
_SPEND = Insert(quotas, "DO UPDATE SET used = quotas.used + excluded.used")


def used(tx: Connection, day: date, accounts: Collection[str]) -> Counter[str]:
    rows = tx.execute(_USED, {"day": day.toordinal(), "accounts": accounts})
    return Counter({row.account: row.used for row in rows})


def spend(tx: Connection, day: date, amounts: Mapping[str, int]) -> None:
    _SPEND(tx, [(day.toordinal(), account, amount) for account, amount in amounts.items()])


def forget_before(tx: Connection, day: date) -> None:
    tx.execute(delete(quotas).where(quotas.c.day < day.toordinal()))
