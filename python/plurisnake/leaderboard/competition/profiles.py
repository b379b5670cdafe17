"""What a player may know of themselves: their entries, ranks, streak and attempts."""

import base64
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from plurisnake.leaderboard.competition import counting, days, rounds, sessions, tickets
from plurisnake.leaderboard.competition.context import Competition, spell_time
from plurisnake.leaderboard.competition.sessions import Credential
from plurisnake.store import Transaction, entries, ranks, standings
from plurisnake.store import tickets as stored_tickets
from plurisnake.store.entries import Entry, Summary
from plurisnake.store.players import Player

# Each may be 1 MiB.
EXPORTED_AT_ONCE = 8


class History(NamedTuple):
    entries: list[dict[str, Any]]
    streak: int
    next_cursor: str | None


class Progress(NamedTuple):
    """A player's part in one round."""

    attempts_used: int
    attempts_left: int | None
    holds_ticket: bool
    best: int | None
    rank: int | None
    entry: int | None
    held: bool
    appeals: str | None


def history(
    competition: Competition, credential: Credential, limit: int, before: int | None = None
) -> History:
    """A page of entries, the newest first. Only a round's best has a rank."""
    with counting.reading_ranks(competition) as tx:
        player = sessions.authenticate(tx, credential).id
        found = entries.history(tx, player, before=before, limit=limit + 1)
        rank = _ranks(tx, player, found[:limit])
        played = [*standings.rankings_of(tx, player), *entries.rounds_with_held(tx, player)]
        return History(
            [
                _describe(entry)
                | {"rank": rank.get(entry.id)}
                | ({"appeals": competition.appeals} if entry.state == "held" else {})
                for entry in found[:limit]
            ],
            streak_of(competition, played),
            str(found[limit - 1].id) if len(found) > limit else None,
        )


def progress(competition: Competition, credential: Credential, id: str) -> Progress:
    with counting.reading_ranks(competition) as tx:
        player = sessions.authenticate(tx, credential).id
        round = rounds.find(competition, tx, id)
        used = stored_tickets.used(tx, [player], [id])[player, id]
        best = standings.of(tx, [player], [id]).get((player, id))
        is_held = id in entries.rounds_with_held(tx, player)
        return Progress(
            attempts_used=used,
            attempts_left=round.attempts and max(round.attempts - used, 0),
            holds_ticket=tickets.unused(tx, player, round, competition.clock()) is not None,
            best=best and best.score,
            rank=best and ranks.of_score(tx, id, best.score),
            entry=best and best.entry,
            held=is_held,
            appeals=competition.appeals if is_held else None,
        )


def export(competition: Competition, player: Player) -> Iterator[str]:
    """The pieces of one JSON object. No transaction stays open between them."""
    account = {
        "id": player.id,
        "name": player.name,
        "user": player.user_id,
        "joined_at": spell_time(player.joined_at),
    }
    yield f'{{"account": {json.dumps(account)}, "entries": ['
    before, separator = None, "\n"
    while True:
        with competition.database.read() as tx:
            found = entries.history(tx, player.id, before=before, limit=EXPORTED_AT_ONCE)
            page = entries.with_ids(tx, [entry.id for entry in found])
        if not page:
            break
        for entry in reversed(page):
            replay = base64.b64encode(entry.data).decode()
            yield separator + json.dumps(_describe(entry) | {"replay": replay})
            before, separator = entry.id, ",\n"
    yield "\n]}\n"


def _describe(entry: Entry | Summary) -> dict[str, Any]:
    return {
        "id": entry.id,
        "round": entry.round,
        "score": entry.score,
        "state": entry.state,
        "arrived_at": spell_time(entry.arrived_at),
    }


def _ranks(tx: Transaction, player: int, found: Sequence[Summary]) -> dict[int, int]:
    bests = standings.of(tx, [player], {entry.round for entry in found})
    return {best.entry: ranks.of_score(tx, round, best.score) for (_, round), best in bests.items()}


def streak_of(competition: Competition, rounds_played: Iterable[str]) -> int:
    """The days in a row with a score in either game's day. Today's may be still to come."""
    dailies = map(days.of_round, rounds_played)
    played = {daily.day.toordinal() for daily in dailies if daily and daily.day}
    today = competition.today().toordinal()
    last = day = today if today in played else today - 1
    while day in played:
        day -= 1
    return last - day
