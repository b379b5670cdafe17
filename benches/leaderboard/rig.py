"""What the leaderboard's benchmarks share: a database, simulated players, a server and wrk."""

import json
import os
import random
import secrets
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import httpx
import psutil

from plurisnake.leaderboard.accounts import sessions
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database, schema, settings
from plurisnake.leaderboard.db.bulk import Insert
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.rounds.daily import GameDay
from plurisnake.leaderboard.scores import tickets
from tests.leaderboard.databases import free_port, throwaway_postgres
from tests.leaderboard.players import Site
from tests.leaderboard.servers import OPERATOR_KEY, wait_for
from tests.support.cli import COMMAND
from tests.support.paths import ROOT

MOVES = 60
TICKET_AGE_SECONDS = 600
OUT_OF_REACH = [f"--limit={it}={10**9}" for it in ("address_rate", "player_rate", "daily_signups")]


@contextmanager
def workplace(postgresql):
    """Gives a folder, and a function that names a new database.

    The folder is in the checkout, because the temporary one is often in memory and never syncs.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir=ROOT)))
        if postgresql:
            yield folder, stack.enter_context(throwaway_postgres()).new_database
        else:
            yield folder, lambda: tempfile.mkdtemp(dir=folder) + "/leaderboard.db"


@contextmanager
def todays_wipeout(url, **terms):
    """Gives the competition, and the day's round."""
    with Database(url, create=True) as database:
        competition = competition_in(database)
        with database.write() as tx:
            today = GameDay("wipeout", competition.today()).id
            daily = catalog.lock_terms(tx, replace(catalog.find(competition, tx, today), **terms))
        yield competition, daily


def add_players(tx, count):
    """Gives the new players' ids. Each one's token is `token_of` it."""
    ids = settings.next_ids(tx, "players", count)
    Insert(schema.players)(tx, [(id, f"p{id}", f"p{id}", None, 0.0) for id in ids])
    numbers = settings.next_ids(tx, "sessions", count)
    rows = [
        (number, *sessions.credential_of(token_of(id)), 0.0, "signup")
        for number, id in zip(numbers, ids, strict=True)
    ]
    Insert(schema.sessions)(tx, rows)
    return ids


def token_of(player):
    return f"{player}.{'x' * 43}"


def simulated_replay(puzzle, seed, ticket=None):
    chance = random.Random(seed)
    game = puzzle.start()
    game.play_all(chance.choices(range(24), k=MOVES + chance.randrange(-20, 21)))
    times = accumulate(chance.choices(range(600, 4000), k=len(game.moves)))
    return game.replay(times=times, ticket=ticket).to_bytes()


def submissions(competition, daily, count, replay_of=simulated_replay):
    """Requests that each bring a new player's first game, so that each moves every ranking."""
    now = competition.clock()
    with competition.database.write() as tx:
        issued = [
            tickets.Ticket(tickets.new_code(now), player, daily.id, now - TICKET_AGE_SECONDS)
            for player in add_players(tx, count)
        ]
        tickets.add(tx, issued)
    return [
        request("/v1/scores", replay_of(daily.puzzle, player, code), token_of(player))
        for code, player, *_ in issued
    ]


def sign_ups(count):
    """Requests that each make a guest, as the play page sends them."""
    keys = (f"Idempotency-Key: {secrets.token_hex(16)}" for _ in range(count))
    return [request("/v1/players", b"{}", headers=[key]) for key in keys]


def request(path, body=None, token=None, headers=()):
    lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: 127.0.0.1", *headers]
    if body:
        lines += ["Content-Type: application/msgpack", f"Content-Length: {len(body)}"]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    return "\r\n".join([*lines, "", ""]).encode() + (body or b"")


class Server(Site):
    """`plurisnake serve`. Its limits stay on, so that their cost is counted, but out of reach."""

    def __init__(self, db, folder, options=OUT_OF_REACH):
        self.port = free_port()
        super().__init__(f"http://127.0.0.1:{self.port}", db)
        self._requests_file = folder / f"requests-{self.port}"
        self.process = self._start(options)

    def _start(self, options):
        call = [*COMMAND, "serve", "--port", str(self.port), "--db", self.db, *options]
        environment = os.environ | {"PLURISNAKE_OPERATOR_KEY": OPERATOR_KEY}
        return psutil.Popen(call, env=environment, stderr=subprocess.DEVNULL)

    def cpu_seconds(self):
        return sum(sum(worker.cpu_times()[:2]) for worker in self.process.children())

    def __enter__(self):
        def answers():
            with suppress(httpx.TransportError):
                return self.get("/healthz").is_success

        super().__enter__()
        wait_for(answers)
        return self

    def __exit__(self, *problem):
        super().__exit__(*problem)
        self.process.terminate()
        self.process.wait()

    def backlog(self):
        return int(self.metric("plurisnake_screening_backlog"))

    def outcomes(self, outcome):
        return int(self.metric(f'plurisnake_submissions_total{{outcome="{outcome}"}}') or 0)

    def wrk(self, requests, *, seconds, connections, once=False):
        """Sends the requests, round and round unless `once`. Any failure ends the benchmark."""
        self._requests_file.write_bytes(b"".join(b"%d\n%s" % (len(r), r) for r in requests))
        script = Path(__file__).with_name("requests.lua")
        options = f"-t1 -c{connections} -d{seconds}s --timeout 30s".split()
        arguments = [self._requests_file, "once" if once else "repeat"]
        cpu_before = self.cpu_seconds()
        done = subprocess.run(
            ["wrk", *options, "-s", script, self.url, "--", *arguments],
            stdout=subprocess.PIPE,
            check=True,
        )
        run = json.loads(done.stdout.splitlines()[-1])
        assert run["errors"] == 0, run
        assert self.outcomes("retry") == 0, "a replay was sent twice"
        cpu = self.cpu_seconds() - cpu_before
        return run | {
            "rate": run["requests"] / run["seconds"],
            "cpu_us": cpu / run["requests"] * 1e6,
        }


class BareServer(Server):
    """`bare.app` on Granian as it comes, expecting one puzzle."""

    def __init__(self, puzzle, folder):
        super().__init__(None, folder, puzzle)
        self.event_hooks = {}

    def _start(self, puzzle):
        options = f"--interface asginl --port {self.port} --log-level warning".split()
        return psutil.Popen(
            [sys.executable, "-m", "granian", *options, "benches.leaderboard.bare:app"],
            cwd=ROOT,
            env=os.environ | {"BENCHMARK_PUZZLE": json.dumps(puzzle.to_dict())},
        )
