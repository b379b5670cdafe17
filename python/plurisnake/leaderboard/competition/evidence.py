"""Gathers all that a moderator needs in order to judge one entry."""

from base64 import b64encode
from typing import Any, NamedTuple

from plurisnake import Puzzle, Replay, Verdict, screening, verify
from plurisnake.leaderboard.competition import counting, examiner, moderator, par, records
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.render.html import viewer_html
from plurisnake.store import (
    Transaction,
    backlog,
    entries,
    rankings,
    rounds,
    tickets,
)
from plurisnake.store.entries import Entry
from plurisnake.store.flags import Flag
from plurisnake.store.players import Player

# Beyond the index's candidates, an entry is compared with this many of the round's best and latest.
COMPARED = 2000


class Neighbour(NamedTuple):
    entry: Entry
    player: Player
    overlap: screening.Overlap


class Evidence(NamedTuple):
    entry: Entry
    puzzle: Puzzle
    verdict: Verdict
    rank: int | None
    """The entry's rank, when it is the player's best and stands in the ranking."""
    screened: bool
    tickets: list[tickets.Ticket]
    par: Replay
    nearest: Neighbour | None
    history: records.History

    @property
    def flags(self) -> list[Flag]:
        return [flag for flag in reversed(self.history.flags) if flag.entry == self.entry.id]

    @property
    def ticket_number(self) -> int | None:
        codes = [ticket.code for ticket in self.tickets]
        return codes.index(self.entry.attempt) + 1 if self.entry.attempt in codes else None

    @property
    def seconds_since_first_ticket(self) -> float | None:
        """How long the player can have known the puzzle, unless someone else showed it to them."""
        if not self.tickets or self.tickets[0].issued_at > self.entry.arrived_at:
            return None
        return self.entry.arrived_at - self.tickets[0].issued_at

    def to_dict(self) -> dict[str, Any]:
        nearest = self.nearest
        return {
            **records.describe_entry(self.entry),
            "rank": self.rank,
            "screened": self.screened,
            "verdict": self.verdict.to_dict(),
            "par": self.par.score,
            "tickets": len(self.tickets),
            "ticket_number": self.ticket_number,
            "seconds_since_first_ticket": self.seconds_since_first_ticket,
            "nearest": nearest
            and {"id": nearest.entry.id, "player": nearest.player.id, **nearest.overlap.evidence()},
            "flags": list(map(records.describe_flag, self.flags)),
            "player": records.describe_history(self.history),
        }

    def with_replays(self) -> dict[str, Any]:
        """For a viewer that is elsewhere. The player's history is left out."""
        player, data = self.history.player, self.to_dict()
        if nearest := self.nearest:
            replay = b64encode(nearest.entry.data).decode()
            data["nearest"] |= {"name": nearest.player.name, "replay": replay}
        return data | {
            "player": player.id,
            "name": player.name,
            "puzzle": self.puzzle.to_dict(),
            "replay": b64encode(self.entry.data).decode(),
            "par_replay": b64encode(self.par.to_bytes()).decode(),
        }

    def viewer_html(self) -> str:
        """The entry beside the nearest earlier one."""
        shown = [(self.entry, self.history.player)]
        if self.nearest:
            shown.append((self.nearest.entry, self.nearest.player))
        return viewer_html(
            *(entry.data for entry, _ in shown),
            expect=self.puzzle,
            labels=[f"Entry {entry.id} by {player.name}" for entry, player in shown],
            par=self.par,
            solver=True,
        )


def gather(competition: Competition, id: int) -> Evidence:
    with competition.database.read() as tx:
        round = moderator.find_entry(tx, id).round
    solution = par.find(competition, round)
    with counting.reading_ranks(competition) as tx:
        entry = moderator.find_entry(tx, id)
        puzzle = rounds.with_ids(tx, [round])[round].puzzle
        place = rankings.page_around(tx, round, 1, entry.player)
        history = records.history_of(tx, moderator.find_player(tx, entry.player))
        return Evidence(
            entry=entry,
            puzzle=puzzle,
            verdict=verify(entry.data, expect=puzzle),
            rank=place.rows[0].rank if place and place.rows[0].entry == id else None,
            screened=not backlog.holds(tx, id),
            tickets=tickets.taken(tx, entry.player, round),
            par=solution,
            nearest=_nearest(tx, entry, history.flags),
            history=history,
        )


def _nearest(tx: Transaction, entry: Entry, raised: list[Flag]) -> Neighbour | None:
    for game in examiner.load_games(tx, [entry.id]):
        indexed = backlog.postings(tx, game.trace.keys).values()
        candidates = {
            *(other for postings in indexed for other, _ in postings),
            *(flag.evidence.get("earlier", 0) for flag in raised if flag.entry == entry.id),
            *(row.entry for row in rankings.page(tx, entry.round, COMPARED).rows),
            *entries.latest_before(tx, entry, COMPARED),
        }
        earlier = examiner.load_games(tx, (other for other in candidates if other < entry.id))
        if found := screening.nearest(game, earlier):
            source = moderator.find_entry(tx, found[0])
            return Neighbour(source, moderator.find_player(tx, source.player), found[1])
    return None
