"""The moderators' console. The page holds no data: its script asks for a key, and fetches all."""

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard.pages import rendering

router = APIRouter(include_in_schema=False)


@router.get("/moderation")
def console(request: Request) -> Response:
    return rendering.render(request, "console.html", policy=rendering.WITH_SOLVER)
