"""Erases a player, and keeps what a backend's user must find again if they come back."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate

from sqlalchemy import Connection, Select, delete, exists, func, insert, select, true, update

from plurisnake.store import moderation, rounds, sessions, tickets
from plurisnake.store.bulk import among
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
    standings,
)

# What is deleted is overwritten, so that takes as long as storing it did.
BATCH_BYTES = 2**20


def thin_out(tx: Connection, player: int, rows: int, *, keep_open: bool) -> bool:
    """Deletes a batch of a player's rows, unless `erase` could take all that are left in one.

    Gives whether it did. Their attempts stay counted, and their case open while they have entries.
    """
    if tickets.are_more_than(tx, player, rows):
        tickets.retire(tx, player, rows)
        return True
    own = select(entries.c.id, func.length(entries.c.data)).where(entries.c.player == player)
    first = tx.execute(own.limit(rows + 1)).all()
    if len(_batch_of(first, rows)) == len(first):
        going = _flags_to_go(player, keep_open=keep_open)
        if not tx.execute(going.offset(rows).limit(1)).first():
            return False
        if not first:
            _delete_flags(tx, going.limit(rows))
            return True
    # An entry is all that marks its ticket as used.
    tickets.retire(tx, player, rows)
    # The bests go last, so that the recounting has little to read.
    bests = select(standings.c.entry).where(standings.c.player == player)
    lesser = tx.execute(own.where(entries.c.id.not_in(bests)).limit(rows)).all()
    _delete_entries(tx, player, _batch_of(lesser or first, rows))
    if not lesser:
        recount(tx, [player])
    return True


def erase(tx: Connection, player: int, user_hash: str | None, decision: Decision) -> None:
    """Deletes a player and all that is theirs. The log and any ban keep the bare id.

    With a `user_hash`, so do their open case and the count of their attempts.
    """
    erases(tx)
    spent = _spent_where_it_matters(tx, player) if user_hash else {}
    tickets.forget(tx, player)
    tickets.add_spent(tx, player, spent)
    own = tx.execute(select(entries.c.id).where(entries.c.player == player)).scalars().all()
    _delete_entries(tx, player, own)
    if _erase_case(tx, player, keep_open=bool(user_hash)) or spent:
        tx.execute(insert(erased_users).values(user_hash=user_hash, player=player))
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
        # A guest who is tied to the user has entries already.
        recount(tx, [player])


def _batch_of(sized: Sequence[Sequence[int]], rows: int) -> list[int]:
    fitting = bisect(list(accumulate(size for _, size in sized[:rows])), BATCH_BYTES)
    return [id for id, _ in sized[: max(fitting, 1)]]


def _delete_entries(tx: Connection, player: int, ids: Sequence[int]) -> None:
    """What was settled about them goes too, but for the flags that hold."""
    hidden = select(entries.c.id).where(among(entries.c.id, "ids"), entries.c.state == "hidden")
    is_holding = exists().where(holds.c.flag == flags.c.id)
    is_settled = flags.c.dismissed | flags.c.entry.in_(hidden)
    for statement in (
        delete(flags).where(among(flags.c.entry, "ids"), ~is_holding, is_settled),
        delete(reports).where(reports.c.player == player, reports.c.entry.in_(hidden)),
        update(reports)
        .where(reports.c.player == player, among(reports.c.entry, "ids"))
        .values(entry=None),
        *(delete(it).where(among(it.c.entry, "ids")) for it in (backlog, copy_keys, early_entries)),
        delete(entries).where(among(entries.c.id, "ids")),
    ):
        tx.execute(statement, {"ids": ids})


def _erase_case(tx: Connection, player: int, *, keep_open: bool) -> bool:
    """Also deletes the reports that the player made. Gives whether anything is kept."""
    _delete_flags(tx, _flags_to_go(player, keep_open=keep_open))
    is_over = reports.c.closed if keep_open else true()
    tx.execute(delete(reports).where(reports.c.player == player, is_over))
    tx.execute(delete(reports).where(reports.c.reporter == player))
    left = (select(table.c.id).where(table.c.player == player) for table in (flags, reports))
    return any(tx.execute(query.limit(1)).first() for query in left)


def _flags_to_go(player: int, *, keep_open: bool) -> Select[int]:
    theirs = select(flags.c.id).where(flags.c.player == player)
    return theirs.where(flags.c.dismissed) if keep_open else theirs


def _delete_flags(tx: Connection, which: Select[int]) -> None:
    ids = tx.execute(which).scalars().all()
    for key in (holds.c.flag, flags.c.id):
        tx.execute(delete(key.table).where(among(key, "ids")), {"ids": ids})


def _spent_where_it_matters(tx: Connection, player: int) -> dict[str, int]:
    used = {round: count for (_, round), count in tickets.used(tx, [player]).items()}
    played = rounds.with_ids(tx, used).values()
    return {round.id: used[round.id] for round in played if round.attempts and not round.closed}
