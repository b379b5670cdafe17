"""A leaderboard as its users see it, over HTTP, and games with chosen scores to send it."""

import random
import re
from itertools import accumulate

import httpx

import plurisnake as ps
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.moderation import flags
from plurisnake.leaderboard.scores import entries
from tests.leaderboard import contract
from tests.leaderboard.servers import OPERATOR_KEY, wait_for
from tests.support import cli
from tests.support.games import STRIPED_BOARD, random_move

STRIPED = ps.Puzzle("snake", board=STRIPED_BOARD)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


OPERATOR = bearer(OPERATOR_KEY)


def scoring(score, *, backwards=False):
    """A game on the striped board that scores any number from 0 to 49, except 1."""
    lengths = [7] * (score // 7) + [score % 7]
    if lengths[-1] == 1:
        lengths[-2:] = [6, 2]
    game = STRIPED.start()
    for row, length in enumerate(filter(None, lengths)):
        cells = [row * 7 + column for column in range(length)]
        game.link(*(cells[::-1] if backwards else cells))
    assert game.score == score
    return game.replay()


def in_links(*lengths):
    """A game on the striped board that scores the sum of these, in one move for each."""
    game = STRIPED.start()
    for row, length in enumerate(lengths):
        game.link(*range(row * 7, row * 7 + length))
    return game.replay()


def wander(puzzle, seed, moves=40):
    """Random legal play, with simulated times at a person's uneven pace."""
    chance = random.Random(seed)
    game = puzzle.start()
    while len(game.moves) < moves and (move := random_move(game, chance)) is not None:
        game.play(move)
    return with_times(game.replay(), seed)


def with_times(replay, seed=0):
    chance = random.Random(seed)
    return replay.replace(times=list(accumulate(chance.randrange(700, 6000) for _ in replay.moves)))


def refusal(response):
    """The status and code of an error, which must also have a message."""
    assert response.headers["Content-Type"] == "application/json"
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


class Site(httpx.Client):
    def __init__(self, url, db=None, clock=None):
        # Plain HTTP on loopback: loading the certificates would take longer than most tests.
        super().__init__(base_url=url, timeout=60, verify=False)
        self.url = url
        self.db = db
        self.clock = clock
        if clock is None:
            self.event_hooks["response"] = [contract.check_response]

    def sign_up(self, name):
        response = self.post("/v1/players", json={"name": name})
        assert response.status_code == 201, response.text
        return Player(self, **response.json())

    def stripe(self, day="today"):
        """Makes a day's PluriSnake the striped board, on which `scoring` plays."""
        path = f"/v1/operator/puzzles/snake/{day}"
        self.put(path, json=STRIPED.to_dict(), headers=OPERATOR).raise_for_status()

    def operate(self, method, path, **form):
        return self.request(method, f"/v1/operator/{path}", json=form or None, headers=OPERATOR)

    def set_round(self, id, **form):
        """By default on the striped board. Limited attempts have no time limit unless given."""
        form = (
            {"puzzle": STRIPED.to_dict()}
            | ({"time_limit": None} if "attempts" in form else {})
            | form
        )
        return self.operate("PUT", f"rounds/{id}", **form).raise_for_status().json()

    def set_past_round(self, id, **form):
        """One that has closed, which a new round cannot have."""
        now = self.clock.now
        self.clock.set("2025-12-31T00:00:00")
        self.set_round(id, **form)
        self.clock.now = now

    def set_series(self, id, **form):
        return self.operate("PUT", f"series/{id}", **form).raise_for_status().json()

    def user(self, user, **form):
        """The player of one of a backend's users, with a new token."""
        response = self.operate("POST", "tokens", user=user, **form)
        return Player(self, **response.raise_for_status().json())

    def log_in(self, code):
        return self.post("/v1/sessions", json={"code": code})

    def send_offline(self, round, replay, user):
        path = f"/v1/operator/rounds/{round}/scores"
        return self.post(path, params={"user": user}, content=replay.to_bytes(), headers=OPERATOR)

    def ranking(self, id, **query):
        rows = self.get(f"/v1/rankings/{id}", params=query).raise_for_status().json()["entries"]
        return [(row["rank"], row["name"], row["score"]) for row in rows]

    def page(self, game="snake", day="today", **query):
        return self.get(f"/v1/leaderboards/{game}/{day}", params=query).raise_for_status().json()

    def standings(self, game="snake", day="today", **query):
        rows = self.page(game, day, **query)["entries"]
        return [(row["rank"], row["name"], row["score"]) for row in rows]

    def metric(self, name):
        found = re.search(f"^{re.escape(name)} (.*)$", self.get("/metrics").text, re.MULTILINE)
        return found and float(found[1])

    def admin(self, *arguments, **options):
        return cli.run("admin", *arguments, "--db", self.db, **options)

    def act(self, *arguments):
        result = self.admin(*arguments, "--reason", "a test")
        assert result.status == 0, result.err
        return result.out

    def flags(self, entry):
        """The evidence of each kind of flag on an entry, once screening has caught up."""
        wait_for(lambda: self.metric("plurisnake_screening_backlog") == 0)
        rows = self.admin("flags", "--json", "--limit", 10_000).rows
        return {row["kind"]: row["evidence"] for row in rows if row["entry"] == entry}

    def plant(self, *wanted):
        """Raises flags as screening does, all at once: each an entry, a kind and any evidence."""
        with Database(self.db) as database, database.write() as tx:
            new = [
                flags.NewFlag(id, entries.with_id(tx, id).player, kind, dict(*more, message="odd"))
                for id, kind, *more in wanted
            ]
            flags.add(tx, new)
            return [
                next(
                    flag.id
                    for flag in flags.of_player(tx, player)
                    if (flag.entry, flag.kind) == (id, kind)
                )
                for id, player, kind, _ in new
            ]

    def cases(self, **query):
        response = self.get("/v1/operator/cases", params=query, headers=OPERATOR)
        return response.raise_for_status().json()["cases"]

    def judge(self, player, outcome, **form):
        form = {"outcome": outcome, "reason": "a test"} | form
        return self.operate("POST", f"cases/{player.id}/judgement", **form)


class Player:
    def __init__(self, site, id, name, token, recovery_code=None):
        self.site, self.id, self.name, self.token = site, id, name, token
        self.recovery_code = recovery_code
        self.headers = bearer(token)

    def at(self, site):
        return Player(site, self.id, self.name, self.token)

    def ask_for_ticket(self, game="snake", round=None):
        wanted = {"round": round} if round else {"game": game}
        return self.site.post("/v1/tickets", json=wanted, headers=self.headers)

    def ticket(self, game="snake", round=None):
        """The ticket's code and its puzzle."""
        ticket = self.ask_for_ticket(game, round).raise_for_status().json()
        return ticket["ticket"], ps.Puzzle(**ticket["puzzle"])

    def send(self, replay, ticket=None):
        data = replay.to_bytes() if isinstance(replay, ps.Replay) else replay
        headers = self.headers | ({"X-Ticket": ticket} if ticket else {})
        return self.site.post("/v1/scores", content=data, headers=headers)

    def play(self, replay, round=None):
        """Takes a ticket, lets the game's time pass, and sends it. Gives the receipt."""
        ticket, _ = self.ticket(replay.game, round)
        if replay.times:
            self.site.clock.advance(replay.times[-1] / 1000)
        response = self.send(replay, ticket)
        assert response.status_code == 201, response.text
        return response.json()

    def call(self, method, path="", **options):
        """Asks one of the routes under /v1/players/me."""
        return self.site.request(method, f"/v1/players/me{path}", headers=self.headers, **options)

    def link_code(self):
        return self.call("POST", "/link-codes").raise_for_status().json()["code"]

    def report(self, reason="too good to be true", **subject):
        form = {"reason": reason, **subject}
        return self.site.post("/v1/reports", json=form, headers=self.headers)

    def states(self):
        """Those of the player's entries, in order of arrival."""
        return [entry["state"] for entry in self.call("GET", "/entries").json()["entries"]][::-1]

    def fetch(self, entry):
        return self.site.get(f"/v1/replays/{entry}", headers=self.headers)
