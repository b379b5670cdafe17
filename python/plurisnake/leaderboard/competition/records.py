"""What a moderator may look up: flags, the log, and a player's history."""

from typing import NamedTuple

from plurisnake import screening
from plurisnake.leaderboard.competition import moderator, names, rounds
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, backlog, entries, flags, moderation, players
from plurisnake.store.entries import Summary
from plurisnake.store.flags import Flag
from plurisnake.store.moderation import Action
from plurisnake.store.players import Player

ACTIONS_IN_HISTORY = 20


class History(NamedTuple):
    """Each list has the newest first."""

    player: Player
    entries: list[Summary]
    flags: list[Flag]
    actions: list[Action]


def history_of(tx: Transaction, player: Player) -> History:
    return History(
        player,
        entries.history(tx, player.id),
        flags.of_player(tx, player.id),
        moderation.logged(tx, limit=ACTIONS_IN_HISTORY, player=player.id),
    )


def look_up(
    competition: Competition, *, id: int | None, name: str | None, user: str | None
) -> History:
    with competition.database.read() as tx:
        if id is not None:
            return history_of(tx, moderator.find_player(tx, id))
        if name is not None:
            player = players.with_name(tx, names.key(name))
        else:
            player = players.with_user_id(tx, user or "")
        if player is None:
            raise Refusal("not_found", f"no player has that {'name' if name else 'user id'}")
        return history_of(tx, player)


def latest_flags(
    competition: Competition, limit: int, kind: str | None, round: str | None, *, settled: bool
) -> tuple[list[Flag], int]:
    """The flags, and how many entries are still to be screened."""
    if kind is not None and kind not in screening.KINDS:
        raise Refusal("bad_request", f"the kinds of flag are {', '.join(screening.KINDS)}")
    with competition.database.read() as tx:
        round = round and rounds.find(competition, tx, round).id
        found = flags.latest(tx, limit=limit, kind=kind, round=round, settled=settled)
        return found, backlog.size(tx)


def latest_actions(competition: Competition, limit: int) -> list[Action]:
    with competition.database.read() as tx:
        return moderation.logged(tx, limit=limit)
