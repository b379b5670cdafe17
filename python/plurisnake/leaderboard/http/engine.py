"""Verification and play, which store nothing and need no database."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from fastapi import Request, Response
from pydantic import TypeAdapter, ValidationError

import plurisnake
from plurisnake import ANY_PUZZLE, Puzzle, Replay, ReplayError, Verdict, api
from plurisnake._native import play_json
from plurisnake.api.records import given
from plurisnake.leaderboard.http import bodies, openapi, responses
from plurisnake.leaderboard.http.router import Router
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.replay.expect import Expect

router = Router("Engine", errors=["bad_puzzle"])

# A replay up to this size is verified in less time than it takes to hand it to a thread.
INLINE_BYTES = 16 * 1024
PLAY_BYTES = 64 * 1024
CACHED_QUERIES = 256
_BOOLEANS = {"true": True, "false": False, "1": True, "0": False}
_PUZZLE_KEYS: TypeAdapter[Any] = TypeAdapter(api.PuzzleKeys)
# A query has no null, so each key has the first of its forms.
_PUZZLE_QUERY: dict[str, dict[str, Any]] = {
    name: {"schema": key.get("anyOf", [key])[0], "description": key.get("description", "")}
    for name, key in _PUZZLE_KEYS.json_schema()["properties"].items()
}
_PARAMETERS = [{"name": name, "in": "query", **each} for name, each in _PUZZLE_QUERY.items()]
_ANY_PUZZLE_PARAMETER = {
    "name": "puzzle",
    "in": "query",
    "schema": {"type": "string", "enum": ["any"]},
    "description": "In place of the others: accept whichever board the replay itself names.",
}
_SAY_WHAT_TO_EXPECT = (
    "say which puzzle you expect, as in ?game=wipeout&seed=7, or else ?puzzle=any alone to accept "
    "a board that the player may have made up"
)


def puzzle_of(keys: api.PuzzleKeys) -> Puzzle:
    named = given(keys)
    if named.get("seed") is None and not named.get("board"):
        raise Refusal("bad_puzzle", "a puzzle needs a seed or a board")
    try:
        return Puzzle(**named)
    except (ValueError, OverflowError) as error:
        raise Refusal("bad_puzzle", str(error)) from None


async def verify_body(data: bytes, expect: Expect = ANY_PUZZLE) -> Verdict:
    if len(data) <= INLINE_BYTES:
        return _verify_parsed(data, expect)
    return await asyncio.to_thread(_verify_parsed, data, expect)


def _verify_parsed(data: bytes, expect: Expect) -> Verdict:
    """A verdict on bytes parses them again, holding the GIL, for each attribute that is read."""
    try:
        return plurisnake.verify(Replay.from_bytes(data), expect=expect)
    except ReplayError:
        return plurisnake.verify(data, expect=expect)


@router.post(
    "/v1/verify",
    returns=api.Verdict,
    responses=openapi.REJECTED,
    extra=openapi.TAKES_REPLAY | {"parameters": [*_PARAMETERS, _ANY_PUZZLE_PARAMETER]},
)
async def verify(request: Request) -> Response:
    """Verify a replay on the puzzle that the query names, or with puzzle=any on its own."""
    expect, data = _expected_puzzle(request.scope["query_string"]), bodies.of(request)
    is_small = len(data) <= INLINE_BYTES
    verdict = (
        plurisnake.verify(data, expect=expect) if is_small else await verify_body(data, expect)
    )
    return Response(verdict._to_json(), 200 if verdict.ok else 422, media_type=responses.JSON)


@router.post("/v1/play", returns=api.Played, max_body=PLAY_BYTES)
async def play(game: api.PlayRequest) -> Response:
    """Play moves on a puzzle, and get the positions that they lead to."""
    # Not on FastAPI's threads, which may all be waiting for the database.
    played = await asyncio.to_thread(_play, puzzle_of(game.puzzle), game.moves, game.first)
    return Response(played, media_type=responses.JSON)


def _play(puzzle: Puzzle, moves: list[Any], first: int) -> str:
    with suppress(ValueError, TypeError, OverflowError):
        return play_json(puzzle, moves, first)
    # The replay reader accepts more spellings than Python's API does, such as 7.0.
    try:
        keys = json.loads(Replay(puzzle).to_json()) | {"moves": moves}
        return play_json(puzzle, Replay.from_bytes(json.dumps(keys).encode()).moves, first)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_request", str(error)) from None


@lru_cache(CACHED_QUERIES)
def _expected_puzzle(query: bytes) -> Expect:
    pairs = parse_qsl(query.decode(errors="replace"), keep_blank_values=True)
    if pairs == [("puzzle", "any")]:
        return ANY_PUZZLE
    if not pairs or "puzzle" in dict(pairs):
        raise Refusal("bad_puzzle", _SAY_WHAT_TO_EXPECT)
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise Refusal("bad_puzzle", f"the query names {name!r} more than once")
    try:
        keys = _PUZZLE_KEYS.validate_python({name: _typed(name, text) for name, text in pairs})
    except ValidationError as error:
        raise responses.invalid("bad_puzzle", error) from None
    return puzzle_of(keys)


def _typed(name: str, text: str) -> object:
    kind = _PUZZLE_QUERY[name]["schema"]["type"] if name in _PUZZLE_QUERY else None
    if kind == "boolean":
        return _BOOLEANS.get(text.lower(), text)
    if kind == "integer" and text.isascii() and text.isdecimal():
        with suppress(ValueError):
            return int(text)
    return text
