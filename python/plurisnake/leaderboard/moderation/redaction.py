"""Takes an erased player's name and user id out of the reasons that others have written.

Only reasons about them, or about someone who shared a line with them, are searched. Otherwise
anyone could blank a word throughout the log, by taking it as a name and erasing themselves.
"""

import re

from sqlalchemy import select, update

from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import actions, reports
from plurisnake.leaderboard.moderation import lines

MARK = "[erased]"


def without(player: Player, text: str) -> str:
    words = sorted(filter(None, (player.name, player.user_id)), key=len, reverse=True)
    return re.sub(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, words))})(?!\w)", MARK, text)


def redact_reasons(tx: Transaction, player: Player) -> None:
    related = {"players": {player.id, *lines.sharing_with(tx, player.id)}}
    for table in (actions, reports):
        about = among(table.c.player, "players")
        for reason in tx.scalars(select(table.c.reason).where(about).distinct(), related).all():
            if (redacted := without(player, reason)) != reason:
                same = update(table).where(about, table.c.reason == reason)
                tx.execute(same.values(reason=redacted), related)
