"""The time of `plurisnake admin backup`, start-up and sync included, beside a bare VACUUM INTO.

python -m benches.leaderboard.backup [--entries 1000000] [--repeats 3]
"""

import argparse
import os
import sqlite3
import subprocess
import time
from contextlib import closing
from statistics import median

from benches.leaderboard import rig
from tests.support.cli import COMMAND

ENTRIES_FOR_EACH_PLAYER = 10
# The rows are written in SQL and rank nowhere, since only their number and size matter here.
COPIES = """
WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < :count)
INSERT INTO entries
SELECT id, 1 + id % :players, :round, printf('%036x', id), '', 0, 0, false, 'ranked', :data, 0
FROM ids
"""


def fill(db, count):
    with rig.todays_wipeout(db) as (competition, daily), competition.database.write() as tx:
        players = len(rig.add_players(tx, 1 + count // ENTRIES_FOR_EACH_PLAYER))
        data = rig.simulated_replay(daily.puzzle, 0)
        values = {"count": count, "players": players, "round": daily.id, "data": data}
        tx.exec_driver_sql(COPIES, values)


def vacuum_into(db, copy):
    with closing(sqlite3.connect(db)) as connection:
        connection.execute("VACUUM INTO ?", [str(copy)])


def backup(db, copy):
    subprocess.run([*COMMAND, "admin", "backup", copy, "--db", db], check=True, capture_output=True)


def seconds(way, db, copy):
    started = time.perf_counter()
    way(db, copy)
    elapsed = time.perf_counter() - started
    copy.unlink()
    return elapsed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3, help="the median is reported")
    options = parser.parse_args()
    with rig.workplace(postgresql=False) as (folder, new_database):
        fill(db := new_database(), options.entries)
        fill(empty := new_database(), 1)
        ways = [(vacuum_into, db), (backup, db), (backup, empty)]
        runs = [[seconds(*way, folder / "copy.db") for way in ways] for _ in range(options.repeats)]
        bare, ours, start_up = map(median, zip(*runs, strict=True))
        print(f"{options.entries:,} entries, {os.path.getsize(db) / 1e6:,.0f} MB")
    print(f"VACUUM INTO: {bare:.2f} s")
    print(f"admin backup: {ours:.2f} s, of which {start_up:.2f} s is start-up")
    print(f"ratio: {ours / bare:.2f} (target: 2)")


if __name__ == "__main__":
    main()
