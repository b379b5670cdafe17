"""A shared move counts by how rare it is in the field."""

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


@cache
def large_field():
    return [simulated("wipeout", seed, care=0.5 + seed / 400) for seed in range(200)]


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
def test_other_lines_make_a_move_common_but_copies_do_not(name):
    game, other = simulated(name, 1), simulated(name, 2)
    ada, bob = ("ada", game), ("bob", game)
    copies, strangers = ([(id, each) for id in range(15)] for each in (game, other))
    alone = bits(ada, *strangers, bob, source=0)
    assert bits(ada, *copies, bob, source=0) >= alone > 30
    openers = [(seed, continued(game, 7, 30, seed)) for seed in range(15)]
    assert bits(ada, *openers, bob, source=0) < alone - 5


def test_a_match_counts_for_less_where_independent_games_come_close():
    game = simulated("wipeout", 1, care=1)
    ada, bob = ("ada", game), ("bob", game)
    others = [(seed, obvious(PUZZLES["wipeout"], seed, 24)) for seed in range(10, 18)]

    def among(kept):
        relatives = [(-seed, continued(other, kept, 4)) for seed, other in others]
        return bits(ada, *others, *relatives, bob, source=0)

    assert among(kept=8) - 20 <= among(kept=14) < among(kept=8) - 5


def test_a_line_that_a_hundred_have_copied_does_not_excuse_itself():
    index, source = screening.CopyIndex(), obvious(PUZZLES["wipeout"], 1, 70)
    for id in range(100):
        index.add(id, id, simulated("wipeout", id, care=0))
    index.add(100, "ada", source)
    copies = (continued(source, 50 + seed % 20, 10, seed) for seed in range(100))
    assert all(index.add(id, id, copy) for id, copy in enumerate(copies, 101))


@pytest.mark.parametrize("quarter", range(4))
def test_an_exact_copy_is_flagged_from_any_quarter_of_a_large_field(quarter):
    index, games = screening.CopyIndex(), large_field()
    for id, game in enumerate(games):
        index.add(id, id, game)
    sources = sorted(games, key=lambda game: game.score)[50 * quarter :][:50]
    assert all(index.add(id, id, game) for id, game in enumerate(sources, len(games)))


@pytest.mark.parametrize("name", PUZZLES)
def test_the_same_moves_at_the_same_irregular_times_are_always_a_copy(name):
    game = obvious(PUZZLES[name], 2, 10)
    index = screening.CopyIndex(thresholds=Thresholds({name: {"copy": 1000}}))

    def add(times):
        return index.add(len(index), len(index), game.replace(times=times))

    regular, irregular = range(0, 10_000, 1000), [37 * move**3 for move in range(10)]
    assert [add(regular) for _ in range(30)] == [None] * 30
    assert add(irregular) is None
    assert add([time + move for move, time in enumerate(irregular)]) is None
    evidence = add([time + 500 for time in irregular]).evidence
    assert (evidence["earlier"], evidence["same_times"]) == (30, True)


@pytest.mark.parametrize("name", PUZZLES)
@pytest.mark.parametrize("moves", [8, 10])
def test_many_copies_do_not_make_their_times_a_popular_opening(name, moves):
    game, index = obvious(PUZZLES[name], 2, moves), screening.CopyIndex()
    for id in range(screening.ENTRIES_PER_KEY):
        index.add(id, id, game.replace(times=None))
    timed = game.replace(times=[37 * move**3 for move in range(moves)])
    index.add(100, 100, timed)
    assert all(index.add(id, id, timed) for id in range(101, 130))


def test_two_copies_that_share_their_times_both_name_the_original():
    game, index = simulated("wipeout", 1), screening.CopyIndex()
    copy = game.replace(times=[37 * move**2 for move in range(len(game.moves))])
    flags = [index.add(id, id, each) for id, each in enumerate([game, copy, copy])]
    assert [flag and flag.evidence["earlier"] for flag in flags] == [None, 0, 0]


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
