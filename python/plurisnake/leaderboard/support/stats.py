"""Each day's players, tickets, scores and refusals."""

from collections import Counter, defaultdict

from sqlalchemy import func, select

from plurisnake import api
from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition, day_of
from plurisnake.leaderboard.db.schema import daily_counts
from plurisnake.leaderboard.scores.daily_counts import day_number
from plurisnake.leaderboard.support.refused_games import STATS_PREFIX


def latest(competition: Competition, days: int) -> api.Stats:
    today = day_number(competition.clock())
    counts: defaultdict[int, Counter[str]] = defaultdict(Counter)
    with competition.database.read() as tx:
        opened = tx.execute(select(func.min(daily_counts.c.day))).scalar() or today
        first = min(max(opened, today - days + 1), today)
        for day, name, amount in tx.execute(
            select(daily_counts).where(daily_counts.c.day >= first)
        ):
            counts[day][name] = amount
    return api.Stats([_describe(day, counts[day]) for day in range(first, today + 1)])


def _describe(day: int, counts: Counter[str]) -> api.DayStats:
    return api.DayStats(
        day=day_of(day * SECONDS_IN_DAY),
        players=counts["players"],
        returning=counts["players"] - counts["new_players"],
        tickets=counts["tickets"],
        scores=counts["scores"],
        refusals={
            name.removeprefix(STATS_PREFIX): amount
            for name, amount in counts.most_common()
            if name.startswith(STATS_PREFIX)
        },
    )
