"""The replays in replays/ are what the manual says they are."""

import re

import pytest

import plurisnake as ps
from tests.support import model
from tests.support.paths import REJECTED, ROOT, RULINGS, SAMPLES

REJECTIONS = (
    *("too_large", "malformed", "unsupported", "bad_board", "wrong_puzzle"),
    *("illegal_move", "desync", "bad_times", "score_mismatch"),
)
RULED = dict(
    re.findall(
        r"\(\.\./replays/rulings/(.+?)\) \| `(\w+)` \|",
        (ROOT / "docs" / "rules.md").read_text(encoding="utf-8"),
    )
)


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_a_sample_is_accepted_by_the_core_and_the_model(path):
    replays = list(ps.iter_replays(path))
    assert replays
    for replay in replays:
        assert ps.verify(replay, expect=ps.ANY_PUZZLE).ok
        assert model.judge(replay.to_bytes()) == model.Outcome("ok", replay.score)


@pytest.mark.parametrize("name", ["wipeout.json", "wipeout.txt", "snake.json", "snake.txt"])
def test_each_form_of_a_sample_is_the_same_game(name):
    path = SAMPLES / name
    assert ps.load(path).fingerprint == ps.load(path.with_suffix(".msgpack")).fingerprint


def test_each_code_has_one_rejected_replay():
    assert sorted(path.stem for path in REJECTED.iterdir()) == sorted(REJECTIONS)


@pytest.mark.parametrize("code", REJECTIONS)
def test_a_rejected_replay_gets_the_code_of_its_name(code):
    expect = ps.Puzzle("snake", seed=7) if code == "wrong_puzzle" else ps.ANY_PUZZLE
    verdicts = ps.verify_file(REJECTED / f"{code}.msgpack", expect=expect)
    assert [verdict.code for verdict in verdicts] == [code]


def test_the_manual_lists_every_ruling_replay():
    assert sorted(RULED) == sorted(path.name for path in RULINGS.iterdir())


@pytest.mark.parametrize(("name", "outcome"), RULED.items())
def test_a_ruling_replay_gets_the_verdict_in_the_manual(name, outcome):
    (verdict,) = ps.verify_file(RULINGS / name, expect=ps.ANY_PUZZLE)
    assert (verdict.rule or verdict.code) == outcome
