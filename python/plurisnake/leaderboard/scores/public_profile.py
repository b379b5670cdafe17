"""A player's record across rounds and series, as the pages show it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from plurisnake import api
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog, series
from plurisnake.leaderboard.rounds.series import Series
from plurisnake.leaderboard.rounds.stored import Round
from plurisnake.leaderboard.scores import backfill, best_scores, entries, own_history, rank_index
from plurisnake.leaderboard.scores.best_scores import PlayerRanking, Standing


class Place(NamedTuple):
    best: int
    rank: int
    among: int
    """The players in the ranking."""
    entry: int


class Results(NamedTuple):
    """How a player stands now."""

    places: dict[str, Place]
    streak: int
    held: set[str]
    """The rounds in which their entries await review. Only the player may be told."""
    hidden: set[str]
    """The same, for entries that a moderator has hidden."""


class Game(NamedTuple):
    entry: api.EntrySummary
    round: Round
    place: Place | None
    """None unless the entry is the player's best in the round."""


class Profile(NamedTuple):
    player: Player
    streak: int
    rounds_played: int
    totals: list[tuple[Series, Place]]
    games: list[Game]
    next_cursor: str | None


def results(competition: Competition, player: int, rankings: Collection[str]) -> Results:
    with backfill.reading_ranks(competition) as tx:
        held = entries.rounds_with_held(tx, player)
        return Results(
            _places(tx, best_scores.of(tx, [player], rankings)),
            own_history.streak_of(competition, [*best_scores.rankings_of(tx, player), *held]),
            held,
            entries.rounds_with(tx, player, "hidden"),
        )


def profile(
    competition: Competition, id: int, limit: int, before: int | None, *, is_own: bool
) -> Profile:
    """Its player sees every game. Others see only what the rankings show."""
    with backfill.reading_ranks(competition) as tx:
        player = players.with_id(tx, id)
        rankings = best_scores.rankings_of(tx, id)
        if player is None or not (rankings or is_own):
            raise Refusal("not_found", f"player {id} is in no ranking")
        bests = best_scores.of(tx, [id], rankings)
        summed = series.with_ids(tx, rankings)
        totals = _places(tx, {(id, each.id): bests.pop((id, each.id)) for each in summed})
        if is_own:
            found = entries.history(tx, id, before=before, limit=limit + 1)
        else:
            found = _latest(tx, bests.values(), before, limit + 1)
        page, next_cursor = paginate(found, limit, lambda last: last.id)
        shown = {entry.id: entry for entry in page}
        places = _places(tx, {key: best for key, best in bests.items() if best.entry in shown})
        place_of = {place.entry: place for place in places.values()}
        played = catalog.with_ids(competition, tx, {entry.round for entry in shown.values()})
        # Held scores count for their owner alone, or the streak would tell others of the hold.
        held = entries.rounds_with_held(tx, id) if is_own else ()
        return Profile(
            player,
            own_history.streak_of(competition, [*rankings, *held]),
            len(bests),
            [(each, totals[each.id]) for each in summed if not each.removed],
            [Game(each, played[each.round], place_of.get(each.id)) for each in shown.values()],
            next_cursor,
        )


def _latest(
    tx: Transaction, bests: Collection[Standing], before: int | None, limit: int
) -> list[api.EntrySummary]:
    ids = sorted((it.entry for it in bests if before is None or it.entry < before), reverse=True)
    found = entries.summaries(tx, ids[:limit])
    return [found[id] for id in ids[:limit]]


def _places(tx: Transaction, bests: Mapping[PlayerRanking, Standing]) -> dict[str, Place]:
    return {
        id: Place(
            score, rank_index.rank(tx, id, score, penalty), rank_index.population(tx, id), entry
        )
        for (_, id), (score, entry, penalty, _) in bests.items()
    }
