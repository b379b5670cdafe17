"""Signing up, and leaving."""

from fastapi import APIRouter, Request

from plurisnake.leaderboard.competition import accounts
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import Sender, TheCompetition, service_of
from plurisnake.leaderboard.throttle import address_of

router = APIRouter(tags=["Players"])

_AS_A_PLAYER = document.refusals("bad_token", "banned", "cross_site", "unavailable")


@router.post(
    "/v1/players",
    status_code=201,
    response_description="The player, and their token.",
    responses=document.refusals(
        "bad_request", "bad_name", "signup_closed", "name_taken", "quota_exceeded", "unavailable"
    ),
)
def sign_up(request: Request, form: models.SignUp) -> models.Account:
    """Make a player."""
    service = service_of(request)
    if not service.signup:
        raise Refusal("signup_closed", "sign-up is closed on this leaderboard")
    account = accounts.sign_up(service.competition, form.name, address_of(request.scope))
    return models.Account(**account._asdict())


@router.get(
    "/v1/players/me",
    response_description="The player.",
    responses=_AS_A_PLAYER,
    openapi_extra=document.NEEDS_TOKEN,
)
def read_player(competition: TheCompetition, sender: Sender) -> models.Player:
    """Say whose token this is."""
    player = accounts.identify(competition, sender)
    return models.Player(id=player.id, name=player.name)


@router.delete(
    "/v1/players/me",
    status_code=204,
    response_description="Erased.",
    responses=_AS_A_PLAYER,
    openapi_extra=document.NEEDS_TOKEN,
)
def erase_player(competition: TheCompetition, sender: Sender) -> None:
    """Erase the player and their replays. This cannot be undone."""
    accounts.erase(competition, sender)
