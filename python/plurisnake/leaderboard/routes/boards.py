"""Reading the boards and the replays."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from plurisnake.leaderboard import answers
from plurisnake.leaderboard.competition import results
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import (
    AnyBoard,
    Around,
    Cursor,
    EntryId,
    TheCompetition,
    service_of,
)

router = APIRouter(tags=["Boards"])

DEFAULT_PAGE = 50
LARGEST_PAGE = 1000


@router.get(
    "/v1/leaderboards/{game}/{day}",
    response_model=models.Leaderboard,
    response_description="One page, the best first.",
    responses=document.refusals("bad_request", "not_found", "unavailable"),
)
def read_leaderboard(
    competition: TheCompetition,
    board: AnyBoard,
    limit: Annotated[int, Query(ge=1, le=LARGEST_PAGE)] = DEFAULT_PAGE,
    cursor: Cursor = None,
    around: Around = None,
) -> Response:
    """Each player's best of a day, or the sum of their daily bests."""
    page = results.page(competition, board, limit, cursor, around)
    daily = board.is_daily
    entries = [
        {"rank": rank, "player": player, "name": name, "score": score, "id": id if daily else None}
        for rank, player, name, score, id in page.rows
    ]
    return answers.json_response(
        {"entries": entries, "next_cursor": results.spell_cursor(page.next)}
    )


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
    """Fetch a replay. Until its day has closed, only its own player may."""
    service = service_of(request)
    try:
        entry, _ = await run_in_threadpool(results.replay, service.competition, id)
    except Refusal as refusal:
        # A public replay needs no login, so the host's is asked only now.
        if refusal.code != "day_open" or not (reader := await service.visitor(request)):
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
