"""Erases a player, and keeps what a backend's user must find again if they come back."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate

from sqlalchemy import Connection, Select, delete, exists, func, insert, select, true, update

from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.accounts import sessions
from plurisnake.leaderboard.accounts.players import Player, user_hash, with_id
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db.batches import Batches
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.database import erases
from plurisnake.leaderboard.db.schema import (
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
    solver_points,
    spent_attempts,
    standings,
)
from plurisnake.leaderboard.events import log as events
from plurisnake.leaderboard.moderation import redaction
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import stored
from plurisnake.leaderboard.scores import stale_cases, tickets
from plurisnake.leaderboard.scores.holds import recount

# What is deleted is overwritten, so that takes as long as storing it did.
BATCH_BYTES = 2**20


def erase(
    competition: Competition, find: Callable[[Connection], Player], decision: Decision
) -> None:
    """A long history goes in batches. If that is cut short, the player stays, with less of it.

    They are found only once. Otherwise they could log out half-way, and so keep their best entries
    without the rest.
    """
    with competition.database.read() as tx:
        player = find(tx)
    id, reason = player.id, redaction.without(player, decision.reason)
    # Several at once would never leave the writers' lock free.
    if competition.erasing.setdefault(id, claim := object()) is not claim:
        message = "this player is being erased already: ask again shortly"
        raise Refusal("rate_limited", message, retry_after=1)
    try:
        # First, while their flags still say whom they shared a line with.
        redaction.redact_reasons(competition.database, player)
        _erase_in_batches(Batches(competition.database), id, decision._replace(reason=reason))
    finally:
        del competition.erasing[id]


def erase_own(competition: Competition, credential: sessions.Credential) -> None:
    decision = Decision(competition.clock(), "player", "their own request")
    erase(competition, lambda tx: sessions.authenticate(tx, credential), decision)


def _erase_in_batches(batches: Batches, id: int, decision: Decision) -> None:
    while True:
        with batches.batch() as tx:
            if (player := with_id(tx, id)) is None:
                return
            if not delete_batch(tx, id, batches.size, keep_open=bool(player.user_id)):
                delete_player(tx, id, player.user_id and user_hash(tx, player.user_id), decision)
                return


def delete_batch(tx: Connection, player: int, rows: int, *, keep_open: bool) -> bool:
    """Deletes a batch of a player's rows, unless so few are left that `delete_player` can.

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
    if not lesser:
        stale_cases.mark_accounts(tx, [player])
    _delete_entries(tx, player, _batch_of(lesser or first, rows))
    if not lesser:
        recount(tx, [player])
    return True


def delete_player(tx: Connection, player: int, user: str | None, decision: Decision) -> None:
    """Deletes a player and all that is theirs. The log and any ban keep the bare id.

    With the hash of a `user`, so do their open case and the count of their attempts.
    """
    erases(tx)
    stale_cases.mark_accounts(tx, [player])
    spent = _attempts_in_limited_rounds(tx, player) if user else {}
    tickets.forget(tx, player)
    tickets.add_spent(tx, player, spent)
    own = tx.execute(select(entries.c.id).where(entries.c.player == player)).scalars().all()
    _delete_entries(tx, player, own)
    if _erase_case(tx, player, keep_open=bool(user)) or spent:
        tx.execute(insert(erased_users).values(user_hash=user, player=player))
    recount(tx, [player])
    sessions.end_all(tx, player)
    tx.execute(delete(players).where(players.c.id == player))
    action_log.add(tx, decision, "erase", f"player {player}", player)
    events.player_changed(tx, "player.erased", player)


def restore_kept(tx: Connection, user: str, player: int) -> None:
    """Gives a returning user's new player what was kept of their last."""
    found = delete(erased_users).where(erased_users.c.user_hash == user)
    if former := tx.execute(found.returning(erased_users.c.player)).scalar():
        for table in (flags, holds, reports, actions, spent_attempts):
            tx.execute(update(table).where(table.c.player == former).values(player=player))
        # A guest who is tied to the user has entries already.
        recount(tx, [player])
        stale_cases.mark(tx, [player])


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
        *(
            delete(it).where(among(it.c.entry, "ids"))
            for it in (backlog, copy_keys, early_entries, solver_points)
        ),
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


def _attempts_in_limited_rounds(tx: Connection, player: int) -> dict[str, int]:
    used = {round: count for (_, round), count in tickets.attempts_used(tx, [player]).items()}
    played = stored.with_ids(tx, used).values()
    return {round.id: used[round.id] for round in played if round.attempts and not round.closed}
