"""The Gymnasium environments, single and vector."""

import copy
import pickle
import re
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import plurisnake as ps
import plurisnake.envs
from tests.support.games import GAMES, each_variant, random_game
from tests.support.paths import RULINGS, SAMPLES

IDS = {"wipeout": "plurisnake/Wipeout-v0", "snake": "plurisnake/Snake-v0"}
STOP = {"wipeout": 24, "snake": 50}
LIFT = 49

each_game = pytest.mark.parametrize("name", GAMES)
pytestmark = pytest.mark.filterwarnings("error")


def started(name, seed=7, **options):
    env = gymnasium.make(IDS[name], **options)
    env.reset(seed=seed)
    return env


def actions_of(moves):
    return [a for move in moves for a in ([move] if isinstance(move, int) else [*move[1:], LIFT])]


def allowed_actions(masks, chance):
    """One for each row. Stopping is rare, unless nothing else is allowed."""
    weights = masks * chance.random(masks.shape)
    weights[..., -1] *= 0.02
    return weights.argmax(axis=-1)


@each_variant
def test_gymnasiums_checker_is_content(name, options):
    check_env(gymnasium.make(IDS[name], **options).unwrapped)


@each_variant
def test_a_vector_keeps_its_options_through_a_pickle_and_its_next_boards(name, options):
    envs, chance = gymnasium.make_vec(IDS[name], 3, rules=2, **options), np.random.default_rng(0)
    _, info = envs.reset(seed=7)
    envs = pickle.loads(pickle.dumps(envs))
    for _ in range(150):
        observations, *_, info = envs.step(allowed_actions(info["action_mask"], chance))
        assert observations in envs.observation_space
    for replay in map(envs.replay, range(3)):
        assert ps.verify(
            replay, expect=ps.Puzzle(name, seed=replay.puzzle.seed, rules=2, **options)
        )


@each_game
def test_a_seed_deals_its_board_and_fixes_those_that_follow(name):
    def boards(seed):
        env = started(name, seed)
        return [(env.unwrapped.game.puzzle, env.reset())[0] for _ in range(3)]

    assert boards(7)[0] == ps.Puzzle(name, seed=7)
    assert boards(7) == boards(7) == boards(2**53 + 7)
    assert len({*boards(7), *boards(8), *boards(None), *boards(None)}) == 12


@each_game
def test_a_puzzle_seed_fixes_every_episode(name):
    env, envs = started(name, 1, puzzle_seed=0), gymnasium.make_vec(IDS[name], 2, puzzle_seed=0)
    env.reset()
    envs.reset(seed=1)
    for _ in range(2):
        envs.step([STOP[name]] * 2)
    puzzles = {env.unwrapped.replay().puzzle, envs.replay(0).puzzle, envs.replay(1).puzzle}
    assert puzzles == {ps.Puzzle(name, seed=0)}


@each_variant
@pytest.mark.parametrize("seed", range(3))
def test_any_legal_game_can_be_played_and_the_reward_is_the_change_in_score(name, options, seed):
    game, env = random_game(name, seed, moves=60, **options), started(name, seed, **options)
    score = game.puzzle.start().score
    for action in actions_of(game.moves):
        assert env.unwrapped.action_masks()[action]
        observation, reward, terminated, truncated, _ = env.step(action)
        score += reward
        assert (score, terminated, truncated) == (env.unwrapped.game.score, False, False)
        assert observation in env.observation_space
    assert env.step(STOP[name])[1:4] == (0, True, False)
    assert env.unwrapped.replay() == game.replay()


@each_game
def test_an_episode_of_allowed_actions_is_saved_as_a_replay_that_verifies(name, tmp_path):
    env, chance = gymnasium.make(IDS[name]), np.random.default_rng(0)
    for seed in range(10):
        _, info = env.reset(seed=seed)
        assert info["action_mask"][env.action_space.sample(info["action_mask"])]
        ended = False
        while not ended:
            *_, terminated, truncated, info = env.step(allowed_actions(info["action_mask"], chance))
            ended = terminated or truncated
        env.unwrapped.replay().save(tmp_path / "episode")
        (verdict,) = ps.verify_file(tmp_path / "episode", expect=ps.Puzzle(name, seed=seed))
        assert (verdict.code, verdict.score) == ("ok", env.unwrapped.game.score)


def test_a_clear_ends_an_episode():
    wipeout = ps.load(RULINGS / "swipe-after-a-clear.txt")
    snake = ps.load(SAMPLES / "snake-solved.msgpack")
    for replay in (wipeout.replace(moves=wipeout.moves[:-1]), snake):
        env = started(replay.game, replay.puzzle.seed)
        ends = [env.step(action)[2] for action in actions_of(replay.moves)]
        assert ends == [False] * (len(ends) - 1) + [True]


def test_an_ended_episode_stays_as_it_is_until_a_reset():
    env = started("wipeout", move_limit=1)
    last, _, terminated, truncated, _ = env.step(7)
    assert (terminated, truncated) == (True, False)
    observation, *outcome, _ = env.step(0)
    assert (observation.tolist(), outcome) == (last.tolist(), [0, True, False])
    assert env.unwrapped.replay().moves == [7]


def test_masked_actions_change_nothing_until_the_step_cap():
    env = gymnasium.make(IDS["snake"])
    first, info = env.reset(seed=7)
    masked = np.flatnonzero(info["action_mask"] == 0)
    for step in range(1, 1001):
        observation, *outcome, _ = env.step(masked[step % len(masked)])
        assert (observation.tolist(), outcome) == (first.tolist(), [0, False, step == 1000])


@each_game
@pytest.mark.parametrize("action", [-1, 51, 2**40, 1.0, "3R", None, [1, 2]], ids=repr)
def test_what_is_no_action_is_an_error_that_changes_nothing(name, action):
    env = started(name).unwrapped
    with pytest.raises((TypeError, ValueError), match="action"):
        env.step(action)
    assert env.game == ps.Puzzle(name, seed=7).start()


@each_game
@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))],
    ids=["copy", "pickle"],
)
def test_a_copy_of_an_environment_plays_on_alone(name, duplicate):
    env = started(name)
    twin = duplicate(env)
    for action in actions_of(random_game(name, 7, moves=2).moves):
        twin.step(action)
    assert (len(env.unwrapped.game.moves), len(twin.unwrapped.game.moves)) == (0, 2)
    twin.reset(seed=8)
    assert (env.unwrapped.game.puzzle.seed, twin.unwrapped.game.puzzle.seed) == (7, 8)


@each_game
def test_each_mode_draws_the_position(name, capsys):
    def drawn(mode):
        env = started(name, render_mode=mode)
        before = env.render()
        for action in actions_of(random_game(name, 7, moves=3).moves):
            env.step(action)
        return before, env.render()

    before, after = drawn("rgb_array")
    assert (before.dtype, before.shape, (before != after).any()) == (np.uint8, (384, 384, 3), True)
    before, after = drawn("ansi")
    assert before != after
    assert drawn("human") == (None, None)
    assert after.splitlines()[1].rstrip() in capsys.readouterr().out
    envs = gymnasium.make_vec(IDS[name], 2, render_mode="ansi")
    envs.reset(seed=6)
    assert envs.render()[1] == before


@pytest.mark.parametrize(
    ("name", "option"), [("wipeout", {"move_limit": 9}), ("snake", {"crossing": True})]
)
def test_the_native_vector_is_gymnasiums_own_of_single_environments(name, option):
    native, plain = (
        gymnasium.make_vec(IDS[name], 6, mode, max_episode_steps=25, **option)
        for mode in (None, "sync")
    )
    assert isinstance(native, plurisnake.envs.WipeoutVectorEnv | plurisnake.envs.SnakeVectorEnv)
    assert (native.observation_space, native.action_space) == (
        plain.observation_space,
        plain.action_space,
    )
    chance, ends = np.random.default_rng(0), 0
    assert data_equivalence(native.reset(seed=3), plain.reset(seed=3), exact=True)
    for step in range(400):
        actions = allowed_actions(native.action_masks(), chance)
        actions[step % 6] = chance.integers(STOP[name] + 1)
        observations, rewards, terminated, truncated, info = native.step(actions)
        wanted = plain.step(actions)
        assert data_equivalence((observations, terminated), wanted[:3:2], exact=True)
        for key in ("action_mask", "_action_mask"):
            assert data_equivalence(info[key], wanted[4][key], exact=True)
        # TimeLimit also truncates an episode that terminates in its last step.
        assert (rewards == wanted[1]).all() and (truncated == wanted[3] & ~terminated).all()
        for game in np.flatnonzero(terminated | truncated):
            assert native.replay(game) == plain.envs[game].unwrapped.replay()
            assert all(info[key][game] == wanted[4][key][game] for key in ("score", "replay"))
            ends += 1
    assert ends > 50


def test_a_vector_resets_the_games_of_a_mask_on_their_own_seeds():
    envs = gymnasium.make_vec(IDS["wipeout"], 3)
    envs.reset(seed=[5, None, 5])
    envs.step([0, 1, 2])
    envs.reset(seed=20, options={"reset_mask": np.array([False, True, False])})
    assert [(r.puzzle.seed, r.moves) for r in map(envs.replay, range(3))] == [
        (5, [0]),
        (21, []),
        (5, [2]),
    ]


def test_a_vectors_results_are_fresh_and_suit_gymnasiums_wrappers():
    envs = DictInfoToList(RecordEpisodeStatistics(gymnasium.make_vec(IDS["wipeout"], 2)))
    envs.reset(seed=7)
    first = envs.step(np.array([7, 0]))
    kept = copy.deepcopy(first)
    *_, infos = envs.step(np.array([24, 0]))
    assert data_equivalence(first, kept, exact=True)
    assert (infos[0]["episode"]["r"], "episode" in infos[1]) == (3332, False)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda kind: kind(0), "num_envs"),
        (lambda kind: kind(max_episode_steps=0), "max_episode_steps"),
        (lambda kind: kind(move_limit=0), "move_limit"),
        (lambda kind: kind(puzzle_seed=-1), "seed"),
        (lambda kind: kind(render_mode="oil"), "render_mode"),
        (lambda kind: kind(2).reset(seed=[1]), "seeds"),
        (lambda kind: kind(2).reset(options={"reset_mask": [0, 1]}), "reset_mask"),
        (lambda kind: kind(2).reset(options={"board": "rs"}), "board"),
        (lambda kind: kind(2).step([0]), "actions"),
    ],
)
def test_a_wrong_argument_is_named(call, named):
    with pytest.raises(ValueError, match=named):
        call(plurisnake.envs.WipeoutVectorEnv)


@pytest.mark.parametrize("use", ["import plurisnake.envs", "plurisnake.WipeoutBatch([1])"])
def test_a_missing_extra_is_named(use):
    script = f"import sys, plurisnake; sys.modules.update(numpy=None, gymnasium=None); {use}"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert re.search(r"Error: .*\brl\b.* extra", done.stderr)


WAYS_TO_READ = {
    "index": lambda info: info["replay"],
    "get": lambda info: info.get("replay"),
    "pop": lambda info: info.pop("replay"),
    "popitem": lambda info: dict(info.popitem() for _ in range(len(info)))["replay"],
    "setdefault": lambda info: info.setdefault("replay"),
    "items": lambda info: dict(info.items())["replay"],
    "values": lambda info: dict(zip(info, info.values(), strict=True))["replay"],
    "dict": lambda info: dict(info)["replay"],
    "unpack": lambda info: {**info}["replay"],
    "copy": lambda info: info.copy()["replay"],
    "left": lambda info: (info | {})["replay"],
    "right": lambda info: ({} | info)["replay"],
    "deepcopy": lambda info: copy.deepcopy(info)["replay"],
    "pickle": lambda info: pickle.loads(pickle.dumps(info))["replay"],
}


@each_game
@pytest.mark.parametrize("way", WAYS_TO_READ)
def test_replays_are_an_array_however_and_whenever_they_are_read(name, way):
    envs, game = gymnasium.make_vec(IDS[name], 2, max_episode_steps=200), random_game(name, 8, 3)
    envs.reset(seed=7)
    for action in actions_of(game.moves):
        envs.step([0, action])
    info = envs.step([0, STOP[name]])[-1]
    for _ in range(120):
        envs.step([1, STOP[name]])
    replays = WAYS_TO_READ[way](info)
    assert (type(replays), replays.tolist()) == (np.ndarray, [None, game.replay()])
