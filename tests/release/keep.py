"""Writes this version's replays and pickles under written/, for every later release to open.

Run it once for each release: python -m tests.release.keep
"""

import json
from pathlib import Path

import plurisnake as ps
from plurisnake.replay.files import save_all
from tests.release import pickles
from tests.support.games import GAMES, STRIPED_BOARD, STRIPED_MOVES, random_game, random_replay

WRITTEN = Path(__file__).with_name("written")
EXPECTED = "expected.json"


def facts(verdict):
    """What later releases must read the same."""
    replay = verdict.replay
    return {
        **{name: getattr(verdict, name) for name in ("code", "score", "move", "rule")},
        "puzzle_id": verdict.puzzle.id,
        "fingerprint": verdict.fingerprint,
        "canonical": replay.to_bytes().hex(),
    }


def _replays():
    extras = {"player": "Zoë #1", "ticket": "t.1", "meta": {"client": ["test", 1.5, None]}}
    wipeout, snake = (random_replay(game, 2**53 - 1, 12, timed=True, **extras) for game in GAMES)
    return {
        "wipeout": wipeout,
        "snake": snake,
        "limit": random_game("wipeout", 0, move_limit=3).replay(),
        "board": ps.Replay(ps.Puzzle("snake", board=STRIPED_BOARD, crossing=True), STRIPED_MOVES),
        "illegal": ps.Replay(snake.puzzle, [*snake.moves[:2], [1, 0]]),
        "forged": wipeout.replace(score=100_000),
    }


def write_replays(folder):
    folder.mkdir(parents=True)
    replays = _replays()
    for suffix in (".msgpack", ".json", ".jsonl.gz"):
        save_all(replays.values(), folder / f"all{suffix}")
    for name in ("wipeout", "snake", "board"):
        replays[name].save(folder / f"{name}.txt")
    expected = {
        path.name: [*map(facts, ps.verify_file(path, expect=ps.ANY_PUZZLE))]
        for path in sorted(folder.iterdir())
    }
    (folder / EXPECTED).write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if not (WRITTEN / ps.__version__).exists():
        write_replays(WRITTEN / ps.__version__)
        pickles.write(WRITTEN / ps.__version__ / pickles.FILE)
