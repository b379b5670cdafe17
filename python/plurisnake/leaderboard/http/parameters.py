"""The parameters that the routes of several features share."""

from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request

from plurisnake import api
from plurisnake.api.records import LARGEST_INTEGER
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.refusals import Refusal

DEFAULT_PAGE = 50
LARGEST_PAGE = 200


def cursor_like(pattern: str) -> Any:
    return Query(pattern=pattern, description="A page's next_cursor.")


def parse_id(text: str, noun: str) -> int:
    """Text that is no number names nothing, so the response is 404 and not 400."""
    if not (text.isascii() and text.isdecimal() and len(text) <= len(str(LARGEST_INTEGER))):
        raise Refusal("not_found", f"there is no such {noun}")
    return int(text)


async def _competition(request: Request) -> Competition:
    competition: Competition = request.app.state.competition
    return competition


_Digits = Annotated[str, Path(json_schema_extra={"pattern": "^[0-9]+$"})]


async def _entry_id(id: _Digits) -> int:
    return parse_id(id, "replay")


async def _player_id(player: _Digits) -> int:
    return parse_id(player, "player")


async def _before(cursor: Annotated[str | None, cursor_like("^[0-9]{1,15}$")] = None) -> int | None:
    return None if cursor is None else int(cursor)


TheCompetition = Annotated[Competition, Depends(_competition)]
EntryId = Annotated[int, Depends(_entry_id)]
PlayerId = Annotated[int, Depends(_player_id)]
# These two are only documented, so that a value which names nothing gets 404.
Game = Annotated[str, Path(json_schema_extra={"enum": list(api.GAMES)})]
Id = Annotated[str, Path(examples=["spring-cup"], json_schema_extra={"pattern": api.ID_PATTERN})]
Limit = Annotated[int, Query(ge=1, le=LARGEST_PAGE)]
Before = Annotated[int | None, Depends(_before)]
