"""A moderator's actions. Each has a reason and is logged; all but erasure can be undone."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import false, select, update

from plurisnake.api import Step, Verb
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.accounts import players, sessions
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import entries, flags, reports
from plurisnake.leaderboard.events import log as events
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.scores import holds, stale_cases

Noun: TypeAlias = Literal["entry", "flag", "report"]

_UNDONE_BY: dict[Verb, Verb] = {
    "dismiss": "reopen",
    "hide": "restore",
    "ban": "unban",
    "close-report": "reopen-report",
}
_OPPOSITES = _UNDONE_BY | {undoing: verb for verb, undoing in _UNDONE_BY.items()}
_NOUNS: dict[Verb, Noun] = {"dismiss": "flag", "hide": "entry", "close-report": "report"}
_NOUNS |= {_UNDONE_BY[verb]: noun for verb, noun in _NOUNS.items()}
_TABLES = {"entry": entries, "flag": flags, "report": reports}
_SUBJECTS = {
    "entry": select(entries.c.id, entries.c.player, entries.c.round).add_columns(
        entries.c.state == "hidden", entries.c.state == "held"
    ),
    "flag": select(
        flags.c.id, flags.c.player, entries.c.round, flags.c.dismissed, false()
    ).outerjoin_from(flags, entries, entries.c.id == flags.c.entry),
    "report": select(reports.c.id, reports.c.player, reports.c.round, reports.c.closed, false()),
}


class Subject(NamedTuple):
    player: int
    round: str | None
    is_settled: bool
    """Hidden, dismissed or closed."""
    is_held: bool


class Moderator:
    """Acts under one decision, in one transaction: on all that is named, or on none of it."""

    def __init__(self, tx: Transaction, decision: Decision) -> None:
        self._tx = tx
        self._decision = decision

    def apply_with_undo(self, steps: Sequence[Step]) -> list[Step]:
        """Gives the steps that would undo whatever these have changed."""
        changes = list(compress(steps, self.apply(steps)))
        return [Step(_OPPOSITES[step.verb], step.id) for step in reversed(changes)]

    def apply(self, steps: Sequence[Step]) -> list[bool]:
        """Says which changed anything. However many they are, each player is recounted once."""
        before = self._subjects(steps)
        after, changed, done = dict(before), [], []
        moved: set[tuple[int, str | None]] = set()
        bans = _Bans(self._tx, {step.id for step in steps if step.verb not in _NOUNS})
        for step in steps:
            verb, id = step.verb, step.id
            if noun := _NOUNS.get(verb):
                subject = _checked(after.get((noun, id)), noun, step)
                player, round, is_settled, _ = subject
                after[noun, id] = Subject(player, round, verb in _UNDONE_BY, is_held=False)
                changed.append(is_settled != (verb in _UNDONE_BY))
            else:
                player, round = id, None
                changed.append(bans.change(id, banned=verb == "ban"))
            if changed[-1]:
                done.append((verb.removesuffix("-report"), f"{noun or 'player'} {id}", player))
                if noun != "report":
                    moved.add((player, round))
        self._save({key: new for key, new in after.items() if new != before[key]})
        action_log.add_all(self._tx, self._decision, done)
        stale_cases.mark_accounts(self._tx, bans.save())
        rounds = {round for _, round in moved if round}
        stale_cases.mark(self._tx, {player for _, _, player in done}, rounds)
        if moved:
            holds.recount(self._tx, {player for player, _ in moved}, rounds)
        return changed

    def reset_token(self, id: int) -> str:
        player = players.find(self._tx, id)
        sessions.end_all(self._tx, id)
        action_log.add(self._tx, self._decision, "reset-token", f"player {id}", id)
        return sessions.start(self._tx, player, "reset", self._decision.at).token

    def _subjects(self, steps: Sequence[Step]) -> dict[tuple[Noun, int], Subject]:
        named = defaultdict(list)
        found: dict[tuple[Noun, int], Subject] = {}
        for step in steps:
            if step.verb in _NOUNS:
                named[_NOUNS[step.verb]].append(step.id)
        for noun, ids in named.items():
            query = _SUBJECTS[noun].where(among(_TABLES[noun].c.id, "ids"))
            rows = self._tx.execute(query, {"ids": ids}).all()
            found |= {(noun, row[0]): Subject._make(row[1:]) for row in rows}
        return found

    def _save(self, subjects: dict[tuple[Noun, int], Subject]) -> None:
        alike = defaultdict(list)
        for (noun, id), subject in subjects.items():
            alike[noun, subject.is_settled].append(id)
        for (noun, is_settled), ids in alike.items():
            column, value = {
                "entry": ("state", "hidden" if is_settled else "ranked"),
                "flag": ("dismissed", is_settled),
                "report": ("closed", is_settled),
            }[noun]
            query = update(_TABLES[noun]).where(among(_TABLES[noun].c.id, "ids"))
            self._tx.execute(query.values({column: value}), {"ids": ids})
            if noun == "entry":
                events.entries_changed(self._tx, ids)


class _Bans:
    """Some players' bans, read once and written once."""

    def __init__(self, tx: Transaction, ids: set[int]) -> None:
        self._tx = tx
        self._players = players.with_ids(tx, ids) if ids else {}
        self._before = players.banned_among(tx, ids) if ids else set()
        self._after = set(self._before)

    def change(self, id: int, *, banned: bool) -> bool:
        """Gives whether that is a change. A ban may have outlived its player."""
        was_banned = id in self._after
        if id not in self._players and (banned or not was_banned):
            raise Refusal("not_found", f"there is no player {id}")
        (self._after.add if banned else self._after.discard)(id)
        return banned != was_banned

    def save(self) -> list[int]:
        """Gives the players for whom something has changed."""
        if new := sorted(self._after - self._before):
            players.ban(self._tx, *(self._players[id] for id in new))
            events.player_changed(self._tx, "player.banned", *new)
        if lifted := sorted(self._before - self._after):
            players.lift_ban(self._tx, *lifted)
            events.player_changed(self._tx, "player.unbanned", *lifted)
        return new + lifted


def _checked(subject: Subject | None, noun: Noun, step: Step) -> Subject:
    if subject is None:
        raise Refusal("not_found", f"there is no {noun} {step.id}")
    if subject.is_held and step.verb == "restore":
        message = f"entry {step.id} is held, not hidden: clear its player's case to release it"
        raise Refusal("bad_request", message)
    return subject
