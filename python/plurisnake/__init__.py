"""An unofficial engine, replay format and verifier for PluriSnake and Tile Wipeout.

>>> import plurisnake as ps
>>> game = ps.Wipeout(seed=7)
>>> game.play("3R")
>>> ps.verify(game.replay().to_bytes(), expect=game.puzzle).ok
True
"""

from plurisnake._native import (
    ANY_PUZZLE,
    IllegalMove,
    Puzzle,
    Replay,
    ReplayError,
    Snake,
    SnakeBatch,
    Verdict,
    Wipeout,
    WipeoutBatch,
    __version__,
    move_text,
    verify,
    verify_many,
)

# Importing `typing` for its constant would cost more than the rest of this import.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from plurisnake.cells import SnakeCell, WipeoutCell
    from plurisnake.render.draw import draw
    from plurisnake.replay.files import iter_replays, load, verify_file
    from plurisnake.replay.recorder import Recorder
    from plurisnake.replay.table import read_table
    from plurisnake.solver import Solution, solve

_LOADED_ON_FIRST_USE = {
    "Recorder": "plurisnake.replay.recorder",
    "SnakeCell": "plurisnake.cells",
    "Solution": "plurisnake.solver",
    "WipeoutCell": "plurisnake.cells",
    "draw": "plurisnake.render.draw",
    "iter_replays": "plurisnake.replay.files",
    "load": "plurisnake.replay.files",
    "read_table": "plurisnake.replay.table",
    "solve": "plurisnake.solver",
    "verify_file": "plurisnake.replay.files",
}

__all__ = [
    "ANY_PUZZLE",
    "IllegalMove",
    "Puzzle",
    "Recorder",
    "Replay",
    "ReplayError",
    "Snake",
    "SnakeBatch",
    "SnakeCell",
    "Solution",
    "Verdict",
    "Wipeout",
    "WipeoutBatch",
    "WipeoutCell",
    "__version__",
    "draw",
    "iter_replays",
    "load",
    "move_text",
    "read_table",
    "solve",
    "verify",
    "verify_file",
    "verify_many",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LOADED_ON_FIRST_USE:
            raise AttributeError(f"module 'plurisnake' has no attribute {name!r}")
        module = __import__(_LOADED_ON_FIRST_USE[name], fromlist=[name])
        globals()[name] = getattr(module, name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
