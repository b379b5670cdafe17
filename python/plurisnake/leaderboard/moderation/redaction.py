"""Takes an erased player's name and user id out of the reasons that others have written.

Only reasons about them, or about someone who shared a line with them, are searched. Otherwise
anyone could blank a word throughout the log, by taking it as a name and erasing themselves.
"""

import re

from sqlalchemy import select, update

from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import actions, reports
from plurisnake.leaderboard.moderation import lines

MARK = "[erased]"

_ABOUT_PLAYERS = {table: among(table.c.player, "players") for table in (actions, reports)}


def without(player: Player, text: str) -> str:
    words = sorted(filter(None, (player.name, player.user_id)), key=len, reverse=True)
    return re.sub(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", MARK, text)


def redact_reasons(database: Database, player: Player) -> None:
    """A line can have many players, so the search is made without the writers' lock."""
    with database.read() as tx:
        related = {"players": {player.id, *lines.sharing_with(tx, player.id)}}
        changes = [
            update(table).where(about, table.c.reason == reason).values(reason=redacted)
            for table, about in _ABOUT_PLAYERS.items()
            for reason in tx.scalars(select(table.c.reason).where(about).distinct(), related).all()
            if (redacted := without(player, reason)) != reason
        ]
    if changes:
        with database.write() as tx:
            for change in changes:
                tx.execute(change, related)
