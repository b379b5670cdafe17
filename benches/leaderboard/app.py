"""The leaderboard, with an empty route beside it in the same process."""

import os

from fastapi import FastAPI

from plurisnake.leaderboard import Limits, create_app

# The limits stay on, so that their cost is counted, but out of reach.
UNREACHABLE = Limits(address_rate=1e9, player_rate=1e9)

leaderboard = create_app(os.environ["BENCHMARK_DB"], limits=UNREACHABLE)
# An application of its own, so that none of the leaderboard's middleware slows the yardstick.
bare = FastAPI()


@bare.get("/empty")
async def empty():
    return {}


async def app(scope, receive, send):
    await (bare if scope.get("path") == "/empty" else leaderboard)(scope, receive, send)
