"""A database written by any earlier release opens whole, and carries on."""

import hashlib
import json
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

import plurisnake as ps
from plurisnake.leaderboard.db import Database, migrations
from plurisnake.leaderboard.moderation.archive import Archive
from tests.leaderboard import keep
from tests.leaderboard.keep import KEPT, snapshot, tournament_snapshot, winners_snapshot
from tests.leaderboard.players import Player, bearer, refusal, scoring
from tests.leaderboard.servers import Clock
from tests.support.cli import run

# For wipeout on 2030-01-01, from each kept database.
DEALT_BY_THE_FIRST_RELEASE = {"sqlite": 4235686415020450, "postgresql": 704976390020915}
RELEASES = sorted(path.name for path in KEPT.iterdir() if path.is_dir())


def test_the_present_schema_has_been_kept():
    dumps = (dump.read_text(encoding="utf-8") for dump in KEPT.glob("*/postgresql.sql"))
    assert any(f"FROM stdin;\n{migrations.HEAD}\n" in dump for dump in dumps)


each_kind = pytest.mark.parametrize("kind", ["sqlite", "postgresql"])

KILLED_WHILE_MIGRATING = """
import os, signal, sys
from sqlalchemy import Engine, event
from plurisnake.leaderboard.db import Database

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if sys.argv[2] in statement:
        os.kill(os.getpid(), signal.SIGKILL)

Database(sys.argv[1], create=True).open()
"""


@pytest.fixture
def kept(request, tmp_path):
    """Gives a copy of a kept database, and what is known of it."""

    def copy(release, kind):
        folder = KEPT / release
        if kind == "sqlite":
            db = shutil.copyfile(folder / "sqlite.db", tmp_path / "leaderboard.db")
        else:
            postgres = request.getfixturevalue("postgres")
            db = postgres.emptied_database()
            dump = (folder / "postgresql.sql").read_text(encoding="utf-8")
            postgres.run("psql", "--no-psqlrc", "--set", "ON_ERROR_STOP=1", db, stdin=dump)
        return db, json.loads((folder / f"{kind}.json").read_text())

    return copy


def revision_of(db):
    with Database(db, read_only=True, any_age=True) as database, database.read() as tx:
        return migrations.current_revision(tx)


@pytest.mark.parametrize("release", RELEASES)
@each_kind
def test_a_kept_database_opens_whole(serve, kept, release, kind):
    check_whole(serve, *kept(release, kind))


def test_what_this_release_would_keep_opens_whole_from_a_backup(
    serve, empty_database_url, tmp_path
):
    keep.keep(first := tmp_path / "first.db", tmp_path / "facts")
    assert run("admin", "load", first, "--keep-keys", "--db", empty_database_url).status == 0
    check_whole(serve, empty_database_url, json.loads((tmp_path / "facts.json").read_text()))


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")
@each_kind
@pytest.mark.parametrize(
    ("release", "revision", "midway"),
    [("0.1.0", "0001", "DROP TABLE old_entries"), ("0.2.0", "0002", "UPDATE standings SET moves")],
)
def test_a_migration_that_is_killed_midway_loses_nothing(
    serve, kept, kind, release, revision, midway
):
    db, facts = kept(release, kind)
    for last_statement in (midway, f"SET version_num='{migrations.HEAD}'"):
        killed = subprocess.run([sys.executable, "-c", KILLED_WHILE_MIGRATING, db, last_statement])
        assert (killed.returncode, revision_of(db)) == (-signal.SIGKILL, revision)
    check_whole(serve, db, facts)


@pytest.mark.parametrize("release", RELEASES)
def test_a_backup_of_a_release_is_loaded_and_left_as_it_was(serve, kept, tmp_path, release):
    backup, facts = kept(release, "sqlite")
    before = hashlib.sha256(backup.read_bytes()).digest()
    assert run("admin", "load", backup, "--keep-keys", "--db", tmp_path / "new.db").status == 0
    assert hashlib.sha256(backup.read_bytes()).digest() == before
    check_whole(serve, tmp_path / "new.db", facts)


@each_kind
def test_an_audit_reads_the_first_schema_without_upgrading_it(kept, kind):
    db, facts = kept("0.1.0", kind)
    with Archive(db) as archive:
        stored = list(archive.entries(archive.id_range()))
    assert stored[-1].id == facts["last_entry"]
    assert [ps.verify(e.data, expect=e.puzzle).score for e in stored] == [e.score for e in stored]
    assert revision_of(db) == "0001"
    Database(db, create=True).open()
    with Archive(db) as archive:
        assert list(archive.entries(archive.id_range())) == stored


@each_kind
def test_the_first_releases_deal_retries_and_bans_carry_on(serve, kept, kind):
    db, facts = kept("0.1.0", kind)
    site = serve(db, clock=Clock("2026-03-11T13:00:00"))
    dealt = site.operate("GET", "puzzles/wipeout/2030-01-01").json()["puzzle"]["seed"]
    assert dealt == DEALT_BY_THE_FIRST_RELEASE[kind]
    assert site.send_offline("snake-2026-03-10", scoring(14), "u-1").status_code == 200
    site.delete("/v1/players/me", headers=bearer(facts["banned_token"])).raise_for_status()
    assert refusal(site.post("/v1/players", json={"name": "cheat"})) == (409, "name_taken")

    ada = Player(site, **facts["player"])
    assert site.log_in(ada.link_code()).json()["id"] == ada.id
    site.set_series("march", game="snake")
    assert site.ranking("march") == site.standings(day="all-time")


def on_keys_of(kept, now):
    """Leaves out the keys that later releases have added, and nothing else."""
    if isinstance(kept, dict) and isinstance(now, dict):
        return {key: on_keys_of(kept[key], now[key]) for key in kept.keys() & now.keys()}
    if isinstance(kept, list) and isinstance(now, list) and len(kept) == len(now):
        return list(map(on_keys_of, kept, now))
    return now


def check_whole(serve, db, facts):
    site = serve(db, clock=Clock("2026-03-11T13:00:00"))
    site.clock.now = facts.get("time", site.clock.now)
    site.get("/healthz").raise_for_status()
    ada = Player(site, **facts["player"])
    assert on_keys_of(facts["snapshot"], snapshot(site, ada)) == facts["snapshot"]
    if then := facts.get("winners"):
        assert on_keys_of(then, winners_snapshot(site, Player(site, **facts["guest"]))) == then
    if tournament := facts.get("tournament"):
        then = tournament["snapshot"]
        assert on_keys_of(then, tournament_snapshot(site, ada)) == then
        assert site.log_in(tournament["link_code"]).json()["name"] == "Zoë 小林"

    (best,) = site.page(day="2026-03-10", players=ada.id)["entries"]
    assert best["moves"] == len(scoring(49).moves)
    assert site.operate("GET", "daily/snake").json()["tie_break"] == facts.get("tie_break")

    assert ada.send(scoring(21), facts["used_ticket"]).status_code == 200
    assert ada.send(scoring(28), facts["unused_ticket"]).json()["id"] > facts["last_entry"]
    copy = ada.play(ps.Replay.from_bytes(facts["last_replay"].encode()))
    assert site.flags(copy["id"])["copy"]["earlier"] == facts["last_entry"]
    assert refusal(site.post("/v1/players", json={"name": "ZOË 小林"})) == (409, "name_taken")
    banned = site.post("/v1/tickets", json={"game": "snake"}, headers=bearer(facts["banned_token"]))
    assert refusal(banned) == (403, "banned")
    if tournament:
        check_tournament_goes_on(site, ada, tournament)


def check_tournament_goes_on(site, ada, tournament):
    assert site.log_in(tournament["recovery_code"]).json()["id"] == ada.id
    tablet = Player(site, ada.id, ada.name, tournament["second_token"])
    assert tablet.ticket(round="final")[0] == tournament["held_ticket"]
    tablet.send(scoring(14), tournament["held_ticket"]).raise_for_status()
    leaver = site.user("u-2")
    assert refusal(leaver.ask_for_ticket(round="final")) == (409, "no_attempts_left")
    assert site.admin("player", leaver.id, "--json").rows[0]["flags"]
    site.clock.advance(86_400)
    assert site.ranking("cup") == [(1, "Offline", 49), (2, "ada", 28), (3, "Zoë 小林", 21)]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
@each_kind
def test_only_migrate_upgrades_and_a_backup_keeps_the_old_schema(
    serve, kept, tmp_path, release, kind
):
    db, facts = kept(release, kind)
    old = revision_of(db)
    for call in (
        ["cases"],
        ["daily", "snake", "--crossing"],
        ["load", KEPT / release / "sqlite.db"],
    ):
        refused = run("admin", *call, "--db", db)
        assert (refused.status, revision_of(db)) == (2, old)
    assert "admin migrate" in run("admin", "log", "--db", db).err
    backup = tmp_path / "backup.db"
    assert run("admin", "backup", backup, "--db", db).status == 0
    assert (revision_of(db), revision_of(backup)) == (old, old)
    assert f"from schema {old}" in run("admin", "migrate", "--db", db).out
    assert "up to date" in run("admin", "migrate", "--db", db).out
    saved = [revision_of(path) for path in tmp_path.glob("leaderboard.schema-*.db")]
    assert saved == ([old] if kind == "sqlite" else [])
    check_whole(serve, backup, facts)


def test_a_migration_without_room_is_refused_before_it_starts(kept, monkeypatch, tmp_path):
    db, _ = kept("0.1.0", "sqlite")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=db.stat().st_size))
    refused = run("admin", "migrate", "--db", db)
    assert (refused.status, "free disk space" in refused.err, revision_of(db)) == (2, True, "0001")
    assert list(tmp_path.glob("*schema*")) == []
