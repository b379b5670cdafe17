"""A database written by any earlier release opens whole, and carries on."""

import json
import shutil

import pytest

import plurisnake as ps
from plurisnake.store import migrations
from tests.leaderboard.keep import KEPT, snapshot
from tests.leaderboard.players import Player, bearer, refusal, scoring
from tests.leaderboard.servers import Clock

RELEASES = sorted(path.name for path in KEPT.iterdir() if path.is_dir())


@pytest.mark.xfail(ps.__version__ == "0.1.0", reason="kept when it is released", strict=True)
def test_the_present_schema_has_been_kept():
    dumps = (dump.read_text(encoding="utf-8") for dump in KEPT.glob("*/postgresql.sql"))
    assert any(f"FROM stdin;\n{migrations.HEAD}\n" in dump for dump in dumps)


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_kept_database_opens_whole(serve, request, tmp_path, release, kind):
    folder = KEPT / release
    if kind == "sqlite":
        db = shutil.copyfile(folder / "sqlite.db", tmp_path / "leaderboard.db")
    else:
        postgres = request.getfixturevalue("postgres")
        db = postgres.emptied_database()
        dump = (folder / "postgresql.sql").read_text(encoding="utf-8")
        postgres.run("psql", "--no-psqlrc", "--set", "ON_ERROR_STOP=1", db, stdin=dump)
    facts = json.loads((folder / f"{kind}.json").read_text())
    site = serve(db, clock=Clock("2026-03-11T13:00:00"))
    ada = Player(site, **facts["player"])
    assert snapshot(site, ada) == facts["snapshot"]

    assert ada.send(scoring(21), facts["used_ticket"]).status_code == 200
    assert ada.send(scoring(28), facts["unused_ticket"]).json()["id"] == facts["last_entry"] + 1
    copy = ada.play(ps.Replay.from_bytes(facts["last_replay"].encode()))
    assert site.flags(copy["id"])["copy"]["earlier"] == facts["last_entry"]
    assert refusal(site.post("/v1/players", json={"name": "ZOË 小林"})) == (409, "name_taken")
    banned = site.post("/v1/tickets", json={"game": "snake"}, headers=bearer(facts["banned_token"]))
    assert refusal(banned) == (403, "banned")
