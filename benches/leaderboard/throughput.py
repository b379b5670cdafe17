"""Requests a second for verdicts, scores and sign-ups, beside a bare function that verifies.

python -m benches.leaderboard.throughput [--seconds 3] [--rounds 3] [--postgresql]
"""

import argparse
import time
from collections import defaultdict
from statistics import median
from urllib.parse import urlencode

from benches.leaderboard import rig
from tests.leaderboard.servers import wait_for

TARGETS = {"bare": "", "/v1/verify": "60%", "/v1/scores": "25%", "/v1/players": ""}
DIFFERENT_REPLAYS = 5000
# No score is answered faster than this part of the bare function's rate, so this many suffice.
MOST_SCORES_PER_BARE = 0.6


def measure(url, folder, options):
    load = {"seconds": options.seconds, "connections": options.connections}
    runs = defaultdict(list)
    with (
        rig.todays_wipeout(url) as (competition, daily),
        rig.Server(url, folder) as server,
        rig.BareServer(daily.puzzle, folder) as yardstick,
    ):
        path = f"/v1/verify?{urlencode(daily.puzzle.to_dict())}"
        replays = [rig.simulated_replay(daily.puzzle, seed) for seed in range(DIFFERENT_REPLAYS)]
        verdict = server.post(path, content=replays[0]).json()
        assert verdict["ok"] and verdict == yardstick.post(path, content=replays[0]).json()
        requests = [rig.request(path, replay) for replay in replays]
        for _ in range(options.rounds):
            bare = yardstick.wrk(requests, **load)
            verify = server.wrk(requests, **load)
            count = int(max(bare["requests"], verify["requests"]) * MOST_SCORES_PER_BARE)
            scores = server.wrk(rig.submissions(competition, daily, count), once=True, **load)
            scores["backlog"], started = server.backlog(), time.monotonic()
            wait_for(lambda: time.sleep(0.2) or server.backlog() == 0, seconds=600)
            scores["drained_in"] = time.monotonic() - started
            sign_ups = server.wrk(rig.sign_ups(count), once=True, **load)
            sign_ups["of_score"] = sign_ups["cpu_us"] / scores["cpu_us"]
            for name, run in zip(TARGETS, (bare, verify, scores, sign_ups), strict=True):
                runs[name].append(run | {"share": run["rate"] / bare["rate"]})
        groups = server.metric("plurisnake_commit_group_size_count")
        return runs, server.outcomes("accepted") / groups


def report(runs, group_size):
    def middle(name, figure):
        return median(run[figure] for run in runs[name])

    print(f"{'route':<12}{'requests/s':>12}{'of bare':>10}{'target':>8}{'p99 ms':>8}{'CPU µs':>8}")
    for name, target in TARGETS.items():
        print(
            f"{name:<12}{middle(name, 'rate'):>12,.0f}{middle(name, 'share'):>10.0%}{target:>8}"
            f"{middle(name, 'p99_ms'):>8.1f}{middle(name, 'cpu_us'):>8.0f}"
        )
    sent, waiting, seconds = (
        middle("/v1/scores", f) for f in ("requests", "backlog", "drained_in")
    )
    print(f"a sign-up takes {middle('/v1/players', 'of_score'):.2f} × a score's CPU (target: 3)")
    print(f"{group_size:.0f} scores shared each commit")
    print(f"screening backlog: {waiting:,.0f} of a round's {sent:,.0f}, cleared in {seconds:.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=3, help="for each route in each round")
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    parser.add_argument("--connections", type=int, default=64)
    parser.add_argument("--postgresql", action="store_true", help="use a throw-away PostgreSQL")
    options = parser.parse_args()
    with rig.workplace(options.postgresql) as (folder, new_database):
        report(*measure(new_database(), folder, options))


if __name__ == "__main__":
    main()
