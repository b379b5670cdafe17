"""A backend's side: a real receiver, and rankings rebuilt from nothing but events."""

import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from tests.leaderboard.databases import free_port
from tests.leaderboard.players import OPERATOR

SECRET = "whsec_" + b64encode(b"a secret for these tests only").decode()


class Receiver:
    """Keeps each event whose signature is right. It is down until it is started."""

    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/events?from=leaderboard"
        self.events = []
        self.respond = lambda event: 204
        self._server = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                event = Webhook(SECRET).verify(body, dict(self.headers))
                assert self.path == "/events?from=leaderboard"
                assert self.headers["webhook-id"] == str(event["id"])
                if (status := receiver.respond(event)) < 300:
                    receiver.events.append(event)
                self.send_response(status)
                self.send_header("Location", receiver.url)
                self.send_header("Content-Length", "0")
                self.end_headers()

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()


def events_of(site, **query):
    response = site.get("/v1/operator/events", params={"limit": 1000} | query, headers=OPERATOR)
    return response.raise_for_status().json()["events"]


def replayed(events, round):
    """The rank, player and score of each row of a round in which fewer moves win."""
    entries, states, absent = [], {}, set()
    for event in events:
        match event["type"]:
            case "score.accepted" if event["round"] == round:
                entries.append(event)
            case "entry.changed":
                states[event["entry"]] = event["state"]
            case "player.banned" | "player.erased":
                absent.add(event["player"])
            case "player.unbanned":
                absent.remove(event["player"])
    bests = {}
    for each in sorted(entries, key=lambda each: (-each["score"], each["moves"])):
        if states.get(each["entry"], "ranked") == "ranked" and each["player"] not in absent:
            bests.setdefault(each["player"], (each["score"], -each["moves"]))
    return [
        (1 + sum(other > best for other in bests.values()), player, best[0])
        for player, best in bests.items()
    ]


def ranked(site, round):
    rows = site.get(f"/v1/rankings/{round}", params={"limit": 1000}).json()["entries"]
    return [(row["rank"], row["player"], row["score"]) for row in rows]
