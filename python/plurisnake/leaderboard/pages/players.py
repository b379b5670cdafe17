"""A player's page, and their account."""

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard.competition import careers
from plurisnake.leaderboard.pages.rendering import Reader, render
from plurisnake.leaderboard.routes.parameters import Before, TheCompetition, whole_number

router = APIRouter(include_in_schema=False)

PAGE = 30


@router.get("/players/{id}")
def player_page(
    request: Request, competition: TheCompetition, reader: Reader, id: str, before: Before
) -> Response:
    player = whole_number(id, "player")
    is_own = reader is not None and reader.id == player
    career = careers.career(competition, player, PAGE, before, is_own=is_own)
    return render(request, "player.html", reader, career=career, is_own=is_own)


@router.get("/account")
def account_page(request: Request, reader: Reader) -> Response:
    is_backends = reader is not None and reader.user_id is not None
    return render(request, "account.html", reader, data={"isBackends": is_backends})
