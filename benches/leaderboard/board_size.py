"""The time of a page and of a rank among a million entries, beside that among ten thousand.

The day has a tie-break, and counts in two series: all-time, and one of each player's best rounds.
With --define-series a third is then defined over all of the million, while scores go on arriving.

python -m benches.leaderboard.board_size [--entries 1000000] [--define-series] [--postgresql]
"""

import argparse
import json
import random
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import timedelta
from statistics import median

from benches.leaderboard import rig
from plurisnake.leaderboard.db import settings
from plurisnake.leaderboard.moderation import backlog
from plurisnake.leaderboard.rounds import catalog, scheduling
from plurisnake.leaderboard.rounds.daily import GameDay
from plurisnake.leaderboard.scores import entries, finals
from tests.leaderboard.seeding import DECISION

BEST = "best-three"
SMALL = 10_000
ENTRIES_FOR_EACH_ROUND = 1000
CHUNK = 20_000
SAMPLES = 200
DEFINING_SECONDS = 10
SUBMISSIONS_PER_SECOND = 2000


def fill(competition, today, count):
    """Stores `count` entries, with any score that the game allows, in a round for each thousand.

    Half are today's, one for each simulated player, and the rest are theirs on earlier days. The
    first player has one on every day. A third of the entries tie on one score. All hold one replay
    and are marked as screened: only the ranking is under test. Gives the rounds, and the id,
    player, score and moves of today's entries.
    """
    chance, now = random.Random(count), competition.clock()
    data = rig.simulated_replay(today.puzzle, 0)
    scores = [(empty * 100_000 + 15) // 30 + left for empty in range(31) for left in range(101)]
    scores += [scores[len(scores) // 4]] * (len(scores) // 2)
    ages = range(1, count // ENTRIES_FOR_EACH_ROUND)
    earlier = [GameDay("wipeout", today.day - timedelta(age)).id for age in ages]

    def add(tx, seats):
        new = [
            entries.NewEntry(
                *(player, id, f"{player:012}/{id}", "", chance.choice(scores), now, False, data),
                moves=chance.randrange(40, 81),
            )
            for player, id in seats
        ]
        ids = entries.add(tx, new)
        backlog.finish(tx, ids)
        return [(id, it.player, it.score, it.moves) for id, it in zip(ids, new, strict=True)]

    scheduling.set_series(competition, BEST, {"game": "wipeout", "best": 3}, DECISION)
    with competition.database.write() as tx:
        for day in catalog.with_ids(competition, tx, earlier).values():
            catalog.lock_terms(tx, day)
        (veteran,) = rig.add_players(tx, 1)
        add(tx, [(veteran, id) for id in reversed(earlier)])
    stored = []
    for start in range(0, count // 2, CHUNK):
        with competition.database.write() as tx:
            players = rig.add_players(tx, min(CHUNK, count // 2 - start))
            add(tx, [(player, chance.choice(earlier)) for player in players])
            stored += add(tx, [(player, today.id) for player in players])
    # Otherwise the server would prune and announce the old rounds while it is measured.
    with competition.database.write() as tx:
        settings.put(tx, "keys_pruned", json.dumps([now, "", 0]))
    while finals.announce(competition):
        pass
    return [today.id, *earlier], stored


def page_requests(today, stored):
    """Deep pages start in the bottom half of the day; `around` is centred anywhere in it."""
    bottom_half = sorted(stored, key=lambda entry: entry[2])[: len(stored) // 2]
    deep, anywhere = (random.Random(0).sample(part, SAMPLES) for part in (bottom_half, stored))
    players = [player for _, player, *_ in anywhere]
    day, all_time = f"/v1/rankings/{today.id}", "/v1/rankings/wipeout-all-time"
    paths = {
        "top page": [day],
        "deep page": [f"{day}?cursor={score}-{id}-{1 + moves}" for id, _, score, moves in deep],
        "around": [f"{day}?around={player}" for player in players],
        "around, in a series": [f"{all_time}?around={player}" for player in players],
        "around, in a series of bests": [f"/v1/rankings/{BEST}?around={it}" for it in players],
        "50 friends": [f"{all_time}?players={','.join(map(str, players[:50]))}"],
        "the spread of scores": [f"/v1/rounds/{today.id}/spread"],
        "the open rounds": ["/v1/rounds?state=open"],
        "a player's last 9 entries": ["/v1/players/me/entries?limit=9"],
    }
    token = rig.token_of(1)
    return {name: [rig.request(path, token=token) for path in each] for name, each in paths.items()}


def submit(server, today, seconds):
    requests = rig.submissions(*today, SUBMISSIONS_PER_SECOND * seconds)
    return lambda: server.wrk(requests, once=True, seconds=seconds, connections=1)


def define_series(server, today, round_ids, seconds):
    """Prints how long submissions wait before a series is defined, and while it is counted."""
    before, during = submit(server, today, seconds)(), submit(server, today, seconds)
    started = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        defining = pool.submit(server.set_series, "everything", rounds=round_ids)
        waits = {"before a series is defined": before, "while it is counted": during()}
        covered = server.get("/v1/series/everything").json()["counting"]
        defining.result()
    for name, run in waits.items():
        figures = (f"{key} {run[f'{key}_ms']:.1f}" for key in ("median", "p99", "max"))
        print(f"a submission's ms, {name}: {', '.join(figures)}")
    if not covered:
        print("the count was done before the submissions were, so they tell little")
    while server.get("/v1/series/everything").json()["counting"]:
        time.sleep(1)
    print(f"{len(round_ids):,} rounds were counted in {time.monotonic() - started:.0f} s")
    for player in random.Random(0).sample(range(1, SMALL // 2), 20):
        pages = [server.ranking(id, around=player) for id in ("everything", "wipeout-all-time")]
        assert pages[0] == pages[1], "the series differs from all-time, which has the same rounds"


def print_table(runs, size):
    """On a busy machine, the server's processor time says more than the wait."""
    print(f"{'median ms':<30}{SMALL:>10,}{size:>12,}{'ratio':>8}{'of CPU':>8}   (target: 3)")
    for name, sides in runs.items():
        small, large = (median(run["median_ms"] for run in side) for side in sides)
        small_cpu, large_cpu = (median(run["cpu_us"] for run in side) for side in sides)
        ratios = f"{large / small:>8.2f}{large_cpu / small_cpu:>8.2f}"
        print(f"{name:<30}{small:>10.2f}{large:>12.2f}{ratios}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--seconds", type=int, default=1, help="for each request, each time")
    parser.add_argument("--repeats", type=int, default=3, help="the median is reported")
    parser.add_argument("--define-series", action="store_true", help="takes some minutes more")
    parser.add_argument("--postgresql", action="store_true", help="use a throw-away PostgreSQL")
    options = parser.parse_args()
    load = {"seconds": options.seconds, "connections": 1}
    times = defaultdict(lambda: ([], []))

    with rig.workplace(options.postgresql) as (folder, new_database), ExitStack() as stack:
        boards = []
        for size in (SMALL, options.entries):
            url = new_database()
            today = stack.enter_context(rig.todays_wipeout(url, tie_break="moves"))
            round_ids, stored = fill(*today, size)
            pages = page_requests(today[1], stored)
            boards.append((stack.enter_context(rig.Server(url, folder)), today, pages))
        for _ in range(options.repeats):
            for side, (server, _, pages) in enumerate(boards):
                for name, requests in pages.items():
                    times[name][side].append(server.wrk(requests, **load))
        for _ in range(options.repeats):
            for side, (server, today, _) in enumerate(boards):
                run = submit(server, today, options.seconds)()
                times["submission, with its rank"][side].append(run)

        print_table(times, options.entries)
        if options.define_series:
            define_series(server, today, round_ids, DEFINING_SECONDS)


if __name__ == "__main__":
    main()
