import math

import pytest

from plurisnake import screening
from plurisnake.games import GAMES
from plurisnake.screening import Thresholds
from tests.screening.games import PUZZLES, finished_by_solver, simulated


def test_every_game_has_a_threshold_for_every_signal():
    assert all(Thresholds().of(kind, game) > 0 for kind in screening.KINDS for game in GAMES)


def test_a_silent_signal_raises_nothing_in_its_own_game_alone():
    silent = Thresholds({"wipeout": dict.fromkeys(screening.KINDS)})

    def kinds(name):
        index, game = screening.CopyIndex(thresholds=silent), finished_by_solver(PUZZLES[name])
        flags = [
            *(index.add(id, id, game) for id in range(2)),
            screening.solver_like(game, game, thresholds=silent),
            *screening.timing_flags(game, thresholds=silent),
            *screening.timing_flags(game.replace(times=[0] * len(game.moves)), thresholds=silent),
        ]
        return [flag.kind for flag in flags if flag]

    assert kinds("wipeout") == []
    assert kinds("snake") == ["copy", "solver_like", "no_times", "too_fast", "even_pace"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"chess": {}}, "not 'chess'"),
        ({"snake": {"copies": 1}}, "not 'copies'"),
        ({"snake": {"copy": math.nan}}, "finite number, not nan"),
    ],
)
def test_a_wrong_setting_is_named(changes, cause):
    with pytest.raises(ValueError, match=cause):
        Thresholds(changes)


def test_a_flag_weighs_more_the_further_it_is_past_its_threshold_up_to_double():
    weights = [screening.weight("copy", {"bits": bits, "threshold": 20}) for bits in (20, 30, 400)]
    assert weights == [8, 12, 16]
    assert screening.weight("copy", {"earlier": 1, "shared": 30}) == 8
    assert screening.no_times(simulated("snake", 1)).weight < 1
