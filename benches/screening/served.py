"""A day's games, screened by a real leaderboard's screener."""

import tempfile
from contextlib import contextmanager
from datetime import date
from itertools import islice

from sqlalchemy import select

from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database, schema
from plurisnake.leaderboard.moderation import case_queue
from plurisnake.leaderboard.moderation.screener import Screener
from tests.leaderboard.seeding import seed_entries

_DAY = date(2026, 1, 5)
# The field grows by so many games between two looks of the screener.
_AT_ONCE = 50


class Day:
    def __init__(self, path, database):
        self._path, self._database = path, database
        self._competition = competition_in(database)
        self._screener = Screener(self._competition)

    def receive(self, games):
        games = iter(games)
        while some := [(it.player, it.replay) for it in islice(games, _AT_ONCE)]:
            seed_entries(self._path, some, puzzle=some[0][1].puzzle, day=_DAY)
            while self._screener.screen_batch():
                pass

    def flags(self):
        """Each as its player's name and its kind."""
        flags, players = schema.flags, schema.players
        query = select(players.c.name, flags.c.kind).where(players.c.id == flags.c.player)
        with self._database.read() as tx:
            return set(map(tuple, tx.execute(query)))

    def cases(self):
        """The moderators' queue. Each case is its signals, and the names of its players."""
        queue = case_queue.page(self._competition, "benchmark", 10_000, patience=600).cases
        with self._database.read() as tx:
            names = dict(tx.execute(select(schema.players.c.id, schema.players.c.name)).all())
        return [(it.signals, [names[id] for id in (it.player, *it.group)]) for it in queue]


@contextmanager
def day():
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/day.db"
        with Database(path, create=True) as database:
            yield Day(path, database)
