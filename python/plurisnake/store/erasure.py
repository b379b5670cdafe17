"""Erases a player, and keeps what a backend's user must find again if they come back."""

from sqlalchemy import Connection, delete, insert, select, true, update

from plurisnake.store import moderation, rounds, sessions, tickets
from plurisnake.store.database import erases
from plurisnake.store.holds import recount
from plurisnake.store.moderation import Decision
from plurisnake.store.schema import (
    actions,
    backlog,
    copy_keys,
    early_entries,
    entries,
    erased_users,
    flags,
    holds,
    players,
    reports,
    spent_attempts,
)


def erase(tx: Connection, player: int, user_hash: str | None, decision: Decision) -> None:
    """Deletes a player and all that is theirs. The log and any ban keep the bare id.

    With a `user_hash`, so do their open case and the count of their attempts.
    """
    erases(tx)
    own = select(entries.c.id).where(entries.c.player == player)
    spent = _spent_where_it_matters(tx, player) if user_hash else {}
    tickets.forget(tx, player)
    tickets.add_spent(tx, player, spent)
    has_case = _erase_case(tx, player, keep_open=bool(user_hash))
    if spent or has_case:
        tx.execute(insert(erased_users).values(user_hash=user_hash, player=player))

    for table in (backlog, copy_keys, early_entries):
        tx.execute(delete(table).where(table.c.entry.in_(own)))
    tx.execute(delete(entries).where(entries.c.player == player))
    recount(tx, [player])
    sessions.end_all(tx, player)
    tx.execute(delete(players).where(players.c.id == player))
    moderation.log(tx, decision, "erase", f"player {player}", player)


def hand_back(tx: Connection, user_hash: str, player: int) -> None:
    """Gives a returning user's new player what was kept of their last."""
    found = delete(erased_users).where(erased_users.c.user_hash == user_hash)
    if former := tx.execute(found.returning(erased_users.c.player)).scalar():
        for table in (flags, holds, reports, actions, spent_attempts):
            tx.execute(update(table).where(table.c.player == former).values(player=player))


def _erase_case(tx: Connection, player: int, *, keep_open: bool) -> bool:
    """Also deletes the reports that the player made. Gives whether anything is kept."""
    hidden = select(entries.c.id).where(entries.c.player == player, entries.c.state == "hidden")
    holding = flags.c.id.in_(select(holds.c.flag).where(holds.c.player == player))
    settled = {
        flags: flags.c.dismissed | (flags.c.entry.in_(hidden) & ~holding),
        reports: reports.c.closed | reports.c.entry.in_(hidden),
    }
    for table, is_settled in settled.items():
        tx.execute(
            delete(table).where(table.c.player == player, is_settled if keep_open else true())
        )
    tx.execute(delete(reports).where(reports.c.reporter == player))
    tx.execute(update(reports).where(reports.c.player == player).values(entry=None))
    left = {table: select(table.c.id).where(table.c.player == player) for table in settled}
    tx.execute(delete(holds).where(holds.c.player == player, holds.c.flag.not_in(left[flags])))
    return any(tx.execute(query.limit(1)).first() for query in left.values())


def _spent_where_it_matters(tx: Connection, player: int) -> dict[str, int]:
    used = {round: count for (_, round), count in tickets.used(tx, [player]).items()}
    played = rounds.with_ids(tx, used).values()
    return {round.id: used[round.id] for round in played if round.attempts and not round.closed}
