"""What a page or a score costs, in the database's own count of its work."""

from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.rounds import series
from plurisnake.leaderboard.scores import entries, ranking_pages
from tests.leaderboard.db.test_store import work_done
from tests.leaderboard.players import STRIPED
from tests.leaderboard.seeding import add_round


def add_ties(tx, round, count):
    """New players who all score 49, in 7 or 8 moves. Gives the last of them."""
    added = players.add_all(tx, [None] * count, 0.0)
    new = [(it.id, round, str(it.id), "", 49, 0.0, False, b"", None, 7 + it.id % 2) for it in added]
    entries.add(tx, list(map(entries.NewEntry._make, new)))
    return added[-1].id


def test_a_page_deep_in_a_tie_costs_the_same_however_large_the_tie(database_url):
    with Database(database_url, create=True) as database, database.write() as tx:

        def work(round, count, tie_break):
            add_round(tx, round, STRIPED, tie_break=tie_break)
            last = add_ties(tx, round, count)
            return work_done(tx, lambda: ranking_pages.page_around(tx, round, 10, last))

        for tie_break in (None, "moves"):
            small, large = (work(f"{tie_break}-{size}", size, tie_break) for size in (40, 2000))
            assert large < 1.5 * small


def test_a_score_costs_the_same_however_many_rounds_its_series_has(database_url):
    with Database(database_url, create=True) as database, database.write() as tx:

        def work(round, others):
            add_round(tx, round, STRIPED)
            members = [round, *(f"{round}-{number}" for number in range(others))]
            series.put(tx, f"with-{round}", "Best three", members, "score", best=3)
            return work_done(tx, lambda: add_ties(tx, round, 1))

        assert work("large", 1000) < 1.5 * work("small", 10)
