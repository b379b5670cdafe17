"""What each account has used of its daily allowance."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date

from sqlalchemy import Connection, bindparam, delete, select

from plurisnake.store.bulk import Insert, among
from plurisnake.store.schema import quotas

_USED = select(quotas).where(among(quotas.c.account, "accounts"))
_SPEND = Insert(quotas, "DO UPDATE SET used = quotas.used + excluded.used")
_FORGET = delete(quotas).where(quotas.c.account < bindparam("day"))


def used(tx: Connection, day: date, accounts: Collection[str]) -> Counter[str]:
    prefix = f"{day}/"
    rows = tx.execute(_USED, {"accounts": [prefix + account for account in accounts]}).all()
    return Counter({account.removeprefix(prefix): amount for account, amount in rows})


def spend(tx: Connection, day: date, amounts: Mapping[str, int]) -> None:
    prefix = f"{day}/"
    _SPEND(tx, [(prefix + account, amount) for account, amount in amounts.items()])


def forget_before(tx: Connection, day: date) -> None:
    tx.execute(_FORGET, {"day": str(day)})
