"""Reading the rankings and the replays."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from plurisnake.leaderboard import answers
from plurisnake.leaderboard.competition import results
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import (
    DEFAULT_PAGE,
    Around,
    Cursor,
    DayOrAllTime,
    EntryId,
    Friends,
    Id,
    TheCompetition,
    service_of,
)

router = APIRouter(tags=["Boards"])

LARGEST_PAGE = 1000
_RANKING: dict[str, Any] = {
    "response_model": models.Leaderboard,
    "response_description": "One page, the best first.",
    "responses": document.refusals("bad_request", "not_found", "unavailable"),
}


async def _query(
    limit: Annotated[int, Query(ge=1, le=LARGEST_PAGE)] = DEFAULT_PAGE,
    cursor: Cursor = None,
    around: Around = None,
    *,
    friends: Friends,
) -> dict[str, Any]:
    return {"limit": limit, "cursor": cursor, "around": around, "friends": friends}


_Query = Annotated[dict[str, Any], Depends(_query)]


@router.get("/v1/leaderboards/{game}/{day}", **_RANKING)
def read_leaderboard(competition: TheCompetition, days: DayOrAllTime, query: _Query) -> Response:
    """Each player's best of a day, or the sum of their daily bests."""
    return read_ranking(competition, days.id, query)


@router.get("/v1/rankings/{id}", **_RANKING)
def read_ranking(competition: TheCompetition, id: Id, query: _Query) -> Response:
    """Each player's best in a round, or the sum of their bests in a series."""
    rows, next_cursor, series = results.page(competition, id, **query)
    entries = [
        {"rank": rank, "player": player, "name": name, "score": score, "id": None if series else id}
        for rank, player, name, score, id in rows
    ]
    counting = {"counting": True} if series and series.counted_to is not None else {}
    return answers.json_response({"entries": entries, "next_cursor": next_cursor, **counting})


@router.get(
    "/v1/replays/{id}",
    response_class=Response,
    responses={
        200: {"description": "The bytes that were sent.", "content": document.REPLAY_CONTENT}
    }
    | document.refusals("bad_token", "day_open", "not_found", "unavailable"),
    openapi_extra=document.MAY_TAKE_TOKEN,
)
async def read_replay(request: Request, id: EntryId) -> Response:
    """Fetch a replay. Until its round has closed, only its own player may."""
    service = service_of(request)
    try:
        entry, _ = await run_in_threadpool(results.replay, service.competition, id)
    except results.OwnersOnly:
        # A public replay needs no login, so the host's is asked only now.
        if not (reader := await service.visitor(request)):
            raise
        entry, _ = await run_in_threadpool(results.replay, service.competition, id, reader)
    form = "msgpack" if _is_msgpack_map(entry.data[0]) else "json"
    headers = {
        "Content-Disposition": f'attachment; filename="replay-{id}.{form}"',
        "X-Content-Type-Options": "nosniff",
        # It may be hidden or erased at any time.
        "Cache-Control": "no-store",
    }
    return Response(entry.data, headers=headers, media_type=f"application/{form}")


def _is_msgpack_map(first_byte: int) -> bool:
    return 0x80 <= first_byte <= 0x8F or first_byte in (0xDE, 0xDF)
