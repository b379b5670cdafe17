"""A moderator's actions. Each has a reason and is logged; all but erasure can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress
from typing import Literal, NamedTuple, TypeAlias

from plurisnake.leaderboard.competition import accounts, names, sessions
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, entries, holds, moderation, players
from plurisnake.store.entries import Entry
from plurisnake.store.moderation import Decision, Noun, Subject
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
_NOUNS: dict[Verb, Noun] = {"dismiss": "flag", "hide": "entry", "close-report": "report"}
_NOUNS |= {_UNDONE_BY[verb]: noun for verb, noun in _NOUNS.items()}


class Step(NamedTuple):
    verb: Verb
    id: int


def decide(competition: Competition, moderator: str, reason: str) -> Decision:
    if not reason.strip():
        raise Refusal("bad_request", "give a reason: it is kept in the log")
    return Decision(competition.clock(), names.storable(moderator), names.storable(reason))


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
        steps = list(steps)
        changes = list(compress(steps, self.act(steps)))
        return [Step(_OPPOSITES[verb], id) for verb, id in reversed(changes)]

    def act(self, steps: Sequence[Step]) -> list[bool]:
        """Says which changed anything. However many they are, each player is recounted once."""
        before = self._subjects(steps)
        after, changed, done = dict(before), [], []
        moved: set[tuple[int, str | None]] = set()
        for verb, id in steps:
            if noun := _NOUNS.get(verb):
                subject = _checked(after.get((noun, id)), noun, Step(verb, id))
                player, round, is_settled, _ = subject
                after[noun, id] = Subject(player, round, verb in _UNDONE_BY, is_held=False)
                changed.append(is_settled != (verb in _UNDONE_BY))
            else:
                player, round = id, None
                changed.append(self._ban(id) if verb == "ban" else self._unban(id))
            if changed[-1]:
                done.append((verb.removesuffix("-report"), f"{noun or 'player'} {id}", player))
                if noun != "report":
                    moved.add((player, round))
        self._save({key: new for key, new in after.items() if new != before[key]})
        moderation.log_all(self._tx, self._decision, done)
        if moved:
            rounds = {round for _, round in moved if round}
            holds.recount(self._tx, {player for player, _ in moved}, rounds)
        return changed

    def reset_token(self, id: int) -> str:
        player = find_player(self._tx, id)
        account = sessions.start_afresh(self._tx, player, "reset", self._decision.at)
        moderation.log(self._tx, self._decision, "reset-token", f"player {id}", id)
        return account.token

    def _subjects(self, steps: Sequence[Step]) -> dict[tuple[Noun, int], Subject]:
        named = defaultdict(list)
        for verb, id in steps:
            if verb in _NOUNS:
                named[_NOUNS[verb]].append(id)
        return {
            (noun, id): subject
            for noun, ids in named.items()
            for id, subject in moderation.subjects(self._tx, noun, ids).items()
        }

    def _save(self, subjects: dict[tuple[Noun, int], Subject]) -> None:
        alike = defaultdict(list)
        for (noun, id), subject in subjects.items():
            alike[noun, subject.is_settled].append(id)
        for (noun, is_settled), ids in alike.items():
            moderation.settle(self._tx, noun, ids, is_settled)

    def _ban(self, id: int) -> bool:
        player = find_player(self._tx, id)
        if not player.banned:
            accounts.ban(self._tx, player)
        return not player.banned

    def _unban(self, id: int) -> bool:
        # The ban may have outlived the player.
        if not (was_banned := players.lift_ban(self._tx, id)):
            find_player(self._tx, id)
        return was_banned


def _checked(subject: Subject | None, noun: Noun, step: Step) -> Subject:
    if subject is None:
        raise Refusal("not_found", f"there is no {noun} {step.id}")
    if subject.is_held and step.verb == "restore":
        message = f"entry {step.id} is held, not hidden: clear its player's case to release it"
        raise Refusal("bad_request", message)
    return subject


@contextmanager
def moderating(competition: Competition, moderator: str, reason: str) -> Iterator[Moderator]:
    decision = decide(competition, moderator, reason)
    with competition.database.write() as tx:
        yield Moderator(tx, decision)


def erase(competition: Competition, id: int, decision: Decision) -> None:
    accounts.erase(competition, lambda tx: find_player(tx, id), decision)
