"""What moderators settle (entries, flags and reports), and the log of who did what and why."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, false, select, update

from plurisnake.store import holds, settings
from plurisnake.store.bulk import Insert, among
from plurisnake.store.entries import Entry
from plurisnake.store.schema import actions, entries, flags, reports

Noun: TypeAlias = Literal["entry", "flag", "report"]


class Subject(NamedTuple):
    player: int
    round: str | None
    is_settled: bool
    """Hidden, dismissed or closed."""
    is_held: bool


class Decision(NamedTuple):
    at: float
    moderator: str
    reason: str


class Action(NamedTuple):
    id: int
    at: float
    moderator: str
    verb: str
    subject: str
    player: int | None
    reason: str


_LOG = Insert(actions)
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


def subjects(tx: Connection, noun: Noun, ids: Collection[int]) -> dict[int, Subject]:
    query = _SUBJECTS[noun].where(among(_TABLES[noun].c.id, "ids"))
    return {row[0]: Subject._make(row[1:]) for row in tx.execute(query, {"ids": ids}).all()}


def settle(tx: Connection, noun: Noun, ids: Collection[int], is_settled: bool) -> None:
    """Hides, dismisses or closes these, or undoes that. `holds.recount` must follow."""
    column, value = {
        "entry": ("state", "hidden" if is_settled else "ranked"),
        "flag": ("dismissed", is_settled),
        "report": ("closed", is_settled),
    }[noun]
    change = update(_TABLES[noun]).values({column: value})
    tx.execute(change.where(among(_TABLES[noun].c.id, "ids")), {"ids": ids})


def log(tx: Connection, decision: Decision, verb: str, subject: str, player: int | None) -> None:
    log_all(tx, decision, [(verb, subject, player)])


def log_all(
    tx: Connection, decision: Decision, done: Sequence[tuple[str, str, int | None]]
) -> None:
    """Each is a verb, its subject and the subject's player."""
    at, moderator, reason = decision
    ids = settings.next_ids(tx, "actions", len(done))
    _LOG(tx, [(id, at, moderator, *each, reason) for id, each in zip(ids, done, strict=True)])


def logged(
    tx: Connection,
    *,
    limit: int,
    player: int | None = None,
    moderator: str | None = None,
    before: int | None = None,
) -> list[Action]:
    """The latest actions, the newest first."""
    query = select(actions).order_by(actions.c.id.desc()).limit(limit)
    if player is not None:
        query = query.where(actions.c.player == player)
    if moderator is not None:
        query = query.where(actions.c.moderator == moderator)
    if before is not None:
        query = query.where(actions.c.id < before)
    return [Action._make(row) for row in tx.execute(query)]


def set_hidden(tx: Connection, entry: Entry, hidden: bool, decision: Decision) -> bool:
    """Hides or restores an entry, and says whether that changed anything."""
    if entry.hidden == hidden:
        return False
    settle(tx, "entry", [entry.id], hidden)
    holds.recount(tx, [entry.player], [entry.round])
    log(tx, decision, "hide" if hidden else "restore", f"entry {entry.id}", entry.player)
    return True
