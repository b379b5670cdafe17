"""Puts the leaderboard behind a FastAPI login, runs a cup and receives its winners.

In a clone, `pip install ".[server]" standardwebhooks uvicorn`. The players are simulated.
"""

import base64
import os
import queue
import secrets
import tempfile
import threading

import uvicorn
from fastapi import FastAPI, Request
from standardwebhooks import Webhook

import plurisnake as ps
from plurisnake.client import Client, Operator
from plurisnake.leaderboard import create_app

PORT = int(os.environ.get("PORT", "8000"))
URL = f"http://127.0.0.1:{PORT}"
KEY, SECRET = secrets.token_hex(), "whsec_" + base64.b64encode(os.urandom(32)).decode()
SESSIONS = {secrets.token_hex(): user for user in ("ada", "bob")}  # Your own logins.
app, results = FastAPI(), queue.Queue()


def logged_in_user(request: Request) -> str | None:
    return SESSIONS.get(request.headers.get("Authorization", "").removeprefix("Bearer "))


@app.post("/events")
async def receive(request: Request) -> None:
    event = Webhook(SECRET).verify(await request.body(), dict(request.headers))
    if event["type"] == "series.final":  # It may come twice, so pay out once for each id.
        results.put(event["winners"])


db = f"{tempfile.mkdtemp()}/scores.db"
hook = {"webhook": f"{URL}/events", "webhook_secret": SECRET}
app.mount("/game", create_app(db, authenticate=logged_in_user, operator_key=KEY, **hook))
threading.Thread(target=lambda: uvicorn.run(app, port=PORT, log_level="error"), daemon=True).start()

operator = Operator(f"{URL}/game", KEY, retries=8)
heats = [operator.set_round(f"heat-{game}", game).id for game in ("snake", "wipeout")]
operator.set_series("cup", heats, title="The cup")
for heat in heats:
    for token, user in SESSIONS.items():
        player = Client(f"{URL}/game", token)
        ticket = player.ticket(round=heat)
        moves = ps.solve(ticket.puzzle, effort=0.02).moves
        player.submit(ps.Replay(ticket.puzzle, moves if user == "ada" else moves[:3]), ticket)
    operator.set_round(heat, closes_at="now")

for row in results.get(timeout=60):
    print(f"{row['rank']}. {row['user']} with {row['score']:,}")
