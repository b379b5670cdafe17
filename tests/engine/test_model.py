"""The plain model is worth trusting only because it passes the conformance vectors too."""

import random

import msgpack
import pytest

from tests.support import model
from tests.support.model import documents
from tests.support.model.encoders import pack
from tests.support.model.shared import SplitMix64
from tests.support.model.wire import Map
from tests.support.paths import vectors


@pytest.mark.parametrize("vector", vectors("deals"), ids=lambda vector: vector["seed"])
def test_the_model_deals_the_vectors(vector):
    seed = vector["seed"]
    assert f"{SplitMix64(seed).next():016x}" == vector["first_number"]
    assert model.Wipeout.deal(seed).board == vector["wipeout"]
    assert model.Snake.deal(seed).board == vector["snake"]
    assert len(model.Snake.deal(seed).links()) == vector["snake_links"]


def test_the_model_accepts_the_games():
    for vector in vectors("games"):
        data = bytes.fromhex(vector["msgpack"])
        assert model.judge(data) == model.Outcome("ok", vector["replay"]["score"])


@pytest.mark.parametrize("name", ["verdicts", "verdicts-rules-2"])
def test_the_model_gives_the_verdicts(name):
    for vector in vectors(name):
        wanted = model.Outcome(*(vector[field] for field in model.Outcome._fields))
        assert model.judge(bytes.fromhex(vector["msgpack"])) == wanted, vector["name"]


def test_the_shortest_spelling_is_the_librarys():
    for vector in vectors("games"):
        assert pack(vector["replay"]) == msgpack.packb(vector["replay"])


def test_a_dialect_changes_no_verdict_of_the_model():
    chance = random.Random(0)
    for _ in range(200):
        fields = documents.played(chance, honest=False)
        respelt = pack(Map(documents.in_dialect(fields, chance)), chance.choice)
        assert model.judge(respelt) == model.judge(pack(fields))
