"""One of each thing that can be pickled, and what must still be true of it when it is loaded."""

import pickle

import numpy as np
import pytest

import plurisnake as ps
from plurisnake import envs, solver
from tests.support.games import random_game, random_replay

FILE = "values.pickle"
_OPTIONS = {"wipeout": {"move_limit": 50}, "snake": {"crossing": True}}
# In PluriSnake these make a link and leave a slide unfinished, and `_LATER` finishes it.
_ACTIONS = {"wipeout": (7, 16), "snake": (3, 4, 49, 4, 5)}
_LATER = {"wipeout": 5, "snake": 49}


def _stepped(name, player, games=None):
    for action in _ACTIONS[name]:
        player.step([action] * games if games else action)
    return player


def _reset(env):
    env.reset(seed=7)
    return env


def values():
    """By kind and game. They are the same in every run."""
    made = {}
    for name, options in _OPTIONS.items():
        title, game = name.title(), random_game(name, 7, moves=6, **options)
        replay = random_replay(name, 7, moves=6, timed=True, player="Zoë", meta={"a": [1]})
        kinds = {
            "game": game,
            "game from a state": type(game).from_state(game.state()),
            "puzzle": game.puzzle,
            "puzzle of a board": ps.Puzzle(name, board=game.puzzle.board),
            "replay": replay,
            "verdict": ps.verify(replay.replace(score=1), expect=replay.puzzle),
            "solution": solver.Solution(game.moves, game.score, game.replay(), False, False, 1.0),
            "recorder": ps.Recorder(game.copy()),
            "batch": _stepped(name, getattr(ps, f"{title}Batch")([7, 8], **options), 2),
            "environment": _stepped(name, _reset(getattr(envs, f"{title}Env")(**options))),
            "vector": _stepped(name, _reset(getattr(envs, f"{title}VectorEnv")(2, **options)), 2),
        }
        made |= {(kind, name): value for kind, value in kinds.items()}
    with pytest.raises(ps.IllegalMove) as illegal:
        ps.Snake(seed=7).play("a1+g7")
    with pytest.raises(ps.ReplayError) as unreadable:
        ps.Replay.from_bytes(b"\xc1")
    return made | {("error", "move"): illegal.value, ("error", "replay"): unreadable.value}


def write(path):
    """Each is pickled alone, so that one which no longer loads can be named."""
    path.write_bytes(pickle.dumps({key: pickle.dumps(value) for key, value in values().items()}))


def facts(kind, name, value):
    """What can be compared of a value. One that plays is played on."""
    match kind:
        case "error":
            return type(value), vars(value)
        case "recorder":
            value.undo()
            return value.replay()
        case "batch":
            value.step([_LATER[name]] * 2)
            return value.observations.tolist(), value.replay(0), value.replay(1)
        case "environment":
            return value.step(_LATER[name])[0].tolist(), value.replay(), value.reset()[0].tolist()
        case "vector":
            observations = value.step(np.full(2, _LATER[name]))[0]
            return observations.tolist(), value.replay(0), value.reset()[0].tolist()
    return value
