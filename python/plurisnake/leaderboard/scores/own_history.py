"""What a player may know of themselves: their entries, ranks, streak and attempts."""

from collections.abc import Iterable, Iterator

from plurisnake import api
from plurisnake.api.records import copy_as
from plurisnake.api.times import exact_time, to_time
from plurisnake.leaderboard import serialize
from plurisnake.leaderboard.accounts import sessions
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog, daily
from plurisnake.leaderboard.scores import backfill, best_scores, entries, rank_index, tickets

# Each may be 1 MiB.
EXPORTED_AT_ONCE = 8


def entries_of(
    competition: Competition, credential: Credential, limit: int, before: int | None = None
) -> api.Entries:
    with backfill.reading_ranks(competition) as tx:
        player = sessions.authenticate(tx, credential).id
        found = entries.history(tx, player, before=before, limit=limit + 1)
        page, next_cursor = paginate(found, limit, lambda last: last.id)
        bests = best_scores.of(tx, [player], {entry.round for entry in page})
        rank = {
            best.entry: rank_index.rank(tx, id, best.score, best.penalty)
            for (_, id), best in bests.items()
        }
        played = [*best_scores.rankings_of(tx, player), *entries.rounds_with_held(tx, player)]

    def describe(entry: api.EntrySummary) -> api.Entry:
        appeals = None if entry.state == "ranked" else competition.appeals
        return copy_as(api.Entry, entry, rank=rank.get(entry.id), appeals=appeals)

    return api.Entries(list(map(describe, page)), streak_of(competition, played), next_cursor)


def progress(competition: Competition, credential: Credential, id: str) -> api.Progress:
    with backfill.reading_ranks(competition) as tx:
        player = sessions.authenticate(tx, credential).id
        round = catalog.find(competition, tx, id)
        used = tickets.attempts_used(tx, [player], [id])[player, id]
        best = best_scores.of(tx, [player], [id]).get((player, id))
        is_held = id in entries.rounds_with_held(tx, player)
        may_appeal = is_held or id in entries.rounds_with(tx, player, "hidden")
        return api.Progress(
            attempts_used=used,
            attempts_left=round.attempts and max(round.attempts - used, 0),
            holds_ticket=tickets.unused(tx, player, round, competition.clock()) is not None,
            best=best and best.score,
            rank=best and rank_index.rank(tx, id, best.score, best.penalty),
            entry=best and best.entry,
            held=is_held,
            appeals=competition.appeals if may_appeal else None,
        )


def ticket_times(competition: Competition, credential: Credential, code: str) -> api.TicketTimes:
    with competition.database.read() as tx:
        player = sessions.authenticate(tx, credential).id
        ticket = tickets.with_codes(tx, [code]).get(code) if tickets.CODE.fullmatch(code) else None
        if ticket is None or ticket.player != player:
            raise Refusal("not_found", "this player has no such ticket")
        end = ticket.expiry(catalog.find(competition, tx, ticket.round))
    expires_at = None if end is None else to_time(end)
    return api.TicketTimes(
        exact_time(ticket.issued_at), expires_at, exact_time(competition.clock())
    )


def export(competition: Competition, player: Player) -> Iterator[bytes]:
    """The pieces of an `api.Export` as JSON. No transaction stays open between them."""
    yield b'{"account": %b, "entries": [' % serialize.to_bytes(player.details())
    before, separator = None, b"\n"
    while True:
        with competition.database.read() as tx:
            found = entries.history(tx, player.id, before=before, limit=EXPORTED_AT_ONCE)
            page = entries.with_ids(tx, [entry.id for entry in found])
        if not page:
            break
        for entry in reversed(page):
            at = to_time(entry.arrived_at)
            exported = copy_as(api.ExportedEntry, entry, arrived_at=at, replay=entry.data)
            yield separator + serialize.to_bytes(exported)
            before, separator = entry.id, b",\n"
    yield b"\n]}\n"


def streak_of(competition: Competition, rounds_played: Iterable[str]) -> int:
    """The days in a row with a score in any game's daily round. Today's may be still to come."""
    played = {day.toordinal() for day in map(daily.day_of_round, rounds_played) if day}
    today = competition.today().toordinal()
    last = day = today if today in played else today - 1
    while day in played:
        day -= 1
    return last - day
