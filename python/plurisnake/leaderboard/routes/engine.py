"""Verification and play, which store nothing and need no database."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from pydantic import ValidationError

import plurisnake
from plurisnake import Puzzle, Replay, ReplayError, Verdict
from plurisnake._native import play_json
from plurisnake.leaderboard import answers, bodies
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.routes import document, models

router = APIRouter(tags=["Engine"])

# A replay up to this size is judged in less time than it takes to hand it to a thread.
INLINE_BYTES = 16 * 1024
PLAY_BYTES = 64 * 1024
CACHED_QUERIES = 256
_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}
# A query has no null, so each key has the first of its forms.
_PUZZLE_QUERY: dict[str, dict[str, Any]] = {
    name: {"schema": key.get("anyOf", [key])[0], "description": key.get("description", "")}
    for name, key in models.PuzzleKeys.model_json_schema()["properties"].items()
}


async def judge(data: bytes, **expect: Puzzle) -> Verdict:
    if len(data) <= INLINE_BYTES:
        return _judge_parsed(data, expect)
    return await asyncio.to_thread(_judge_parsed, data, expect)


def _judge_parsed(data: bytes, expect: dict[str, Puzzle]) -> Verdict:
    """A verdict on bytes parses them again, with the GIL, for each thing that it is asked."""
    try:
        return plurisnake.verify(Replay.from_bytes(data), **expect)
    except ReplayError:
        return plurisnake.verify(data, **expect)


@router.post(
    "/v1/verify",
    response_model=models.Verdict,
    response_description="The verdict, good or bad.",
    responses=document.refusals("bad_puzzle"),
    openapi_extra=document.TAKES_REPLAY
    | {
        "parameters": [
            {"name": name, "in": "query", **parameter} for name, parameter in _PUZZLE_QUERY.items()
        ]
    },
)
async def verify(request: Request) -> Response:
    """Judge a replay. The query names the expected puzzle; with none, it is unchecked."""
    query = request.scope["query_string"]
    expect = {"expect": _expected_puzzle(query)} if query else {}
    data = bodies.of(request)
    is_small = len(data) <= INLINE_BYTES
    verdict = plurisnake.verify(data, **expect) if is_small else await judge(data, **expect)
    return answers.Json(verdict._to_json())


@router.post(
    "/v1/play",
    response_model=models.Played,
    response_description="The frames, up to the first illegal move.",
    responses=document.refusals("bad_request", "bad_puzzle"),
    openapi_extra=document.body_limit(PLAY_BYTES),
)
async def play(game: models.PlayRequest) -> Response:
    """Play moves on a puzzle, and get the positions that they lead to."""
    # Not on FastAPI's threads, which may all be waiting for the database.
    played = await asyncio.to_thread(_play, game.puzzle.puzzle(), game.moves, game.first)
    return Response(played, media_type=answers.JSON)


def _play(puzzle: Puzzle, moves: list[Any], first: int) -> str:
    with suppress(ValueError, TypeError, OverflowError):
        return play_json(puzzle, moves, first)
    # A replay has more spellings than Python does, such as 7.0, and its reader has the last word.
    try:
        keys = json.loads(Replay(puzzle).to_json()) | {"moves": moves}
        return play_json(puzzle, Replay.from_bytes(json.dumps(keys).encode()).moves, first)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_request", str(error)) from None


@lru_cache(CACHED_QUERIES)
def _expected_puzzle(query: bytes) -> Puzzle:
    pairs = parse_qsl(query.decode(errors="replace"), keep_blank_values=True)
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise Refusal("bad_puzzle", f"the query names {name!r} more than once")
    try:
        keys = models.PuzzleKeys.model_validate({name: _typed(name, text) for name, text in pairs})
    except ValidationError as error:
        raise answers.invalid("bad_puzzle", error) from None
    return keys.puzzle()


def _typed(name: str, text: str) -> object:
    kind = _PUZZLE_QUERY[name]["schema"]["type"] if name in _PUZZLE_QUERY else None
    if kind == "boolean":
        return _BOOLEANS.get(text.lower(), text)
    if kind == "integer" and text.isascii() and text.isdecimal():
        with suppress(ValueError):
            return int(text)
    return text
