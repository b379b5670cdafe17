"""How long each route's worst request holds up others, alone and when it is sent again and again.

python -m benches.leaderboard.worst_requests [--route REGEX] [--seconds 1] [--postgresql]

The server has its default limits for addresses, and believes X-Forwarded-For, which is how one
program plays many clients. A row that misses a target says so, as many will on a busy machine.
"""

import argparse
import http.client
import ipaddress
import itertools
import re
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from statistics import median

from benches.leaderboard import costly, rig
from plurisnake.leaderboard import Limits
from tests.leaderboard.players import OPERATOR, bearer, scoring
from tests.leaderboard.servers import wait_for

# A player's limits are lifted, which only helps the attacker, and lets one player be everyone else.
OPTIONS = (
    *("--trusted-proxy", "127.0.0.1"),
    *("--limit", "player_rate=1e9", "--limit", "daily_tickets=1000000000"),
)
RATE = Limits().address_rate
REPEATS = 3
# Beyond this a stream is slowed, and waiting for it would show nothing.
MOST_READ = 3 * 2**20
PAUSE_SECONDS = 0.003
_numbers = itertools.count(int(ipaddress.ip_address("10.0.0.1")))


def new_address():
    return {"X-Forwarded-For": str(ipaddress.ip_address(next(_numbers)))}


def exchange(connection, case, headers):
    connection.request(case.method, case.url, case.body or None, dict(case.headers) | headers)
    with connection.getresponse() as answer:
        answer.read(MOST_READ)
    return answer.status


class Trial:
    def __init__(self, server):
        self.server = server
        self.bystander = self.new_player()
        self.everyday = [
            costly.Case("POST", "", "/v1/verify?puzzle=any", scoring(7).to_bytes()),
            costly.Case("GET", "", f"/v1/leaderboards/wipeout/{costly.DAY}?limit=10"),
            costly.Case("POST", "", "/v1/tickets", b'{"game": "snake"}'),
        ]

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=60))

    def new_player(self):
        form = {"name": f"player {next(_numbers)}"}
        answer = self.server.post("/v1/players", json=form, headers=new_address())
        return bearer(answer.json()["token"])

    def new_attacker(self, case):
        if "/operator/" in case.url:
            return new_address() | OPERATOR
        headers = new_address() | self.new_player()
        if case.name == costly.A_FULL_QUOTA:
            data = costly.LONGEST.start().replay(meta={"x": "x" * 1_000_000}).to_bytes()
            for _ in range(Limits().daily_bytes // len(data)):
                sending = self.with_ticket(headers | new_address())
                self.server.post("/v1/scores", content=data, headers=sending).raise_for_status()
        return self.with_ticket(headers) if case.url == "/v1/scores" else headers

    def with_ticket(self, headers):
        ticket = self.server.post("/v1/tickets", json={"game": "wipeout"}, headers=headers)
        return headers | {"X-Ticket": ticket.json()["ticket"]}

    def send(self, case, headers):
        """Gives the status, or None if the server hung up."""
        with self.connect() as connection, suppress(ConnectionError):
            status = exchange(connection, case, headers)
            assert status < 500, (case.route, case.name, status)
            return status

    @contextmanager
    def others_waiting(self):
        """Gives a list that fills with the waits, in ms, for verdicts, ranks and tickets."""
        waits, done = [], threading.Event()

        def keep_asking():
            with self.connect() as connection:
                for case in itertools.cycle(self.everyday):
                    started = time.perf_counter()
                    assert exchange(connection, case, new_address() | self.bystander) < 300
                    waits.append((time.perf_counter() - started) * 1000)
                    if done.wait(PAUSE_SECONDS):
                        return

        with ThreadPoolExecutor(1) as pool:
            asking = pool.submit(keep_asking)
            try:
                yield waits
            finally:
                done.set()
                asking.result()

    def duration(self, case):
        """In ms, at best."""

        def once():
            headers, started = self.new_attacker(case), time.perf_counter()
            self.send(case, headers)
            return (time.perf_counter() - started) * 1000

        return min(once() for _ in range(2))

    def hold_up(self, case):
        """The longest wait of anyone else while the request is served. The least of a few tries."""

        def once():
            headers = self.new_attacker(case)
            with self.others_waiting() as waits:
                self.send(case, headers)
            return max(waits)

        return min(once() for _ in range(REPEATS))

    def usual_wait(self, seconds):
        with self.others_waiting() as waits:
            time.sleep(seconds)
        return median(waits)

    def flood(self, case, seconds):
        """Sends at the rate limit. Gives the others' median wait, and the share that got 429."""
        headers, sent = self.new_attacker(case), []
        with self.others_waiting() as waits, ThreadPoolExecutor(int(RATE * seconds)) as pool:
            started = time.perf_counter()
            for number in range(int(RATE * seconds)):
                time.sleep(max(started + number / RATE - time.perf_counter(), 0))
                sent.append(pool.submit(self.send, case, headers))
        return median(waits), [each.result() for each in sent].count(429) / len(sent)


def measure(trial, honest, cases, seconds):
    """Prints a row for each route."""
    allowed = max(trial.hold_up(case) for case in honest)
    longest = trial.duration(honest[0])
    print(f"the longest honest game takes {longest:.0f} ms to play, and holds up {allowed:.0f} ms")
    print(f"{len(cases)} requests were built; each route's slowest is shown")
    print(f"{'route':<44}{'request':<26}{'takes ms':>9}{'holds up':>9}{'median':>8}{'cut off':>9}")
    by_route = defaultdict(list)
    for case in (*honest, *cases):
        by_route[case.route].append((trial.duration(case), case))
    for route, timed in by_route.items():
        takes, worst = max(timed)
        # What is over sooner than that cannot hold anyone up for longer.
        held = max(trial.hold_up(case) for ms, case in timed if ms > allowed or case is worst)
        is_met, flooding = held <= max(allowed, longest), f"{'no rate limit':>17}"
        if "/operator/" not in route:
            usual = trial.usual_wait(seconds / 2)
            wait, cut_off = trial.flood(worst, seconds)
            is_met &= wait < 2 * usual or cut_off > 0
            flooding = f"{wait / usual:>7.1f}×{cut_off:>9.0%}"
        verdict = "" if is_met else "  MISSED"
        print(
            f"{route:<44}{worst.name:<26}{takes:>9.1f}{held:>9.1f}{flooding}{verdict}", flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--route", default="", help="only the routes that match this")
    parser.add_argument("--seconds", type=float, default=1, help="for each flood")
    parser.add_argument("--postgresql", action="store_true", help="use a throw-away PostgreSQL")
    options = parser.parse_args()
    with rig.workplace(options.postgresql) as (folder, new_database):
        honest, cases = costly.honest_and_stored(db := new_database())
        with rig.Server(db, folder, OPTIONS) as server:
            today = "/v1/operator/puzzles/wipeout/today"
            server.put(today, json=costly.LONGEST.to_dict(), headers=OPERATOR).raise_for_status()
            cases += costly.from_document(server.get("/openapi.json").json())
            cases = [case for case in cases if re.search(options.route, case.route)]
            wait_for(lambda: time.sleep(0.2) or server.backlog() == 0, seconds=600)
            measure(Trial(server), honest, cases, options.seconds)


if __name__ == "__main__":
    main()
