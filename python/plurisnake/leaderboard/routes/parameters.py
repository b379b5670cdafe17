"""The parameters that several routes share."""

from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request

from plurisnake.leaderboard.competition import days, moderator, moderator_keys, results, rounds
from plurisnake.leaderboard.competition.context import GAMES, Competition
from plurisnake.leaderboard.competition.days import ALL_TIME, GameDay
from plurisnake.leaderboard.competition.refusals import Code, Refusal
from plurisnake.leaderboard.competition.sessions import Credential
from plurisnake.leaderboard.routes import document
from plurisnake.leaderboard.routes.models import LARGEST_INTEGER
from plurisnake.leaderboard.service import Service
from plurisnake.store.moderation import Decision

DEFAULT_PAGE = 50
LARGEST_PAGE = 200
ID_PATTERN = f"^{rounds.ID.pattern}$"
MOST_FRIENDS = 500
_FRIENDS = Query(
    pattern=f"^[0-9]{{1,15}}(,[0-9]{{1,15}}){{0,{MOST_FRIENDS - 1}}}$",
    description=f"Up to {MOST_FRIENDS} players' ids, such as 1,2,3, to rank among themselves.",
)

Game = Annotated[str, Path(json_schema_extra={"enum": list(GAMES)})]


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _competition(request: Request) -> Competition:
    return service_of(request).competition


async def _player(request: Request) -> Credential:
    return await service_of(request).player(request)


async def require_operator(request: Request) -> None:
    if not service_of(request).is_operator(request.scope):
        raise Refusal("bad_token", "send the operator's key as Authorization: Bearer")


def operators_decision(competition: Competition) -> Decision:
    reason = "set through the operator's route"
    return moderator.decide(competition, moderator_keys.OPERATOR, reason)


def as_player(*codes: Code) -> dict[str, Any]:
    """What the document says of a route that has a `Sender`, and can refuse with these too."""
    return {
        "responses": document.refusals("bad_token", "banned", "unavailable", *codes),
        "openapi_extra": document.NEEDS_TOKEN,
    }


def cursor_like(pattern: str) -> Any:
    return Query(pattern=pattern, description="A page's next_cursor.")


def whole_number(text: str, noun: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) <= len(str(LARGEST_INTEGER))):
        raise Refusal("not_found", f"there is no such {noun}")
    return int(text)


def _day(*words: str) -> Any:
    # A day that is none of these is no board, so the answer is 404 and not FastAPI's.
    forms: Any = [{"type": "string", "format": "date"}, {"enum": list(words)}]
    return Path(description="Days are UTC.", examples=["today"], json_schema_extra={"anyOf": forms})


async def _day_or_all_time(
    request: Request, game: Game, day: Annotated[str, _day("today", ALL_TIME)]
) -> GameDay:
    return days.named(service_of(request).competition, game, day)


async def _daily(request: Request, game: Game, day: Annotated[str, _day("today")]) -> GameDay:
    return days.named(service_of(request).competition, game, day, daily=True)


async def _entry_id(id: Annotated[str, Path(json_schema_extra={"pattern": "^[0-9]+$"})]) -> int:
    return whole_number(id, "replay")


async def _before(cursor: Annotated[str | None, cursor_like("^[0-9]{1,15}$")] = None) -> int | None:
    return None if cursor is None else int(cursor)


async def _friends(players: Annotated[str | None, _FRIENDS] = None) -> set[int] | None:
    return None if players is None else set(map(int, players.split(",")))


TheCompetition = Annotated[Competition, Depends(_competition)]
Sender = Annotated[Credential, Depends(_player)]
DayOrAllTime = Annotated[GameDay, Depends(_day_or_all_time)]
Daily = Annotated[GameDay, Depends(_daily)]
# An id that does not fit the pattern names nothing, so the answer is 404 and not FastAPI's.
Id = Annotated[str, Path(examples=["spring-cup"], json_schema_extra={"pattern": ID_PATTERN})]
Limit = Annotated[int, Query(ge=1, le=LARGEST_PAGE)]
Before = Annotated[int | None, Depends(_before)]
Cursor = Annotated[str | None, cursor_like(results.CURSOR_PATTERN)]
Around = Annotated[
    int | None, Query(ge=0, le=LARGEST_INTEGER, description="A player's id, to centre the page on.")
]
Friends = Annotated[set[int] | None, Depends(_friends)]
EntryId = Annotated[int, Depends(_entry_id)]
