"""The time of a page and of a rank on a board of a million entries, beside one of ten thousand.

python -m benches.leaderboard.board_size [--entries 1000000] [--postgresql]
"""

import argparse
import random
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from benches.leaderboard import rig
from plurisnake.store import backlog, entries

SMALL = 10_000
CHUNK = 20_000
SAMPLES = 200
SUBMISSIONS_PER_SECOND = 2000


def fill(competition, daily, count):
    """Gives each of `count` simulated players one entry, with any score that the game allows.

    They all hold one replay and are marked as screened: only the ranking is under test.
    Gives the id and the score of each.
    """
    chance = random.Random(count)
    data = rig.simulated_replay(daily.puzzle, 0)
    scores = [(empty * 100_000 + 15) // 30 + left for empty in range(31) for left in range(101)]
    stored = []
    for start in range(0, count, CHUNK):
        with competition.database.write() as tx:
            new = [
                entries.NewEntry(
                    player,
                    daily.id,
                    f"{player:012}",
                    "",
                    chance.choice(scores),
                    0.0,
                    False,
                    data,
                )
                for player in rig.add_players(tx, min(CHUNK, count - start))
            ]
            ids = entries.add(tx, new)
            backlog.finish(tx, ids)
        stored += [(id, entry.player, entry.score) for id, entry in zip(ids, new, strict=True)]
    return stored


def page_requests(stored):
    """Deep pages start in the bottom half of the board; `around` is centred anywhere on it."""
    bottom_half = sorted(stored, key=lambda entry: entry[2])[: len(stored) // 2]
    deep, anywhere = (random.Random(0).sample(part, SAMPLES) for part in (bottom_half, stored))
    today, all_time = "/v1/leaderboards/wipeout/today", "/v1/leaderboards/wipeout/all-time"
    paths = {
        "top page": [today],
        "deep page": [f"{today}?cursor={score}-{id}" for id, _, score in deep],
        "around": [f"{today}?around={player}" for _, player, _ in anywhere],
        "around, all-time": [f"{all_time}?around={player}" for _, player, _ in anywhere],
    }
    return {name: list(map(rig.request, each)) for name, each in paths.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000)
    parser.add_argument("--seconds", type=int, default=1, help="for each request in each round")
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    parser.add_argument("--postgresql", action="store_true", help="use a throw-away PostgreSQL")
    options = parser.parse_args()
    load = {"seconds": options.seconds, "connections": 1}
    times = defaultdict(lambda: ([], []))

    with rig.workplace(options.postgresql) as (folder, new_database), ExitStack() as stack:
        boards = []
        for size in (SMALL, options.entries):
            url = new_database()
            today = stack.enter_context(rig.todays_wipeout(url))
            pages = page_requests(fill(*today, size))
            boards.append((stack.enter_context(rig.Server(url, folder)), today, pages))
        for _ in range(options.rounds):
            for side, (server, _, pages) in enumerate(boards):
                for name, requests in pages.items():
                    times[name][side].append(server.wrk(requests, **load)["median_ms"])
        for _ in range(options.rounds):
            for side, (server, today, _) in enumerate(boards):
                requests = rig.submissions(*today, SUBMISSIONS_PER_SECOND * options.seconds)
                run = server.wrk(requests, once=True, **load)
                times["submission, with its rank"][side].append(run["median_ms"])

    print(f"{'median ms':<28}{SMALL:>10,}{options.entries:>12,}{'ratio':>8}   (target: 3 or less)")
    for name, sides in times.items():
        small, large = map(median, sides)
        print(f"{name:<28}{small:>10.2f}{large:>12.2f}{large / small:>8.2f}")


if __name__ == "__main__":
    main()
