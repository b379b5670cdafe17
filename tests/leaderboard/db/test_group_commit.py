"""Group commit, and the statements that a group runs."""

import asyncio

from sqlalchemy import select

from plurisnake.leaderboard.db import Database, group_commit, schema
from plurisnake.leaderboard.db.bulk import Query, among
from tests.leaderboard.players import STRIPED
from tests.leaderboard.seeding import add_round


def test_steady_senders_share_each_commit_and_nobody_waits_for_nothing(monkeypatch):
    sizes = []

    def commit(items):
        sizes.append(len(items))
        return [-item for item in items]

    async def send(group, item):
        for _ in range(3):
            assert await group.submit(item) == -item

    async def run(senders):
        group = group_commit.GroupCommit(commit)
        async with asyncio.timeout(30):
            await asyncio.gather(*(send(group, item) for item in range(senders)))

    monkeypatch.setattr(group_commit, "GATHER_SECONDS", 60)
    for senders in (1, 8):
        asyncio.run(run(senders))
    assert sizes == [1, 1, 1, 8, 8, 8]


def test_a_query_gives_the_values_and_types_that_sqlalchemy_does(database_url):
    rounds = schema.rounds
    statement = select(rounds, rounds.c.attempts > 1).where(among(rounds.c.id, "ids"))
    statement = statement.where(rounds.c.game == "snake").order_by(rounds.c.id).limit(2)
    with Database(database_url, create=True) as database, database.write() as tx:
        for id, attempts in {"a": None, "b": 2, "c": 1}.items():
            add_round(tx, id, STRIPED, attempts=attempts, fixed=bool(attempts))
        expected = tx.execute(statement, {"ids": {"a", "b", "c"}}).all()
        found = Query(statement)(tx, ids={"a", "b", "c"})
    assert [row[-1] for row in found] == [None, True]
    assert repr(list(map(tuple, found))) == repr(list(map(tuple, expected)))
