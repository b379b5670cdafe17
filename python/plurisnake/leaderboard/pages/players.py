"""A player's page, and their account."""

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard.http.parameters import Before, TheCompetition, parse_id
from plurisnake.leaderboard.pages.parameters import TypedId
from plurisnake.leaderboard.pages.rendering import Reader, render
from plurisnake.leaderboard.scores import public_profile

router = APIRouter(include_in_schema=False)

PAGE = 30


@router.get("/players/{id}")
def player_page(
    request: Request, competition: TheCompetition, reader: Reader, id: TypedId, before: Before
) -> Response:
    player = parse_id(id, "player")
    is_own = reader is not None and reader.id == player
    profile = public_profile.profile(competition, player, PAGE, before, is_own=is_own)
    return render(request, "player.html", reader, profile=profile, is_own=is_own)


@router.get("/account")
def account_page(request: Request, reader: Reader) -> Response:
    is_backends = reader is not None and reader.user_id is not None
    return render(request, "account.html", reader, data={"isBackends": is_backends})
