import json
import math
import random
from itertools import accumulate

import pytest

from plurisnake import screening
from tests.screening.games import simulated


def timed(gaps, name="wipeout", first=3000):
    replay = simulated(name, 1, moves=len(gaps) + 1)
    return replay.replace(times=list(accumulate([first, *gaps])))


def kinds(replay):
    return [flag.kind for flag in screening.timing_flags(replay)]


@pytest.mark.parametrize("name", ["wipeout", "snake"])
def test_simulated_hands_raise_no_flag(name):
    chance = random.Random(1)
    for _ in range(200):
        gaps = [round(chance.lognormvariate(6.7, 0.5)) for _ in range(chance.randint(1, 20))]
        assert kinds(timed(gaps, name)) == []


def test_no_times():
    replay = simulated("wipeout", 1, moves=12)
    assert kinds(replay) == ["no_times"]
    assert screening.no_times(replay).evidence == {"moves": 12}


def test_a_game_without_moves_has_no_times_to_give():
    assert kinds(simulated("snake", 1, moves=0)) == []


@pytest.mark.parametrize("name", ["wipeout", "snake"])
def test_too_fast_begins_at_three_moves_a_second(name):
    limit = 333
    assert screening.too_fast(timed([limit] * 5, name)) is None
    flag = screening.too_fast(timed([limit - 1] * 5, name))
    assert flag.evidence == {"median_ms": limit - 1, "limit_ms": limit, "gaps": 5}
    assert f"{limit - 1} ms" in flag.message


def test_a_long_pause_does_not_hide_speed():
    assert kinds(timed([20, 35, 600_000, 50, 10, 70, 25], first=3_600_000)) == ["too_fast"]


def test_a_few_quick_swipes_are_not_too_fast():
    assert kinds(timed([40, 900, 30, 1500, 35, 700, 2400])) == []
    assert kinds(timed([10, 10, 10])) == []


def test_even_pace_with_jitter_and_a_pause():
    gaps = [1000, 1030, 980, 1010, 60_000, 950, 1050, 990, 1000, 1020, 970, 1040]
    assert kinds(timed(gaps)) == ["even_pace"]
    assert screening.even_pace(timed(gaps)).evidence == {
        "median_ms": 1010,
        "tolerance_ms": 101,
        "even_gaps": 11,
        "gaps": 12,
    }


def test_a_short_game_may_be_even():
    assert kinds(timed([1000] * 9)) == []
    assert kinds(timed([1000] * 10)) == ["even_pace"]


def test_a_long_game_may_be_as_even_as_any_in_the_studies():
    def with_even_gaps(count, gaps):
        others = [400 + 1400 * (at % 2) + at for at in range(gaps - count)]
        return kinds(timed([1000] * count + others))

    assert [with_even_gaps(count, 30) for count in (15, 18)] == [[], ["even_pace"]]
    assert with_even_gaps(9, 12) == []


@pytest.mark.parametrize(
    ("claimed", "found"),
    [(8, 8), (1.0, 1), (0, None), (-1, None), ("many", None), (math.nan, None)],
)
def test_admitted_hints_are_flagged(claimed, found):
    meta = {"client": {"hints": [3, {}]}, "hints": claimed}
    flag = screening.hints(simulated("snake", 1).replace(meta=meta))
    assert (flag and flag.evidence["hints"]) == found


def test_all_at_one_instant_is_both_and_the_flags_are_plain_data():
    flags = [flag.to_dict() for flag in screening.timing_flags(timed([0] * 15, first=0))]
    assert [flag["kind"] for flag in flags] == ["too_fast", "even_pace"]
    assert json.loads(json.dumps(flags)) == flags
