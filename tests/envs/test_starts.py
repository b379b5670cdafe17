"""Batches and environments that start anywhere, and what an episode's end reports."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

import plurisnake as ps
from tests.envs.test_gymnasium import IDS, STOP, actions_of, allowed_actions, each_game
from tests.support.games import each_variant

BATCHES = {"wipeout": ps.WipeoutBatch, "snake": ps.SnakeBatch}


def opening(name, **options):
    """A game some moves in, and the moves that follow."""
    game = ps.Puzzle(name, seed=7, **options).start()
    moves = ps.solve(game, 0.001).moves
    game.play_all(moves[:4])
    return game, moves[4:9]


@each_variant
def test_a_batch_goes_on_from_a_game_under_its_rules(name, options):
    game, moves = opening(name, **options)
    stateless = type(game).from_state(game.state())
    batch = BATCHES[name]([game, stateless, game.puzzle, game.puzzle.board, 7])
    assert [each.key() for each in batch] == [game.key()] * 2 + [game.puzzle.start().key()] * 3
    assert batch.seeds.tolist() == [7, -1, 7, -1, 7]
    assert np.array_equal(batch.observations[0], game.observation())

    batch = batch.take([0, 1])
    for action in actions_of(moves):
        batch = pickle.loads(pickle.dumps(batch))
        batch.step([action] * 2)
    expected = game.copy()
    expected.play_all(moves)
    assert (batch[0], batch[-1].key()) == (expected, expected.key())
    assert batch.replay(0) == expected.replay()
    with pytest.raises(ValueError, match="from_state"):
        batch.replay(1)
    batch.reset()
    assert batch[0] == game


def test_games_with_different_move_limits_share_a_batch():
    batch = ps.WipeoutBatch([ps.Wipeout(1, move_limit=2), ps.Wipeout(1, move_limit=300)])
    codes = np.arange(300) % 24
    for code in codes:
        batch.step([code, code])
    assert [game.moves for game in batch] == [[0, 1], codes.tolist()]


@pytest.mark.parametrize(
    ("starts", "options", "cause"),
    [
        ([ps.Wipeout(1)], {}, "start 0 is of Tile Wipeout"),
        ([ps.Snake(1), ps.Snake(1, loops=False)], {}, "start 1 has loops false"),
        ([ps.Snake(1)], {"crossing": True}, "start 0 has crossing false"),
        (["rr"], {}, "board has 1 row"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(starts, options, cause):
    with pytest.raises(ValueError, match=cause):
        ps.SnakeBatch(starts, **options)


@each_game
def test_an_environment_starts_where_it_is_told_to(name):
    game, moves = opening(name)
    env = gymnasium.make(IDS[name])
    for observation, info in (
        gymnasium.make(IDS[name], start=game).reset(seed=1),
        env.reset(options={"start": game}),
    ):
        assert np.array_equal(observation, game.observation())
        assert np.array_equal(info["action_mask"], game.action_mask())
    earned = sum(env.step(action)[1] for action in actions_of(moves))
    assert env.unwrapped.game.moves == game.moves + moves
    assert earned == env.unwrapped.game.score - game.score

    envs = gymnasium.make_vec(IDS[name], 2)
    observations, _ = envs.reset(options={"start": [game, game.puzzle.board]})
    assert np.array_equal(observations, [game.observation(), game.puzzle.start().observation()])


@each_game
@pytest.mark.parametrize("argument", ["puzzle_seed", "start"])
def test_a_seed_takes_an_environment_back_to_its_own_start(name, argument):
    elsewhere, moves = opening(name)
    own = ps.Puzzle(name, seed=9).start() if argument == "puzzle_seed" else elsewhere.copy()
    expected = own.observation()
    env = gymnasium.make(IDS[name], **{argument: 9 if argument == "puzzle_seed" else own})
    own.play(own.legal_moves()[0])
    elsewhere.play_all(moves)
    env.reset(options={"start": elsewhere})
    assert np.array_equal(env.reset()[0], elsewhere.observation())
    assert np.array_equal(env.reset(seed=3)[0], expected)
    assert np.array_equal(env.reset()[0], expected)


@each_game
def test_a_vector_is_made_with_a_start_for_each_game(name):
    games = [opening(name)[0], ps.Puzzle(name, seed=9).start()]
    observations, _ = gymnasium.make_vec(IDS[name], 2, start=games).reset(seed=1)
    assert np.array_equal(observations, [game.observation() for game in games])
    with pytest.raises(ValueError, match="2 starts for 3 games"):
        gymnasium.make_vec(IDS[name], 3, start=games)


@each_game
@pytest.mark.parametrize("is_cut", [False, True])
def test_the_last_info_has_the_score_and_the_replay(name, is_cut):
    game, _ = opening(name)
    actions = actions_of(game.moves) + [STOP[name]] * (not is_cut)
    env = gymnasium.make(IDS[name], max_episode_steps=len(actions))
    envs = gymnasium.make_vec(IDS[name], 1, max_episode_steps=len(actions))
    env.reset(seed=7)
    envs.reset(seed=7)
    for action in actions:
        info, infos = env.step(action)[-1], envs.step([action])[-1]
    assert (info["score"], info["replay"]) == (game.score, game.replay())
    assert (infos["score"][0], infos["replay"][0]) == (game.score, game.replay())
    assert infos["_score"][0] and infos["_replay"][0]


@each_game
@pytest.mark.parametrize("mode", AutoresetMode)
def test_each_autoreset_mode_plays_as_gymnasiums_own_vector_does(name, mode):
    ours = gymnasium.make_vec(IDS[name], 4, max_episode_steps=9, autoreset_mode=mode)
    theirs = gymnasium.make_vec(
        IDS[name], 4, "sync", vector_kwargs={"autoreset_mode": mode}, max_episode_steps=9
    )
    assert ours.metadata["autoreset_mode"] is mode
    chance, (_, info), _ = np.random.default_rng(0), ours.reset(seed=3), theirs.reset(seed=3)
    for _ in range(40):
        actions = allowed_actions(ours.action_masks(), chance)
        actions[chance.random(4) < 0.1] = STOP[name]
        (*got, info), (*expected, their_info) = ours.step(actions), theirs.step(actions)
        expected[3] &= ~expected[2]  # an episode that ends at the cap was not cut
        assert all(map(np.array_equal, got, expected))
        assert np.array_equal(info["action_mask"], their_info["action_mask"])
        ended = got[2] | got[3]
        if ended.any() and mode is AutoresetMode.SAME_STEP:
            for key in ("final_obs", "_final_obs", "final_info", "_final_info"):
                assert data_equivalence(info[key], their_info[key]), key
        if ended.any() and mode is AutoresetMode.DISABLED:
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            resets = (envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs))
            assert np.array_equal(*resets)


@pytest.mark.parametrize("start", [ps.Snake(seed=1), ps.Puzzle("snake", seed=1), "a board"])
def test_a_start_without_its_list_is_told_so(start):
    with pytest.raises(TypeError, match="a list with a start for each game"):
        ps.SnakeBatch(start)


@each_game
@pytest.mark.parametrize("holder", ["batch", "array"])
def test_a_vector_starts_from_a_batch_or_an_array_of_games(name, holder):
    games = [opening(name)[0], ps.Puzzle(name, seed=8).start()]
    start = BATCHES[name](games) if holder == "batch" else np.array(games, dtype=object)
    expected = [game.observation() for game in games]
    assert np.array_equal(gymnasium.make_vec(IDS[name], 2, start=start).reset()[0], expected)
    observations, _ = gymnasium.make_vec(IDS[name], 2).reset(options={"start": start})
    assert np.array_equal(observations, expected)


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.uint32, np.uint64])
def test_seeds_may_be_numpy_integers_of_any_width(dtype):
    envs = gymnasium.make_vec(IDS["snake"], 2)
    envs.reset(seed=np.array([7, 200], dtype=dtype))
    assert [envs.unwrapped.game(index).puzzle.seed for index in range(2)] == [7, 200]
