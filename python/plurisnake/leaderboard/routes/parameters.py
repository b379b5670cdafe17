"""The parameters that several routes share."""

from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request

from plurisnake.leaderboard.competition import days, results
from plurisnake.leaderboard.competition.accounts import Credential
from plurisnake.leaderboard.competition.context import GAMES, Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.routes.models import LARGEST_INTEGER
from plurisnake.leaderboard.service import Service
from plurisnake.store import Board
from plurisnake.store.boards import ALL_TIME

_Game = Annotated[str, Path(json_schema_extra={"enum": list(GAMES)})]


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _competition(request: Request) -> Competition:
    return service_of(request).competition


async def _player(request: Request) -> Credential:
    return await service_of(request).player(request)


def _day(*words: str) -> Any:
    # A day that is none of these is no board, so the answer is 404 and not FastAPI's.
    forms: Any = [{"type": "string", "format": "date"}, {"enum": list(words)}]
    return Path(description="Days are UTC.", examples=["today"], json_schema_extra={"anyOf": forms})


async def _board(
    request: Request, game: _Game, day: Annotated[str, _day("today", ALL_TIME)]
) -> Board:
    return days.board_named(service_of(request).competition, game, day)


async def _daily_board(request: Request, game: _Game, day: Annotated[str, _day("today")]) -> Board:
    return days.board_named(service_of(request).competition, game, day, daily=True)


async def _entry_id(id: Annotated[str, Path(json_schema_extra={"pattern": "^[0-9]+$"})]) -> int:
    if not (id.isascii() and id.isdecimal() and len(id) <= len(str(LARGEST_INTEGER))):
        raise Refusal("not_found", "there is no such replay")
    return int(id)


TheCompetition = Annotated[Competition, Depends(_competition)]
Sender = Annotated[Credential, Depends(_player)]
AnyBoard = Annotated[Board, Depends(_board)]
DailyBoard = Annotated[Board, Depends(_daily_board)]
Cursor = Annotated[
    str | None, Query(pattern=results.CURSOR_PATTERN, description="A page's next_cursor.")
]
Around = Annotated[
    int | None, Query(ge=0, le=LARGEST_INTEGER, description="A player's id, to centre the page on.")
]
EntryId = Annotated[int, Depends(_entry_id)]
