"""The time of the queue's first page at 100,000 open flags, beside that at 1,000.

python -m benches.leaderboard.case_queue [--flags 100000] [--postgresql]
"""

import argparse
import math
import random
import time
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from benches.leaderboard import rig
from plurisnake.leaderboard.moderation import backlog, case_index, flags
from plurisnake.leaderboard.scores import entries

SMALL = 1000
CHUNK = 5000
FEW_PLAYERS = 200
KINDS = ("copy", "solver_like", "too_fast", "even_pace", "no_times")
# Each gives the number of players for so many flags, and the kinds that they have.
SHAPES = {
    "a flag a player": (lambda count: count, KINDS),
    "one line": (lambda count: count, ("copy",)),
    f"{FEW_PLAYERS} players": (lambda count: FEW_PLAYERS, KINDS[1:]),
}


def fill(competition, today, count, shape):
    """Stores `count` entries of simulated players, each with a flag, as screening would raise it.

    Where all are copies they are of the first entry, and otherwise of any earlier one.
    """
    how_many, kinds = SHAPES[shape]
    chance = random.Random(count)
    data = rig.simulated_replay(today.puzzle, 0)
    with competition.database.write() as tx:
        players = rig.add_players(tx, how_many(count))

    def entry(number):
        player, score = players[number % len(players)], chance.randrange(100_000)
        return entries.NewEntry(player, today.id, f"{number:09}", "", score, 0.0, False, data)

    def flag(id, player):
        kind, source = chance.choice(kinds), 1 if len(kinds) == 1 else chance.randint(1, id)
        evidence = {"message": "simulated"} | ({"earlier": source} if kind == "copy" else {})
        return flags.NewFlag(id, player, kind, evidence)

    for start in range(0, count, CHUNK):
        new = list(map(entry, range(start, min(start + CHUNK, count))))
        with competition.database.write() as tx:
            ids = entries.add(tx, new)
            backlog.finish(tx, ids)
            flags.add(tx, [flag(id, each.player) for id, each in zip(ids, new, strict=True)])
    case_index.catch_up(competition, math.inf)


def first_page(server):
    """Gives its first case, and its milliseconds."""
    started = time.perf_counter()
    response = server.operate("GET", "cases").raise_for_status()
    elapsed = time.perf_counter() - started
    return response.json()["cases"][0], elapsed * 1000


def sample(server):
    """Each judgement is undone, so that as many flags stay open."""
    case, settled = first_page(server)
    yield "at rest", settled
    for outcome in ("clear", "hide", "ban"):
        path = f"cases/{case['player']}/judgement"
        judged = server.operate("POST", path, outcome=outcome, reason="a benchmark")
        steps = judged.raise_for_status().json()["undo"]
        yield f"after {outcome}", first_page(server)[1]
        server.operate("POST", "actions", steps=steps, reason="undone").raise_for_status()
        first_page(server)


def measure(shape, options):
    """The median milliseconds of each kind of page, in the small queue and in the large."""
    times = defaultdict(lambda: ([], []))
    with rig.workplace(options.postgresql) as (folder, new_database), ExitStack() as stack:
        servers = []
        for count in (SMALL, options.flags):
            with rig.todays_wipeout(url := new_database()) as today:
                fill(*today, count, shape)
            servers.append(stack.enter_context(rig.Server(url, folder)))
            # Checking a response against the OpenAPI document would be timed too.
            servers[-1].event_hooks = {}
        for _ in range(options.repeats):
            for side, server in enumerate(servers):
                for name, milliseconds in sample(server):
                    times[name][side].append(milliseconds)
    return {name: tuple(map(median, sides)) for name, sides in times.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flags", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=15, help="the median is reported")
    parser.add_argument("--shape", choices=SHAPES, help="only this one")
    parser.add_argument("--postgresql", action="store_true", help="use a throw-away PostgreSQL")
    options = parser.parse_args()
    print(f"{'first page, median ms':<32}{SMALL:>10,}{options.flags:>10,}{'ratio':>8}  (target: 3)")
    for shape in [options.shape] if options.shape else SHAPES:
        for name, (small, large) in measure(shape, options).items():
            row = f"{shape}, {name}"
            print(f"{row:<32}{small:>10.2f}{large:>10.2f}{large / small:>8.2f}", flush=True)


if __name__ == "__main__":
    main()
