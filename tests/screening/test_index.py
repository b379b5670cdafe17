import hashlib

import pytest

import plurisnake as ps
from plurisnake import screening
from plurisnake.screening import Trace, shortlist
from tests.screening.games import PUZZLES, continued, simulated
from tests.support.paths import vectors


@pytest.mark.parametrize("name", PUZZLES)
def test_keys_are_few_distinct_and_fit_a_signed_column(name):
    for seed in range(30):
        keys = Trace(simulated(name, seed, moves=100, care=seed / 30)).keys
        assert 0 < len(set(keys)) == len(keys) <= screening.MAX_KEYS
        assert all(0 <= key < 2**63 for key in keys)


def test_keys_change_only_with_their_version():
    """Databases hold keys. If this fails, raise KEYS_VERSION, so that they are made again."""
    replays = [
        ps.Replay.from_bytes(bytes.fromhex(vector["msgpack"])) for vector in vectors("games")
    ]
    keys = [Trace(replay).keys for replay in replays]
    assert {replay.game for replay, its in zip(replays, keys, strict=True) if its} == set(PUZZLES)
    digest = hashlib.sha256(repr(keys).encode()).hexdigest()[:16]
    assert (screening.KEYS_VERSION, digest) == (3, "8f85700a74646826")


def test_the_shortlist_prefers_many_and_rare_keys_and_is_capped():
    crowd = [(id, id) for id in range(screening.ENTRIES_PER_KEY)]
    assert shortlist([crowd, crowd, [(99, 99)]], "me") == [99]
    postings = [[(id, id)] for id in range(100)] + [[(70, 70)]]
    assert shortlist(postings, "me") == [*range(screening.MAX_CANDIDATES - 1), 70]
    assert shortlist([], "me") == shortlist([[], []], "me") == []


def test_the_first_under_a_key_is_not_crowded_off_the_shortlist():
    crowd = [(id, id) for id in range(screening.ENTRIES_PER_KEY)]
    later = [(id, id) for id in range(20, 36)]
    assert 0 in shortlist([crowd] * 3 + [later] * 5, "me")


def test_own_entries_cannot_crowd_a_source_off_the_shortlist():
    own = [[(id, "me")] for id in range(50)] * 2
    assert shortlist([*own, [(60, "other")]], "me") == [0, 1, 2, 3, 60]


@pytest.mark.parametrize("name", PUZZLES)
def test_a_game_copied_by_hundreds_still_leads_to_its_source(name):
    index, original = screening.CopyIndex(), simulated(name, 1)
    index.add(0, 0, original)
    copies = (continued(original, len(original.moves) - 8, 8, seed) for seed in range(200))
    assert all(index.add(id, id, copy) for id, copy in enumerate(copies, 1))
    assert index.add(201, 201, original).evidence["earlier"] == 0
    assert len(index) == 202


def test_ids_must_grow():
    index, game = screening.CopyIndex(), simulated("wipeout", 1)
    index.add(5, "ada", game)
    with pytest.raises(ValueError, match="5 is not above 5"):
        index.add(5, "bob", game)
