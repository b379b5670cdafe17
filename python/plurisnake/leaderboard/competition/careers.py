"""A player's record across rounds and series, as the pages show it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from plurisnake.leaderboard.competition import counting, profiles, rounds
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, entries, players, ranks, series, standings
from plurisnake.store.entries import Summary
from plurisnake.store.players import Player
from plurisnake.store.rounds import Round
from plurisnake.store.series import Series
from plurisnake.store.standings import Seat, Standing


class Place(NamedTuple):
    best: int
    rank: int
    among: int
    """The players in the ranking."""
    entry: int


class Form(NamedTuple):
    """How a player stands now."""

    places: dict[str, Place]
    streak: int
    held: set[str]
    """The rounds in which their entries await review. Only the player may be told."""


class Game(NamedTuple):
    entry: Summary
    round: Round
    place: Place | None
    """None unless the entry is the player's best in the round."""


class Career(NamedTuple):
    player: Player
    streak: int
    rounds_played: int
    totals: list[tuple[Series, Place]]
    games: list[Game]
    next_cursor: int | None


def form(competition: Competition, player: int, rankings: Collection[str]) -> Form:
    with counting.reading_ranks(competition) as tx:
        held = entries.rounds_with_held(tx, player)
        return Form(
            _places(tx, standings.of(tx, [player], rankings)),
            profiles.streak_of(competition, [*standings.rankings_of(tx, player), *held]),
            held,
        )


def career(
    competition: Competition, id: int, limit: int, before: int | None, *, is_own: bool
) -> Career:
    """Its player sees every game. Others see only what the rankings show."""
    with counting.reading_ranks(competition) as tx:
        player = players.with_id(tx, id)
        rankings = standings.rankings_of(tx, id)
        if player is None or not (rankings or is_own):
            raise Refusal("not_found", f"player {id} is in no ranking")
        bests = standings.of(tx, [id], rankings)
        summed = series.with_ids(tx, rankings)
        totals = _places(tx, {(id, each.id): bests.pop((id, each.id)) for each in summed})
        if is_own:
            found = entries.history(tx, id, before=before, limit=limit + 1)
        else:
            found = _latest(tx, bests.values(), before, limit + 1)
        shown = {entry.id: entry for entry in found[:limit]}
        places = _places(tx, {seat: best for seat, best in bests.items() if best.entry in shown})
        place_of = {place.entry: place for place in places.values()}
        played = rounds.with_ids(competition, tx, {entry.round for entry in shown.values()})
        # Held scores count for their owner alone, or the streak would tell others of the hold.
        held = entries.rounds_with_held(tx, id) if is_own else ()
        return Career(
            player,
            profiles.streak_of(competition, [*rankings, *held]),
            len(bests),
            [(each, totals[each.id]) for each in summed if not each.removed],
            [Game(each, played[each.round], place_of.get(each.id)) for each in shown.values()],
            found[limit - 1].id if len(found) > limit else None,
        )


def _latest(
    tx: Transaction, bests: Collection[Standing], before: int | None, limit: int
) -> list[Summary]:
    ids = sorted((entry for _, entry in bests if before is None or entry < before), reverse=True)
    found = entries.summaries(tx, ids[:limit])
    return [found[id] for id in ids[:limit]]


def _places(tx: Transaction, bests: Mapping[Seat, Standing]) -> dict[str, Place]:
    return {
        id: Place(score, ranks.of_score(tx, id, score), ranks.population(tx, id), entry)
        for (_, id), (score, entry) in bests.items()
    }
