"""The costliest requests that we know how to build, for every route, body and parameter.

Most are made from the OpenAPI document, so a new route gets them without being named here.
"""

import json
import random
import re
from datetime import date
from itertools import count, cycle, islice
from typing import NamedTuple
from urllib.parse import quote

import msgpack

import plurisnake as ps
from plurisnake._native import MAX_REPLAY_BYTES
from plurisnake.api import MAX_BANS, MAX_STEPS
from plurisnake.leaderboard import pages
from plurisnake.leaderboard.http import bodies, request_head
from tests.leaderboard.players import STRIPED
from tests.leaderboard.seeding import seed_entries

LONGEST = ps.Puzzle("wipeout", seed=7, move_limit=1000)
LONGEST_SLIDE = 4096
FULL_PAGE = 1000
A_FULL_QUOTA = "a day's quota of replays"
MARKS = "\u0301\u0323"
DAY = date(2020, 1, 1)
PATH_VALUES = {"game": "wipeout", "day": "today", "id": f"wipeout-{DAY}"}


class Case(NamedTuple):
    route: str
    name: str
    url: str
    body: bytes = b""
    headers: tuple[tuple[str, str], ...] = ()

    @property
    def method(self):
        return self.route.split()[0]


def compact(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def unknown_keys(size):
    """As many as fit in `size` bytes of JSON."""
    return dict.fromkeys(islice((f"{number:x}" for number in count()), size // 10), 0)


def longest_game():
    game = LONGEST.start()
    game.play_all(random.Random(1).choices(range(24), k=1000))
    return game.replay(times=range(0, 1_000_000, 1000))


def longest_slides():
    """Links that give energy, and then as many of the longest slides as it pays for."""
    game = STRIPED.start()
    game.link(0, 1)
    for row in range(2, 7):
        game.link(*range(row * 7, row * 7 + 7))
    round_trip = [8, 7, 0, 1] * (LONGEST_SLIDE // 4)
    while game.energy:
        game.slide(1, *round_trip)
    return game.replay()


def padded_replays():
    plain = json.loads(LONGEST.start().replay().to_json())
    room = MAX_REPLAY_BYTES - 1024
    return {
        "nested meta": msgpack.packb(plain | {"meta": {"x": [[]] * room}}),
        "nested meta, JSON": compact(plain | {"meta": {"x": [[]] * (room // 3)}}),
        "unknown keys": msgpack.packb(plain | unknown_keys(room * 3 // 2)),
        "unknown keys, JSON": compact(plain | unknown_keys(room)),
        "too many moves, JSON": compact(plain | {"moves": ["1L"] * (room // 5)}),
        "the longest slides": longest_slides().to_bytes(),
    }


def honest_and_stored(db):
    """Fills two closed days. Gives the longest honest game's cases, and those for the rest."""
    game = longest_game()
    padded = padded_replays()
    slides = padded.pop("the longest slides")
    del padded["too many moves, JSON"]
    crowd = [(f"p{n}", LONGEST.start().replay(), n) for n in range(FULL_PAGE)]
    ids = seed_entries(db, [("ada", game), *padded.items(), *crowd], puzzle=LONGEST, day=DAY)
    stored = dict(zip(padded, ids[1:], strict=False))
    (stored["the longest slides"],) = seed_entries(db, [("eve", slides)], puzzle=STRIPED, day=DAY)
    playing = compact({"puzzle": LONGEST.to_dict(), "moves": game.moves})
    honest = [
        Case("POST /v1/play", "the longest honest game", "/v1/play", playing),
        Case("GET /replays/{id}", "the longest honest game", f"/replays/{ids[0]}"),
    ]
    ranking, friends = f"/v1/rankings/wipeout-{DAY}", ",".join(map(str, range(500)))
    reading = [
        Case("GET /v1/rankings/{id}", "the largest page", f"{ranking}?limit={FULL_PAGE}"),
        Case("GET /v1/rankings/{id}", "the most friends", f"{ranking}?players={friends}"),
        Case("GET /v1/players/me/export", A_FULL_QUOTA, "/v1/players/me/export"),
        Case("DELETE /v1/players/me", A_FULL_QUOTA, "/v1/players/me"),
    ]
    for name, id in stored.items():
        reading += [
            Case(f"GET {at}/{{id}}", name, f"{at}/{id}") for at in ("/replays", "/v1/replays")
        ]
    return honest, [*reading, _most_steps(ids[-FULL_PAGE:])]


def _most_steps(entries):
    """Every step changes something, however often the request is sent."""
    bans = [{"verb": verb, "id": 1} for verb in ("ban", "unban")] * (MAX_BANS // 2)
    there_and_back = ({"verb": verb, "id": id} for id in entries for verb in ("hide", "restore"))
    steps = [*bans, *islice(cycle(there_and_back), MAX_STEPS - len(bans))]
    url = "/v1/operator/actions"
    return Case(f"POST {url}", "the most steps", url, compact({"reason": "x", "steps": steps}))


def from_document(document):
    replays = padded_replays()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            query = [
                each["name"] for each in operation.get("parameters", ()) if each["in"] == "query"
            ]
            yield from _in_the_head(route, path, query)
            content = operation.get("requestBody", {}).get("content", {})
            url = _filled(path) + ("?user=1" if "user" in query else "")
            if "application/msgpack" in content:
                yield from (Case(route, name, url, body) for name, body in replays.items())
            elif content:
                schema = content["application/json"]["schema"].get("$ref", "").rpartition("/")[2]
                keys = document["components"]["schemas"].get(schema, {}).get("properties", ())
                for name, body in _bodies(operation[bodies.LIMIT_KEY], keys):
                    yield Case(route, name, url, body)
    for path in ("/openapi.json", *_pages()):
        yield from _in_the_head(f"GET {path}", path, ["cursor"] if "day" in path else [])
    yield from _in_play(document["paths"]["/v1/play"]["post"][bodies.LIMIT_KEY])


def _pages():
    """The document leaves these out."""
    routers = (getattr(module, "router", None) for module in vars(pages).values())
    return [route.path for router in routers if router for route in router.routes]


def _filled(path, **values):
    return re.sub("{(.*?)}", lambda found: (PATH_VALUES | values).get(found[1], "1"), path)


def _in_the_head(route, path, query):
    url, room = _filled(path), request_head.URL_BYTES - 200
    fillings = {"digits": "9" * room, "marks": quote("a" + MARKS * (room // 12))}
    yield Case(route, "nothing more", url)
    parts = request_head.MOST_PARTS
    yield Case(route, "many parameters", f"{url}?" + "&".join(["%41" * 9 + "=1"] * parts))
    escaped = ('a="' + '\\"' * parts).ljust(request_head.ESCAPED_COOKIE_BYTES - 1, "x") + '"'
    cookie = escaped + f';b="{"x" * 100}"' * (parts - 1)
    yield Case(route, "large cookies", url, headers=(("Cookie", cookie),))
    for kind, filling in fillings.items():
        for name in query:
            yield Case(route, f"{kind} in ?{name}", f"{url}?{name}={filling}")
        for name in re.findall("{(.*?)}", path):
            yield Case(route, f"{kind} in {{{name}}}", _filled(path, **{name: filling}))


def _bodies(limit, keys):
    room = limit - 100
    fillings = {
        "nested lists": [[]] * (room // 3),
        "unknown keys": unknown_keys(room),
        "marks": "a" + MARKS * (room // 4),
        "numbers": [0] * (room // 2),
    }
    yield "too large", bytes(limit + 1)
    yield "digits", b"9" * room
    for kind, filling in fillings.items():
        yield kind, compact(filling)
        yield from ((f"{kind} in {key}", compact({key: filling})) for key in keys)


def _in_play(limit):
    moves = longest_slides().moves
    while len(body := compact({"puzzle": STRIPED.to_dict(), "moves": moves})) > limit:
        moves.pop()
    yield Case("POST /v1/play", "the longest slides", "/v1/play", body)
    for name, move in {"too many moves": 0, "too many lists": []}.items():
        moves = [move] * ((limit - 200) // (len(compact(move)) + 1))
        body = compact({"puzzle": LONGEST.to_dict(), "moves": moves})
        yield Case("POST /v1/play", name, "/v1/play", body)
