"""A player's history, as a moderator sees it."""

from plurisnake import api
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.moderation import flags
from plurisnake.leaderboard.scores import entries

LISTED_ACTIONS = 20


def of(tx: Transaction, player: Player) -> api.History:
    return api.History(
        **vars(player.details()),
        banned=player.banned,
        entries=entries.history(tx, player.id),
        flags=flags.of_player(tx, player.id),
        actions=action_log.latest(tx, LISTED_ACTIONS, player=player.id),
    )
