"""The players who sent one line of play. They share a case, since it has one explanation.

A deterministic honest method cannot be told from copying, so a large group is never held for it.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, delete, select, update

from plurisnake import api
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import entries, flags, holds
from plurisnake.leaderboard.moderation.case_priority import (
    Copy,
    first_player,
    line_name,
    trace_lines,
)
from plurisnake.leaderboard.moderation.pending import NOT_HIDDEN, is_playing
from plurisnake.leaderboard.scores.holds import recount

LARGEST_HELD_GROUP = 5

_KNOWN = select(flags.c.entry, flags.c.line).where(
    among(flags.c.entry, "sources"), flags.c.line.concat("").is_not(None)
)
_ON_LINE = flags.c.line == bindparam("name")
_FLAGGED = select(flags.c.player).where(_ON_LINE).distinct().order_by(flags.c.player)
_COPIERS = (
    _FLAGGED.join_from(flags, entries, entries.c.id == flags.c.entry)
    .where(~flags.c.dismissed, NOT_HIDDEN, is_playing(flags.c.player))
    .limit(api.MAX_GROUP)
)
_ENTRIES = select(flags.c.entry).where(_ON_LINE).union(select(flags.c.source).where(_ON_LINE))
_FIRST_FLAGGED = _FLAGGED.limit(LARGEST_HELD_GROUP + 1)
_MARK_LARGE = update(flags).where(_ON_LINE).values(in_large_group=True)
_RELEASE = delete(holds).where(holds.c.flag.in_(select(flags.c.id).where(_ON_LINE)))


def trace(tx: Transaction, copies: Collection[Copy]) -> dict[int, str]:
    """The line of each new copy, by entry."""
    sources = {copy.source for copy in copies if copy.source}
    lines = trace_lines(copies, dict(tx.execute(_KNOWN, {"sources": sources}).all()))
    return {copy.entry: lines[copy.entry] for copy in copies}


def grow(tx: Transaction, joining: Collection[tuple[int, str]]) -> set[str]:
    """Takes the players who are about to be flagged, each with a line. Gives the large lines.

    Whoever was held for a line that has just become large is released.
    """
    newcomers = defaultdict(set)
    for player, line in joining:
        newcomers[line].add(player)
    large, released = set(), set()
    for line, new in newcomers.items():
        before = {first_player(line), *tx.execute(_FIRST_FLAGGED, {"name": line}).scalars()}
        if len(before | new) > LARGEST_HELD_GROUP:
            large.add(line)
            if len(before) <= LARGEST_HELD_GROUP:
                tx.execute(_MARK_LARGE, {"name": line})
                released |= set(tx.scalars(_RELEASE.returning(holds.c.player), {"name": line}))
    if released:
        recount(tx, released)
    return large


def copiers(tx: Transaction, line: str) -> list[int]:
    """The players who have an open flag on a line."""
    return list(tx.execute(_COPIERS, {"name": line}).scalars())


def sharing_with(tx: Transaction, player: int) -> set[int]:
    """Everyone on a line that the player began or joined, whether or not it has been decided."""
    own = tx.scalars(select(flags.c.line).where(flags.c.player == player).distinct())
    joined = set(filter(None, own))
    began = (flags.c.line > line_name(player, None)) & (flags.c.line < line_name(player, "~"))
    flagged = (
        select(flags.c.player)
        .where(began)
        .union(select(flags.c.player).where(among(flags.c.line, "lines")))
    )
    return {*tx.scalars(flagged, {"lines": joined}), *map(first_player, joined)}


def entries_on(tx: Transaction, line: str) -> set[int]:
    """The copies and their sources."""
    return set(filter(None, tx.scalars(_ENTRIES, {"name": line})))


def group_of(
    player: int, line: str, copiers: list[int], people: Mapping[int, players.Player]
) -> list[int]:
    """A line's other players. Its first comes first, if `people` has them and they may play."""
    first = people.get(first_player(line))
    senders = [first.id, *copiers] if copiers and first and not first.banned else copiers
    return [other for other in dict.fromkeys(senders) if other != player][: api.MAX_GROUP]
