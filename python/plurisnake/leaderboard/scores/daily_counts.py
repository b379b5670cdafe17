"""Counts each day's players, tickets and scores as they come, so the counts outlive the rows."""

from collections.abc import Collection, Mapping

from sqlalchemy import select

from plurisnake.leaderboard.context import SECONDS_IN_DAY
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import Insert, Query, among
from plurisnake.leaderboard.db.schema import daily_counts, last_played

_ADD = Insert(daily_counts, "DO UPDATE SET amount = daily_counts.amount + excluded.amount")
_LAST_DAYS = Query(select(last_played).where(among(last_played.c.player, "players")))
_SET_LAST_DAY = Insert(last_played, "DO UPDATE SET day = excluded.day")


def day_number(moment: float) -> int:
    return int(moment // SECONDS_IN_DAY)


def add(
    tx: Transaction, now: float, amounts: Mapping[str, int], players: Collection[int] = ()
) -> None:
    """Adds to today's counts, and counts those of `players` who have not yet played today."""
    day = day_number(now)
    if players:
        last = dict(_LAST_DAYS(tx, players=players))
        arrived = {player for player in players if last.get(player, -1) < day}
        _SET_LAST_DAY(tx, [(player, day) for player in arrived])
        amounts = {**amounts, "players": len(arrived), "new_players": len(arrived - last.keys())}
    _ADD(tx, [(day, name, amount) for name, amount in amounts.items() if amount])
