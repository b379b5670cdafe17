"""Gathers all that a moderator needs in order to judge one entry."""

from plurisnake import api, screening, verify
from plurisnake.api.records import copy_as, from_json
from plurisnake.api.times import to_time
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.moderation import backlog, copy_keys, flags
from plurisnake.leaderboard.moderation.screening_storage import DatabaseStorage
from plurisnake.leaderboard.rounds import par, stored
from plurisnake.leaderboard.scores import backfill, entries, ranking_pages, tickets
from plurisnake.leaderboard.scores.entries import Entry

# Beyond the index's candidates, an entry is compared with this many of the round's best and latest.
COMPARED = 2000


def gather(competition: Competition, id: int) -> api.Evidence:
    with competition.database.read() as tx:
        round = entries.find(tx, id).round
    solution = par.find(competition, round)
    with backfill.reading_ranks(competition) as tx:
        entry = entries.find(tx, id)
        puzzle = stored.with_ids(tx, [round])[round].puzzle
        place = ranking_pages.page_around(tx, round, 1, entry.player)
        raised = [flag for flag in reversed(flags.of_player(tx, entry.player)) if flag.entry == id]
        first_issued_at, used_by = tickets.history(tx, entry.player, round)
        # How long the player can have known the puzzle, unless someone else showed it to them.
        known_for = -1 if first_issued_at is None else entry.arrived_at - first_issued_at
        return copy_as(
            api.Evidence,
            entry,
            arrived_at=to_time(entry.arrived_at),
            name=players.find(tx, entry.player).name,
            rank=place.rows[0].rank if place and place.rows[0].id == id else None,
            screened=not backlog.waiting_among(tx, [id]),
            verdict=from_json(api.Verdict, verify(entry.data, expect=puzzle).to_dict()),
            puzzle=puzzle,
            replay=entry.data,
            par=solution.score,
            par_replay=solution.to_bytes(),
            tickets=len(used_by),
            ticket_number=used_by.index(id) + 1 if id in used_by else None,
            seconds_since_first_ticket=known_for if known_for >= 0 else None,
            nearest=_nearest(tx, entry, raised),
            flags=raised,
        )


def _nearest(tx: Transaction, entry: Entry, raised: list[api.Flag]) -> api.Nearest | None:
    for game in DatabaseStorage(tx).entries([entry.id]):
        indexed = copy_keys.postings(tx, game.trace.keys).values()
        candidates = {
            *(other for postings in indexed for other, _ in postings),
            *(flag.evidence.get("earlier", 0) for flag in raised),
            *(row.id or 0 for row in ranking_pages.page(tx, entry.round, COMPARED).rows),
            *entries.latest_before(tx, entry, COMPARED),
        }
        earlier = DatabaseStorage(tx).entries([other for other in candidates if other < entry.id])
        if found := screening.nearest(game, earlier):
            source = entries.find(tx, found[0])
            name = players.find(tx, source.player).name
            return copy_as(
                api.Nearest, source, name=name, replay=source.data, **found[1].evidence()
            )
    return None
