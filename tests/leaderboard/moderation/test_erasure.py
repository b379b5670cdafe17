"""Erasure leaves nothing personal, and takes a long history in batches."""

import random
from pathlib import Path

import pytest
from sqlalchemy import select

from plurisnake.leaderboard.accounts import players, sessions
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database, batches, schema
from plurisnake.leaderboard.moderation import erasure, flags, pending
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.scores import best_scores, entries, holds, tickets
from tests.leaderboard.players import STRIPED, scoring
from tests.leaderboard.seeding import DECISION, add_round, apply
from tests.leaderboard.servers import wait_for

ROUNDS = ("a", "b", "c", "d", "e")


def fill(tx, chance):
    """Gives a player with tickets, entries, flags and holds in every round, and a rival."""
    for id in ROUNDS:
        add_round(tx, id, STRIPED, attempts=99, hold_top=int(id in "ab"))
    eve, bob = (players.add(tx, name, now=0).id for name in ("eve", "bob"))
    for code in map(str, range(60)):
        player, round = chance.choice((eve, eve, bob)), chance.choice(ROUNDS)
        tickets.add(tx, [tickets.Ticket(code, player, round, 0.0)])
        new = entries.NewEntry(player, round, code, "", chance.randrange(49), 0.0, False, b"x" * 9)
        (id,) = entries.add(tx, [new])
        if player == eve and chance.random() < 0.4:
            flags.add(tx, [flags.NewFlag(id, eve, "copy", {})])
        if chance.random() < 0.2:
            apply(tx, "hide", id)
    return eve


def contents(tx):
    """Marking a case as stale twice is the same as marking it once."""
    marks, counters = schema.stale_cases.c, schema.counters
    queries = {name: select(table) for name, table in schema.metadata.tables.items()} | {
        "stale_cases": select(marks.player, marks.round).distinct(),
        "counters": select(counters).where(counters.c.name != "stale_cases"),
    }
    return {name: sorted(map(repr, tx.execute(query))) for name, query in queries.items()}


@pytest.mark.parametrize("user_hash", [None, "a user"])
def test_batches_end_as_one_erasure_does_and_may_stop_anywhere(database_url, user_hash):
    database = Database(database_url, create=True)
    database.clock = lambda: 0.0
    with database, database.write() as tx:
        eve = fill(tx, random.Random(11))
        used, held = tickets.attempts_used(tx, [eve]), holds.in_force(tx, [eve])
        with tx.begin_nested() as trial:
            erasure.delete_player(tx, eve, user_hash, DECISION)
            at_once = contents(tx)
            trial.rollback()

        case = {flag.id for flag in pending.read(tx, eve).flags}
        left = [len(entries.history(tx, eve))]
        while erasure.delete_batch(tx, eve, 2, keep_open=bool(user_hash)):
            left.append(len(entries.history(tx, eve)))
            assert left[-2] - left[-1] <= 2
            assert tickets.attempts_used(tx, [eve]) == used
            if left[-1] or user_hash:
                assert holds.in_force(tx, [eve]) == held
                assert {flag.id for flag in pending.read(tx, eve).flags} >= case
            assert not best_scores.recount(tx, eve)
            assert left[-1] == left[0] or not tickets.are_more_than(tx, eve, 0)
        assert held and left[-1] <= 2
        assert user_hash or len(flags.of_player(tx, eve)) <= 2
        erasure.delete_player(tx, eve, user_hash, DECISION)
        assert contents(tx) == at_once


def test_no_name_or_user_id_is_left_in_any_table_or_file(site):
    name, user = "Wilhelmina", "account-77@example.com"
    site.set_round("cup", attempts=5, closes_at="2026-03-10T13:00:00Z")
    she, bob, cy = site.user(user, name=name), site.sign_up("bob"), site.sign_up("cy")
    signed = scoring(42).replace(player=name, meta={"account": user})
    source, copy = she.play(signed, "cup")["id"], bob.play(scoring(42), "cup")["id"]
    she.send(signed.replace(score=49), she.ticket()[0])
    suspect = she.play(signed)["id"]
    site.plant((copy, "copy", {"earlier": source}), (suspect, "too_fast"))
    cy.report(f"{name.lower()} is a bot", entry=suspect).raise_for_status()
    cy.report(f"bob is {name} too", player=bob.id).raise_for_status()
    she.report(f"signed, {name}", player=cy.id).raise_for_status()
    site.judge(bob, "ban", group=True, reason=f"a ring around {name} ({user})").raise_for_status()
    site.act("unban", she.id)
    site.clock.advance(7200)
    wait_for(lambda: site.get("/v1/rounds/cup").json()["final"])
    assert name in site.operate("GET", "events").text

    assert site.admin("erase", she.id, "--yes", "--reason", f"{name} asked").status == 0
    with Database(site.db) as database, database.read() as tx:
        kept = repr([tx.execute(select(it)).all() for it in schema.metadata.tables.values()])
    if site.db.startswith("sqlite"):
        files = Path(site.db.removeprefix("sqlite:///")).parent.iterdir()
        kept += repr([file.read_bytes() for file in files])
    kept += site.operate("GET", "events").text
    assert [word for word in (name.lower(), user) if word in kept.lower()] == []
    reasons = {row["reason"] for row in site.admin("log", "--json").rows}
    assert {"[erased] asked", "a ring around [erased] ([erased])"} <= reasons


def test_erasure_cannot_blank_a_word_in_what_was_said_of_strangers(sqlite_site):
    cheat, vandal = sqlite_site.sign_up("cheat"), sqlite_site.sign_up("solver")
    sqlite_site.judge(cheat, "ban", reason="used the solver").raise_for_status()
    vandal.call("DELETE").raise_for_status()
    assert "used the solver" in sqlite_site.admin("log").out


def test_a_batch_has_few_bytes_but_at_least_one_entry(database_url, monkeypatch):
    monkeypatch.setattr(erasure, "BATCH_BYTES", 5)
    with Database(database_url, create=True) as database, database.write() as tx:
        eve = fill(tx, random.Random(11))
        count = len(entries.history(tx, eve))
        assert erasure.delete_batch(tx, eve, 1000, keep_open=False)
        assert len(entries.history(tx, eve)) == count - 1


def test_one_request_erases_every_batch(site, monkeypatch):
    monkeypatch.setattr(batches, "FIRST_BATCH", 1)
    monkeypatch.setattr(erasure, "BATCH_BYTES", 1)
    ada = site.sign_up("ada")
    ids = [ada.play(scoring(score))["id"] for score in (7, 21, 14)]
    assert ada.call("DELETE").status_code == 204
    assert ada.call("GET").status_code == 401
    with Database(site.db) as database, database.read() as tx:
        assert entries.with_ids(tx, ids) == []


def test_logging_out_half_way_does_not_keep_the_best_entries(database_url, monkeypatch):
    monkeypatch.setattr(erasure, "BATCH_BYTES", 1)
    with Database(database_url, create=True) as database:
        with database.write() as tx:
            eve = fill(tx, random.Random(11))
            token = sessions.start(tx, players.with_id(tx, eve), "signup", 0.0).token

        def log_out_first(tx, *arguments, delete_batch=erasure.delete_batch, **options):
            erasure.sessions.end_all(tx, eve)
            return delete_batch(tx, *arguments, **options)

        monkeypatch.setattr(erasure, "delete_batch", log_out_first)
        erasure.erase_own(competition_in(database), sessions.credential_of(token))
        with database.read() as tx:
            assert players.with_id(tx, eve) is None


def test_one_erasure_of_a_player_runs_at_a_time_and_a_failed_one_can_be_retried(tmp_path):
    with Database(tmp_path / "leaderboard.db", create=True) as database:
        competition = competition_in(database)
        with database.write() as tx:
            eve = sessions.Credential(fill(tx, random.Random(11)))
        with pytest.MonkeyPatch.context() as patch, pytest.raises(Refusal) as second:
            patch.setattr(erasure, "delete_player", lambda *_: erasure.erase_own(competition, eve))
            erasure.erase_own(competition, eve)
        assert (second.value.code, second.value.retry_after) == ("rate_limited", 1)
        erasure.erase_own(competition, eve)
        with database.read() as tx:
            assert players.with_id(tx, eve.player) is None
