"""The yardstick: an ASGI function that verifies a replay and answers, and does nothing else."""

import json
import os

from pydantic_core import to_json

import plurisnake as ps

EXPECTED = ps.Puzzle(**json.loads(os.environ["BENCHMARK_PUZZLE"]))
HEADERS = [(b"content-type", b"application/json")]


async def app(scope, receive, send):
    body, more = b"", True
    while more:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body")
    answer = to_json(ps.verify(body, expect=EXPECTED).to_dict())
    await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
    await send({"type": "http.response.body", "body": answer})
