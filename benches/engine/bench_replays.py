"""Studying replays, beside playing them by hand and beside parsing their frames."""

import json

import pytest

from benches.engine.workloads import games
from plurisnake._native import play_json

CURVES = 10_000
FRAMED = 100


def curves_by_hand(replays):
    curves = []
    for replay in replays:
        game = replay.puzzle.start()
        curve = [game.score]
        for move in replay.moves:
            game.play(move)
            curve.append(game.score)
        curves.append(curve)
    return curves


@pytest.mark.parametrize("kind", ["wipeout", "snake"])
def bench_scores(compare, kind):
    replays = [game.replay() for game in (games(kind) * 3)[:CURVES]]
    assert [replay.scores() for replay in replays] == curves_by_hand(replays)
    compare(
        f"Replay.scores, {kind}, each of {CURVES:,} replays",
        lambda: [replay.scores() for replay in replays],
        ("a Python loop over play", lambda: curves_by_hand(replays)),
        units=CURVES,
        at_most=1,
        rounds=5,
    )


@pytest.mark.parametrize("kind", ["wipeout", "snake"])
def bench_frames(compare, kind):
    replays = [game.replay() for game in games(kind)[:FRAMED]]
    played = [json.loads(play_json(replay.puzzle, replay.moves)) for replay in replays]
    texts = [json.dumps(frame) for game in played for frame in game["frames"]]
    compare(
        f"Replay.frames, {kind}, a frame",
        lambda: [frame["score"] for replay in replays for frame in replay.frames()],
        ("json.loads of the same frame", lambda: [json.loads(text)["score"] for text in texts]),
        units=len(texts),
        rounds=10,
    )
