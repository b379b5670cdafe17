"""A shared move counts by how rare it was before its source arrived."""

from functools import cache

import pytest

import plurisnake as ps
from plurisnake import screening
from plurisnake.screening import Entry, Field, Thresholds, Trace
from tests.screening.games import PUZZLES, continued, obvious, simulated

# This board offers few good moves.
NARROW = ps.Puzzle("snake", seed=201)
ANY = Thresholds({name: {"copy": -1000} for name in PUZZLES})


@cache
def quitters():
    return [obvious(NARROW, seed, 8 + seed % 13) for seed in range(150)]


def bits(*arrivals, source):
    """Of the last arrival as a copy of the one at `source`, with all of them in the field."""
    entries = [Entry(id, player, Trace(game)) for id, (player, game) in enumerate(arrivals)]
    field = Field()
    for entry in entries:
        field.add(entry)
    return screening.copy(entries[-1], [entries[source]], field, thresholds=ANY).evidence["bits"]


def test_those_who_play_the_obvious_moves_and_quit_are_not_flagged():
    index, games = screening.CopyIndex(), quitters()
    assert [id for id, game in enumerate(games) if index.add(id, id, game)] == []
    longest = Trace(max(games, key=lambda game: len(game.moves)))
    assert sum(screening.overlap(game, longest).overlap > 0.7 for game in games) > 3


def test_a_whole_game_is_still_a_copy_among_them():
    index, whole = screening.CopyIndex(), obvious(NARROW, 999, 60)
    for id, game in enumerate([*quitters(), whole]):
        index.add(id, id, game)
    assert index.add(999, 999, continued(whole, 28, 3)).evidence["earlier"] == len(quitters())


@pytest.mark.parametrize("name", PUZZLES)
def test_only_those_who_came_before_the_source_make_its_moves_common(name):
    game, other = simulated(name, 1), simulated(name, 2)
    same, different = ([(id, each) for id in range(15)] for each in (game, other))
    ada, bob = ("ada", game), ("bob", game)
    assert bits(ada, *same, bob, source=0) == bits(ada, *different, bob, source=0) > 30
    assert bits(*same, ada, bob, source=15) < 5
    assert bits(*different, ada, bob, source=15) > 30


@pytest.mark.parametrize("name", PUZZLES)
def test_rehearsals_do_not_make_a_players_own_moves_common(name):
    game = simulated(name, 1)
    alone = bits(("ada", game), ("bob", game), source=0)
    assert bits(*[("ada", game)] * 20, ("bob", game), source=19) == alone


def test_a_player_counts_once_however_many_entries_they_send():
    ada, bob, eve = ((name, simulated("snake", 1)) for name in ("ada", "bob", "eve"))
    assert bits(*[eve] * 30, ada, bob, source=30) == bits(eve, ada, bob, source=1)


def test_a_field_stops_growing_and_takes_entries_only_in_order():
    field, trace = Field(), Trace(simulated("wipeout", 1, moves=3))
    for id in range(screening.FIELD_SIZE + 5):
        field.add(Entry(id, id, trace))
    assert len(field) == screening.FIELD_SIZE
    with pytest.raises(ValueError, match="7 is not above"):
        field.add(Entry(7, 7, trace))
