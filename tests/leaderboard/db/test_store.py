"""The store against a plain model of the boards, and the schema against its migrations."""

import itertools
import random
from collections import defaultdict
from datetime import date

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import select, text

from plurisnake.leaderboard import quotas
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database, StoreError, migrations, schema, settings
from plurisnake.leaderboard.db.bulk import Insert
from plurisnake.leaderboard.moderation import erasure
from plurisnake.leaderboard.moderation.archive import Archive
from plurisnake.leaderboard.moderation.screener import Screener
from plurisnake.leaderboard.rounds import series
from plurisnake.leaderboard.scores import backfill, best_scores, entries, rank_index, ranking_pages
from tests.leaderboard.players import STRIPED, scoring
from tests.leaderboard.seeding import DECISION, add_round, apply, seed_entries

DAYS = [f"snake-2026-01-0{day}" for day in (1, 2, 3)]
TODAY = date(2026, 1, 1)
# Ties, and both sides of each level's band edges.
SCORES = [0, 0, 1, 1023, 1024, 1025, 2048, 100_060, 2**20 - 1, 2**20, 2**30 + 5]


def add_days(tx):
    for number, id in enumerate(DAYS, 1):
        add_round(tx, id, STRIPED, date(2026, 1, number))


def plain_ranking(results, members):
    """Rows of (rank, player, score) for the sum of these rounds, worked out the slow way."""
    bests = defaultdict(dict)
    for id, (player, round, score) in results.items():
        if round in members:
            bests[player][round] = max(bests[player].get(round, (-1, 0)), (score, -id))
    seats = {}
    for player, own in bests.items():
        gains = [order for score, order in own.values() if score]
        reached = min(gains) if gains else max(order for _, order in own.values())
        seats[player] = (sum(score for score, _ in own.values()), reached)
    return [
        (1 + sum(other > score for other, _ in seats.values()), player, score)
        for player, (score, _) in sorted(seats.items(), key=lambda seat: seat[1], reverse=True)
    ]


def test_the_rankings_agree_with_a_plain_model_through_any_history(database_url):
    """A series is counted a few players at a time, between all the other changes."""
    chance = random.Random(6)
    results, hidden, banned, early = {}, set(), set(), set()
    sums = {day: [day] for day in DAYS} | {"snake-all-time": DAYS}
    compared = set()
    weights = {"send": 6, "hide": 5, "ban": 2, "erase": 0.6, "open": 1, "define": 1, "count": 7}
    with Database(database_url, create=True) as database, database.write() as tx:
        add_days(tx)
        people = [players.add(tx, f"p{n}", now=0).id for n in range(25)]
        for step in range(200):
            player = chance.choice(people)
            match chance.choices(list(weights), list(weights.values()))[0]:
                case "send":
                    free = sorted(set(people) - banned)
                    new = [
                        (chance.choice(free), chance.choice(DAYS), chance.choice(SCORES))
                        for _ in range(chance.randrange(1, 9))
                    ]
                    opens_at = chance.choice([None, None, None, 5.0])
                    rows = [
                        entries.NewEntry(
                            who, day, f"{step}/{n}", "", score, 0.0, False, b"", opens_at
                        )
                        for n, (who, day, score) in enumerate(new)
                    ]
                    results.update(zip(ids := entries.add(tx, rows), new, strict=True))
                    early.update(ids if opens_at else ())
                case "hide" if results:
                    id = chance.choice(sorted(results))
                    hidden ^= {id}
                    apply(tx, "hide" if id in hidden else "restore", id)
                case "ban":
                    banned ^= {player}
                    apply(tx, "ban" if player in banned else "unban", player)
                case "erase":
                    erasure.delete_player(tx, player, None, DECISION)
                    people.remove(player)
                    results = {id: each for id, each in results.items() if each[0] != player}
                case "open":
                    while entries.rank_early(tx, 5.0, 3):
                        pass
                    early.clear()
                case "define":
                    sums["cup"] = chance.sample(DAYS, chance.randrange(1, 3))
                    series.put(tx, "cup", "Cup", sums["cup"])
                case "count" if series.first_uncounted(tx):
                    cup = series.with_id(tx, "cup")
                    some = best_scores.players_in_series(tx, "cup", after=cup.counted_to, limit=8)
                    backfill.total_players(tx, cup, some, are_last=len(some) < 8)

            unranked = hidden | early
            ranked = {i: r for i, r in results.items() if i not in unranked and r[0] not in banned}
            for id in sums.keys() - {series.first_uncounted(tx)}:
                expected = plain_ranking(ranked, sums[id])
                rows = ranking_pages.page(tx, id, 100).rows
                assert [(row.rank, row.player, row.score) for row in rows] == expected
                assert rank_index.population(tx, id) == len(expected)
                compared.add((id, *sums[id]))
        assert len(compared) > 7
        vacant = (schema.tallies.c.level == 0) & (schema.tallies.c.players == 0)
        assert tx.execute(select(schema.tallies).where(vacant)).all() == []


def work_done(tx, action):
    """What the database counts while it works: steps of SQLite's machine, or PostgreSQL's rows."""
    if tx.dialect.name == "sqlite":
        steps = []
        tx.connection.set_progress_handler(lambda: steps.append(1), 1)
        action()
        tx.connection.set_progress_handler(None, 0)
        return len(steps)
    rows_read = text(
        "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class "
        "WHERE relnamespace = 'public'::regnamespace"
    )
    before = tx.execute(rows_read).scalar()
    action()
    return int(tx.execute(rows_read).scalar() - before)


def test_no_page_or_score_takes_more_work_on_a_larger_board(database_url):
    """On a day that PostgreSQL's statistics have never heard of, as every day is at first."""
    numbers = itertools.count()

    def add_entries(tx, board, count):
        ids = settings.next_ids(tx, "players", count)
        Insert(schema.players)(tx, [(id, "p", f"p{id}", None, 0.0) for id in ids])
        quotas.spend(tx, TODAY, {str(id): 1 for id in ids})
        new = [(id, board, str(next(numbers)), "", id % 20, 0.0, False, b"") for id in ids]
        entries.add(tx, [entries.NewEntry(*row) for row in new])

    def work(tx, board):
        def read_and_write():
            for player in range(1001, 1021):
                page = ranking_pages.page_around(tx, board, 10, player)
                ranking_pages.page(tx, board, 10, page.next)
            quotas.used(tx, TODAY, list(map(str, range(1001, 1021))))
            add_entries(tx, board, 20)

        return work_done(tx, read_and_write)

    with Database(database_url, create=True) as database:
        with database.write() as tx:
            add_days(tx)
            add_entries(tx, DAYS[0], 1000)
            if tx.dialect.name == "postgresql":
                tx.execute(text("ANALYZE"))
        costs = []
        for more in (500, 10_000):
            with database.write() as tx:
                add_entries(tx, DAYS[1], more)
                costs.append(work(tx, DAYS[1]))
    assert 0 < costs[1] < 1.5 * costs[0]


def test_the_migrations_make_the_schema_that_the_queries_expect(database_url):
    assert ScriptDirectory(migrations.FOLDER).get_heads() == [migrations.HEAD]
    with Database(database_url, create=True) as database, database.read() as tx:
        assert compare_metadata(MigrationContext.configure(tx), schema.metadata) == []


def test_an_archive_changes_nothing_unless_it_is_writable(database_url):
    day = date(2026, 1, 1)
    ids = seed_entries(database_url, [("ada", scoring(7), 49)] * 300, puzzle=STRIPED, day=day)
    with Archive(database_url) as archive:
        stored = list(archive.entries(archive.id_range()))
        assert [entry.id for entry in stored] == ids
        assert {(e.name, e.score, e.puzzle) for e in stored} == {("ada", 49, STRIPED)}
        with pytest.raises(StoreError, match=r"read-?only"):
            archive.hide(1, reason="forged")
    with Archive(database_url, writable=True) as archive:
        assert [archive.hide(id, reason="forged") for id in (1, 1, 999)] == [True, False, False]
        assert [archive.flag(id, "copy", {}, reason="x") for id in (2, 2, 999)] == [
            True,
            False,
            False,
        ]
        assert [entry.id for entry in archive.entries_with_ids([2, 1, 999])] == [1, 2]
    with Database(database_url) as database, database.read() as tx:
        assert [entry.state for entry in entries.with_ids(tx, [1, 2])] == ["hidden", "ranked"]


def test_large_replays_are_fetched_and_screened_a_few_at_a_time(database_url, monkeypatch):
    replay = scoring(49).to_bytes()
    ids = seed_entries(database_url, [("ada", replay)] * 9, puzzle=STRIPED, day=TODAY)
    monkeypatch.setattr(entries, "PAGE", 7)
    monkeypatch.setattr(entries, "PAGE_BYTES", 3 * len(replay) + 1)
    with Database(database_url) as database:
        with database.read() as tx:
            pages = [[entry.id for entry in page] for page in entries.pages(tx, [999, *ids[::-1]])]
        assert pages == [ids[:3], ids[3:6], ids[6:7], ids[7:]]
        screener = Screener(competition_in(database))
        assert [screener.screen_batch() for _ in range(4)] == [9, 6, 3, 0]
