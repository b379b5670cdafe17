"""A player's own account: signing up, their games, and leaving."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from plurisnake.leaderboard import answers, cookie
from plurisnake.leaderboard.competition import accounts, profiles
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import (
    DEFAULT_PAGE,
    Before,
    Id,
    Limit,
    Sender,
    TheCompetition,
    as_player,
    service_of,
)
from plurisnake.leaderboard.throttle import address_of
from plurisnake.store.entries import State

router = APIRouter(tags=["Players"])

_APPEALS = "While an entry is held: the operator's address for appeals, if there is one."
_RetryKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=255,
        description="At least 128 random bits. They make a retry safe for ten minutes.",
    ),
]


class NewAccount(models.Account):
    recovery_code: str = Field(description="Shown once. It logs in when every device is lost.")


class _Entry(BaseModel):
    id: int
    round: str
    score: int
    state: State
    arrived_at: models.Time


class OwnEntry(_Entry):
    rank: models.Rank | None = Field(description="Null unless it is the player's best that counts.")
    appeals: str | None = Field(None, description=_APPEALS)


class OwnEntries(BaseModel):
    entries: list[OwnEntry]
    streak: int = Field(description="Days in a row with a score, up to today or yesterday.")
    next_cursor: str | None


class Progress(BaseModel):
    attempts_used: int
    attempts_left: int | None = Field(description="Null when the round has no limit.")
    holds_ticket: bool = Field(description="Whether an unused ticket can still bring a score.")
    best: int | None
    rank: models.Rank | None
    entry: int | None = Field(description="The entry that is the best.")
    held: bool = Field(description="Whether their entries await review, and so have no rank.")
    appeals: str | None = Field(description=_APPEALS)


class ExportedAccount(models.Player):
    user: str | None = Field(description="The backend's own id.")
    joined_at: models.Time


class ExportedEntry(_Entry):
    replay: str = Field(description="The bytes that were sent, in base 64.")


class Export(BaseModel):
    account: ExportedAccount
    entries: list[ExportedEntry]


@router.post(
    "/v1/players",
    status_code=201,
    response_description="The player, their token and their recovery code.",
    responses=document.refusals(
        "bad_request", "bad_name", "signup_closed", "name_taken", "quota_exceeded", "unavailable"
    ),
)
def sign_up(request: Request, form: models.SignUp, retry_key: _RetryKey = None) -> NewAccount:
    """Make a player."""
    service = service_of(request)
    if not service.signup:
        raise Refusal("signup_closed", "sign-up is closed on this leaderboard")
    account = accounts.sign_up(service.competition, form.name, address_of(request.scope), retry_key)
    return NewAccount(**account._asdict())


@router.get("/v1/players/me", response_description="The player.", **as_player())
def read_player(competition: TheCompetition, sender: Sender) -> models.Player:
    """Say whose token this is."""
    player = accounts.identify(competition, sender)
    return models.Player(id=player.id, name=player.name)


@router.patch(
    "/v1/players/me",
    response_description="The player.",
    **as_player("bad_request", "bad_name", "backend_user", "name_taken"),
)
def rename_player(
    competition: TheCompetition, sender: Sender, form: models.SignUp
) -> models.Player:
    """Change the player's name."""
    player = accounts.rename(competition, sender, form.name)
    return models.Player(id=player.id, name=player.name)


@router.delete("/v1/players/me", status_code=204, response_description="Erased.", **as_player())
def erase_player(
    request: Request, response: Response, competition: TheCompetition, sender: Sender
) -> None:
    """Erase the player and their replays. This cannot be undone."""
    accounts.erase_own(competition, sender)
    cookie.drop(request, response)


@router.get(
    "/v1/players/me/entries",
    response_model=OwnEntries,
    response_description="One page, the newest first.",
    **as_player("bad_request"),
)
def list_own_entries(
    competition: TheCompetition, sender: Sender, limit: Limit = DEFAULT_PAGE, *, before: Before
) -> Response:
    """List the player's games, with their ranks and their streak."""
    return answers.json_response(profiles.history(competition, sender, limit, before)._asdict())


@router.get(
    "/v1/players/me/rounds/{id}",
    response_model=Progress,
    response_description="The player's part in the round.",
    **as_player("not_found"),
)
def read_own_progress(competition: TheCompetition, sender: Sender, id: Id) -> Response:
    """Say how the player stands in a round, without using up an attempt."""
    return answers.json_response(profiles.progress(competition, sender, id)._asdict())


@router.get(
    "/v1/players/me/export",
    response_model=Export,
    response_description="The account and every entry, the newest first.",
    **as_player(),
)
def export_player(competition: TheCompetition, sender: Sender) -> Response:
    """Download the player's account, entries and replays."""
    player = accounts.identify(competition, sender)
    return StreamingResponse(
        profiles.export(competition, player),
        headers={"Content-Disposition": f'attachment; filename="player-{player.id}.json"'},
        media_type=answers.JSON,
    )
