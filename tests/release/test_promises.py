"""What an earlier release wrote still opens, and what it made public is still there."""

import json
import pickle

import pytest

import plurisnake as ps
from tests.release import pickles, surface
from tests.release.keep import EXPECTED, WRITTEN, facts

REMEDY = "run `python -m tests.release.keep`"
each_release = pytest.mark.parametrize("folder", sorted(WRITTEN.iterdir()), ids=lambda f: f.name)


@pytest.fixture(scope="module")
def present():
    return surface.present()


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


def test_nothing_public_has_vanished_or_narrowed(present):
    broken = [
        f"{name}{parameters or ''}"
        for name, parameters in surface.listed().items()
        if name not in present or not surface.still_takes(parameters, present[name])
    ]
    assert not broken


def test_everything_public_is_listed(present):
    assert not present.items() - surface.listed().items(), f"make it private, or {REMEDY}"


@pytest.mark.parametrize(
    ("new", "compatible"),
    [
        ("(a, /, b=1, *, c=None, d=2)", True),
        ("(z, b=1, c=None, **more)", True),
        ("(a, /, b=1)", False),
        ("(a, /, b=2, *, c=None)", False),
        ("(a, /, b, *, c=None)", False),
        ("(a, /, z=1, *, c=None)", False),
        ("(a, /, *, b=1, c=None)", False),
        ("(a, /, z=0, b=1, *, c=None)", False),
        ("(a, /, b=1, *, c=None, d)", False),
        (None, False),
    ],
)
def test_a_signature_may_only_widen(new, compatible):
    assert surface.still_takes("(a, /, b=1, *, c=None)", new) is compatible
