"""A puzzle's revision and options, as constructors take them and as they name the puzzle."""

import hashlib
import inspect

import msgpack
import pytest

import plurisnake as ps
from plurisnake import envs
from plurisnake.games import GAMES
from tests.support.games import STRIPED_BOARD, VARIANTS, each_variant
from tests.support.model.options import DEFAULTS


def test_the_core_describes_the_options_that_the_model_has():
    described = {
        name: {key: option["default"] for key, option in game.options.items()}
        for name, game in GAMES.items()
    }
    assert described == DEFAULTS


@pytest.mark.parametrize("name", GAMES)
def test_signatures_show_the_options(name):
    title = name.title()
    kinds = [getattr(ps, title), getattr(ps, f"{title}Batch")]
    kinds += [getattr(envs, f"{title}Env"), getattr(envs, f"{title}VectorEnv")]
    for kind in kinds:
        defaults = {key: each.default for key, each in inspect.signature(kind).parameters.items()}
        assert defaults.items() >= {"rules": None, **DEFAULTS[name]}.items()


@each_variant
def test_a_puzzle_takes_the_lowest_revision_that_can_express_it(name, options):
    is_first = all(DEFAULTS[name][k] == value for k, value in options.items() if k != "crossing")
    assert ps.Puzzle(name, seed=7, **options).rules == (1 if is_first else 2)
    if is_first:
        assert ps.Puzzle(name, seed=7, rules=1, **options) != ps.Puzzle(
            name, seed=7, rules=2, **options
        )
    else:
        with pytest.raises(ps.ReplayError, match="rules"):
            ps.Puzzle(name, seed=7, rules=1, **options)


@each_variant
def test_the_id_and_the_bytes_have_every_option_in_order(name, options):
    puzzle, values = ps.Puzzle(name, seed=7, rules=2, **options), DEFAULTS[name] | options
    named = msgpack.packb([name, 2, puzzle.board, *values.values()])
    assert puzzle.id == hashlib.sha256(named).hexdigest()[:32]
    written = msgpack.unpackb(ps.Replay(puzzle).to_bytes())
    assert list(written.items())[3:-1] == [("rules", 2), ("seed", 7), *values.items()]
    assert ps.Puzzle(**puzzle.to_dict()) == puzzle


def test_one_position_under_other_options_has_another_key():
    keys = {ps.Puzzle(name, seed=7, **options).start().key() for name, options in VARIANTS}
    assert len(keys) == len(VARIANTS)


def test_a_wrong_puzzle_names_what_differs():
    replay = ps.Snake(seed=7, loops=False).replay()
    assert "loops" in ps.verify(replay, expect=ps.Puzzle("snake", seed=7, rules=2)).message


def test_a_refusal_names_the_option_that_would_have_avoided_it():
    game = ps.Snake(board=STRIPED_BOARD)
    with pytest.raises(ps.IllegalMove, match="tail_blocks"):
        game.play_all(["a1+b1", "b1-a1"])
    truncated = ps.Replay(ps.Puzzle("wipeout", seed=7), ["1L", "4R", "bD"], score=6763)
    assert "rounding" in ps.verify(truncated, expect=ps.ANY_PUZZLE).message


def test_an_option_without_its_revision_is_ignored_and_the_refusal_says_so():
    text = f"game: snake\nboard: {STRIPED_BOARD}\ntail_blocks: false\n\na1+b1 b1-a1"
    verdict = ps.verify(ps.Replay.from_text(text), expect=ps.ANY_PUZZLE)
    assert verdict.rule == "not_loose"
    assert "tail_blocks" in verdict.message and "rules: 2" in verdict.message
    assert ps.verify(ps.Replay.from_text(f"rules: 2\n{text}"), expect=ps.ANY_PUZZLE).ok
