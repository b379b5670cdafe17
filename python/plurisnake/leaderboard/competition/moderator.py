"""A moderator's actions. Each has a reason and is logged; all but erasure can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager

from plurisnake.leaderboard.competition import accounts, names, sessions
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, entries, flags, moderation, players, standings
from plurisnake.store.entries import Entry
from plurisnake.store.moderation import Decision
from plurisnake.store.players import Player


def decide(competition: Competition, moderator: str, reason: str) -> Decision:
    if not reason.strip():
        raise Refusal("bad_request", "give a reason: it is kept in the log")
    storable = (names.UNSTORABLE.sub("\ufffd", text.strip()) for text in (moderator, reason))
    return Decision(competition.clock(), *storable)


def find_player(tx: Transaction, id: int) -> Player:
    if (player := players.with_id(tx, id)) is None:
        raise Refusal("not_found", f"there is no player {id}")
    return player


def find_entry(tx: Transaction, id: int) -> Entry:
    if (entry := entries.with_id(tx, id)) is None:
        raise Refusal("not_found", f"there is no entry {id}")
    return entry


class Moderator:
    """Acts under one decision, in one transaction: on all that is named, or on none of it.

    Each method says whether it changed anything.
    """

    def __init__(self, tx: Transaction, decision: Decision) -> None:
        self._tx = tx
        self._decision = decision

    def set_hidden(self, entry: int, hidden: bool) -> bool:
        return moderation.set_hidden(self._tx, find_entry(self._tx, entry), hidden, self._decision)

    def set_dismissed(self, id: int, dismissed: bool) -> bool:
        if (flag := flags.with_id(self._tx, id)) is None:
            raise Refusal("not_found", f"there is no flag {id}")
        if flag.dismissed == dismissed:
            return False
        flags.set_dismissed(self._tx, id, dismissed)
        self._log("dismiss" if dismissed else "reopen", flag.player, f"flag {id}")
        return True

    def ban(self, id: int) -> bool:
        player = find_player(self._tx, id)
        if player.banned:
            return False
        accounts.ban(self._tx, player)
        self._log("ban", id)
        return True

    def unban(self, id: int) -> bool:
        # The ban may have outlived the player.
        if not players.lift_ban(self._tx, id):
            find_player(self._tx, id)
            return False
        standings.recount(self._tx, id)
        self._log("unban", id)
        return True

    def reset_token(self, id: int) -> str:
        player = find_player(self._tx, id)
        account = sessions.start_afresh(self._tx, player, "reset", self._decision.at)
        self._log("reset-token", id)
        return account.token

    def erase(self, id: int) -> None:
        accounts.erase(self._tx, find_player(self._tx, id), self._decision)

    def _log(self, verb: str, player: int, subject: str | None = None) -> None:
        moderation.log(self._tx, self._decision, verb, subject or f"player {player}", player)


@contextmanager
def moderating(competition: Competition, moderator: str, reason: str) -> Iterator[Moderator]:
    decision = decide(competition, moderator, reason)
    with competition.database.write() as tx:
        yield Moderator(tx, decision)
