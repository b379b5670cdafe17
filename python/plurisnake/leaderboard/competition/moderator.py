"""A moderator's actions. Each has a reason and is logged; all but erasure can be undone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeAlias

from plurisnake.leaderboard.competition import accounts, names, sessions
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, entries, flags, holds, moderation, players, reports
from plurisnake.store.entries import Entry
from plurisnake.store.moderation import Decision
from plurisnake.store.players import Player

Verb: TypeAlias = Literal[
    "dismiss", "reopen", "hide", "restore", "ban", "unban", "close-report", "reopen-report"
]
_UNDONE_BY: dict[Verb, Verb] = {
    "dismiss": "reopen",
    "hide": "restore",
    "ban": "unban",
    "close-report": "reopen-report",
}
_OPPOSITES = _UNDONE_BY | {undoing: verb for verb, undoing in _UNDONE_BY.items()}


class Step(NamedTuple):
    verb: Verb
    id: int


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
    """Acts under one decision, in one transaction: on all that is named, or on none of it."""

    def __init__(self, tx: Transaction, decision: Decision) -> None:
        self._tx = tx
        self._decision = decision

    def take(self, steps: Iterable[Step]) -> list[Step]:
        """Gives the steps that would undo whatever these have changed."""
        changes = [step for step in steps if self.act(*step)]
        return [Step(_OPPOSITES[verb], id) for verb, id in reversed(changes)]

    def act(self, verb: Verb, id: int) -> bool:
        """Says whether it changed anything."""
        match verb:
            case "dismiss" | "reopen":
                return self._set_dismissed(id, verb == "dismiss")
            case "hide" | "restore":
                return self._set_hidden(id, verb == "hide")
            case "close-report" | "reopen-report":
                return self._set_closed(id, verb == "close-report")
            case "ban":
                return self._ban(id)
            case "unban":
                return self._unban(id)

    def _set_hidden(self, id: int, hidden: bool) -> bool:
        entry = find_entry(self._tx, id)
        if entry.state == "held" and not hidden:
            message = f"entry {id} is held, not hidden: clear its player's case to release it"
            raise Refusal("bad_request", message)
        return moderation.set_hidden(self._tx, entry, hidden, self._decision)

    def _set_closed(self, id: int, closed: bool) -> bool:
        if (report := reports.with_id(self._tx, id)) is None:
            raise Refusal("not_found", f"there is no report {id}")
        if report.closed == closed:
            return False
        reports.set_closed(self._tx, id, closed)
        self._log("close" if closed else "reopen", report.player, f"report {id}")
        return True

    def _set_dismissed(self, id: int, dismissed: bool) -> bool:
        if (flag := flags.with_id(self._tx, id)) is None:
            raise Refusal("not_found", f"there is no flag {id}")
        if flag.dismissed == dismissed:
            return False
        flags.set_dismissed(self._tx, flag, dismissed)
        self._log("dismiss" if dismissed else "reopen", flag.player, f"flag {id}")
        return True

    def _ban(self, id: int) -> bool:
        player = find_player(self._tx, id)
        if player.banned:
            return False
        accounts.ban(self._tx, player)
        self._log("ban", id)
        return True

    def _unban(self, id: int) -> bool:
        # The ban may have outlived the player.
        if not players.lift_ban(self._tx, id):
            find_player(self._tx, id)
            return False
        holds.recount(self._tx, [id])
        self._log("unban", id)
        return True

    def reset_token(self, id: int) -> str:
        player = find_player(self._tx, id)
        account = sessions.start_afresh(self._tx, player, "reset", self._decision.at)
        self._log("reset-token", id)
        return account.token

    def _log(self, verb: str, player: int, subject: str | None = None) -> None:
        moderation.log(self._tx, self._decision, verb, subject or f"player {player}", player)


@contextmanager
def moderating(competition: Competition, moderator: str, reason: str) -> Iterator[Moderator]:
    decision = decide(competition, moderator, reason)
    with competition.database.write() as tx:
        yield Moderator(tx, decision)


def erase(competition: Competition, id: int, decision: Decision) -> None:
    accounts.erase(competition, lambda tx: find_player(tx, id), decision)
