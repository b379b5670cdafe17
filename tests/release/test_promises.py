"""What an earlier release wrote still opens."""

import json
import pickle

import pytest

import plurisnake as ps
from tests.release import pickles
from tests.release.keep import EXPECTED, WRITTEN, facts

REMEDY = "run `python -m tests.release.keep`"
each_release = pytest.mark.parametrize("folder", sorted(WRITTEN.iterdir()), ids=lambda f: f.name)


@each_release
def test_the_replays_of_a_release_read_as_they_did(folder):
    expected = json.loads((folder / EXPECTED).read_text(encoding="utf-8"))
    assert expected
    assert {
        name: [*map(facts, ps.verify_file(folder / name, expect=ps.ANY_PUZZLE))]
        for name in expected
    } == expected


@each_release
def test_the_pickles_of_a_release_load_and_play_on(folder):
    kept, fresh = pickle.loads((folder / pickles.FILE).read_bytes()), pickles.values()
    assert kept
    for key, data in kept.items():
        assert pickles.facts(*key, pickle.loads(data)) == pickles.facts(*key, fresh[key]), key


def test_this_release_has_left_replays():
    assert (WRITTEN / ps.__version__).is_dir(), REMEDY
