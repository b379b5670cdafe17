"""Hiding entries, with the ranks kept right, and the log of who did what and why."""

from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from plurisnake.store import holds, settings
from plurisnake.store.entries import Entry
from plurisnake.store.schema import actions, entries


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


def log(tx: Connection, decision: Decision, verb: str, subject: str, player: int | None) -> None:
    (id,) = settings.next_ids(tx, "actions", 1)
    values = {"id": id, "verb": verb, "subject": subject, "player": player, **decision._asdict()}
    tx.execute(insert(actions).values(values))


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
    state = "hidden" if hidden else "ranked"
    tx.execute(update(entries).where(entries.c.id == entry.id).values(state=state))
    holds.recount(tx, [entry.player], [entry.round])
    log(tx, decision, "hide" if hidden else "restore", f"entry {entry.id}", entry.player)
    return True
