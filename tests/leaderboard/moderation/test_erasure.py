"""Erasing a long history, which goes in batches."""

import random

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
    tables = schema.metadata.tables.items()
    return {name: sorted(map(repr, tx.execute(select(table)))) for name, table in tables}


@pytest.mark.parametrize("user_hash", [None, "a user"])
def test_batches_end_as_one_erasure_does_and_may_stop_anywhere(database_url, user_hash):
    with Database(database_url, create=True) as database, database.write() as tx:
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
