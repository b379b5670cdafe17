"""What screening costs a leaderboard as its rounds and histories grow, and whether it keeps up.

python -m benches.screening.load
"""

import argparse
import shutil
import socket
import time
from contextlib import ExitStack
from dataclasses import replace
from datetime import date, timedelta
from http.client import HTTPResponse
from itertools import groupby, islice
from operator import itemgetter

import plurisnake as ps
from benches.leaderboard import rig
from benches.screening import honest
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database, settings
from plurisnake.leaderboard.moderation.screener import Screener
from tests.leaderboard.seeding import seed_entries
from tests.leaderboard.servers import wait_for

ROUNDS = 50
FIELD = 200
NEW_ENTRIES = 500
YEAR = 365
VETERANS = 40
ORDINARY = {"noisy": 60, "greedy": 20, "intuitive": 20}
# A player's history is read only for a strong game.
STRONG = {"lookahead": 100}
REPEATS = 2
CONNECTIONS = 16
BUSY_SHARE = 0.25
MOST_SCORES_A_SECOND = 2000
_FIRST_DAY = date(2025, 1, 1)


def puzzle_of(round):
    return ps.Puzzle("wipeout", seed=round)


def moves_in(replay):
    return len(replay.moves)


def store(path, round, named_games):
    seed_entries(str(path), named_games, puzzle=puzzle_of(round), day=_FIRST_DAY + timedelta(round))


def screener_of(database):
    return Screener(replace(competition_in(database), par_effort=0.0001))


def drain(screener):
    """Gives the CPU seconds that the backlog took."""
    started = time.process_time()
    assert screener.screen_batch()
    while screener.screen_batch():
        pass
    return time.process_time() - started


def cost(path, warm_up, measured):
    """CPU seconds an entry, on a copy of the database. Each arrival is a round, name and game."""
    copy = shutil.copy(path, path.with_name("copy.db"))
    with Database(str(copy)) as database:
        screener = screener_of(database)
        for arrivals in (warm_up, measured):
            for round, run in groupby(arrivals, itemgetter(0)):
                store(copy, round, [named_game for _, *named_game in run])
            seconds = drain(screener)
    return seconds / len(measured)


def compare(title, path, warm_up, plain, loaded):
    with Database(str(path)) as database:
        drain(screener_of(database))
        with database.write() as tx:
            # Or the next screener would wait for this one's lease to end.
            settings.put(tx, "screener", "nobody 0")
    runs = [[cost(path, warm_up, each) for each in (plain, loaded)] for _ in range(REPEATS)]
    base, more = map(min, zip(*runs, strict=True))
    figures = f"{more * 1e6:.0f} µs against {base * 1e6:.0f}"
    print(f"{title:<52}{more / base:5.2f} x   at most 1.5   ({figures})", flush=True)


def many_rounds(path, players):
    later, warm_up = [], []
    for round in range(ROUNDS):
        count = FIELD + 10 + (NEW_ENTRIES // ROUNDS if round else NEW_ENTRIES)
        games = [(round, it.player, it.replay) for it in players.field(puzzle_of(round), count)]
        store(path, round, [named_game for _, *named_game in games[:FIELD]])
        later.append(games[FIELD:])
        # A copy makes the screener read the round's field, which a running one does only once.
        warm_up.append((round, "copier", max((it for *_, it in games[:FIELD]), key=moves_in)))
    in_turn = [games[turn] for turn in range(NEW_ENTRIES // ROUNDS) for games in later]
    title = f"an entry with {ROUNDS} rounds active, against one round"
    compare(title, path, warm_up, later[0][:NEW_ENTRIES], in_turn)


def long_history(path, players):
    ordinary, strong = (players._replace(shares=shares) for shares in (ORDINARY, STRONG))
    for round in range(YEAR):
        puzzle = puzzle_of(round)
        store(path, round, [(f"v{n}", rig.simulated_replay(puzzle, n)) for n in range(VETERANS)])
    field = ordinary.field(puzzle_of(YEAR), FIELD)
    store(path, YEAR, [(it.player, it.replay) for it in field])
    games = list(enumerate(it.replay for it in strong.field(puzzle_of(YEAR), 5 * VETERANS)))
    new, old = ([(YEAR, f"{kind}{n % VETERANS}", game) for n, game in games] for kind in "nv")
    title = "an entry after a year's history, against a new player"
    compare(
        title, path, [(YEAR, "copier", max((it.replay for it in field), key=moves_in))], new, old
    )


def send_in_bursts(server, requests, seconds):
    """After each burst is answered, it waits so long that the server is busy for `BUSY_SHARE`."""
    requests, sent, deadline = iter(requests), 0, time.monotonic() + seconds
    with ExitStack() as stack:
        address = "127.0.0.1", server.port
        links = [stack.enter_context(socket.create_connection(address)) for _ in range(CONNECTIONS)]
        while (started := time.monotonic()) < deadline:
            burst = list(zip(links, islice(requests, CONNECTIONS), strict=True))
            for link, request in burst:
                link.sendall(request)
            for link in links:
                with HTTPResponse(link) as response:
                    response.begin()
                    body = response.read()
                    assert response.status < 300, body
            sent += CONNECTIONS
            period = (time.monotonic() - started) / BUSY_SHARE
            period = max(period, CONNECTIONS / MOST_SCORES_A_SECOND)
            time.sleep(max(0, started + period - time.monotonic()))
    return sent


def keeping_up(url, folder, players, seconds):
    with rig.todays_wipeout(url) as (competition, daily), rig.Server(url, folder) as server:
        games = players.field(daily.puzzle, MOST_SCORES_A_SECOND * (seconds + 1))

        def next_game(puzzle, player, ticket):
            replay = games.pop().replay
            # The quicker pace fits any game into its ticket's age.
            return replay.replace(ticket=ticket, times=[it // 2 for it in replay.times]).to_bytes()

        requests = rig.submissions(competition, daily, len(games), next_game)
        # The first entries wait for par.
        warmed = send_in_bursts(server, requests, 0.2)
        wait_for(lambda: time.sleep(0.2) or server.backlog() == 0, seconds=60)
        sent = send_in_bursts(server, requests[warmed:], seconds)
        waiting = server.backlog()
    title = "screened, against arrivals, when a quarter busy"
    figures = f"{sent / seconds:,.0f} a second; {waiting / sent * seconds:.2f} s behind at the end"
    print(f"{title:<52}{1 - waiting / sent:5.2f} x   about 1       ({figures})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parts = ["rounds", "history", "arrivals"]
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--seconds", type=int, default=10, help="of arrivals")
    honest.add_options(parser)
    options = parser.parse_args()
    players, parts = honest.Players(ORDINARY, options.cache, options.players), options.only or parts
    with rig.workplace(postgresql=False) as (folder, new_database):
        if "rounds" in parts:
            many_rounds(folder / "rounds.db", players)
        if "history" in parts:
            long_history(folder / "history.db", players)
        if "arrivals" in parts:
            keeping_up(new_database(), folder, players, options.seconds)


if __name__ == "__main__":
    main()
