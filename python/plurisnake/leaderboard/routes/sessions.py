"""Logging in on another device, and logging out."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response
from pydantic import BaseModel, Field

from plurisnake.leaderboard import cookie
from plurisnake.leaderboard.competition import accounts, codes, sessions
from plurisnake.leaderboard.competition.context import spell_time
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import (
    DEFAULT_PAGE,
    Before,
    Limit,
    Sender,
    TheCompetition,
    as_player,
    whole_number,
)
from plurisnake.leaderboard.service import token_of
from plurisnake.leaderboard.throttle import address_of
from plurisnake.store.sessions import Via

router = APIRouter(tags=["Sessions"])

CURRENT = "current"
_SESSION_ID: dict[str, Any] = {"pattern": f"^([0-9]+|{CURRENT})$"}


class LogIn(BaseModel):
    code: str = Field(max_length=codes.MAX_TYPED, description="A link code or the recovery code.")


class LoggedIn(models.Account):
    recovery_code: str | None = Field(None, description="The new one, when the last was used.")


class LinkCode(BaseModel):
    code: str
    expires_at: models.Time


class RecoveryCode(BaseModel):
    recovery_code: str


class Session(BaseModel):
    id: int
    started_at: models.Time
    via: Via
    current: bool = Field(description="Whether this request came with its token.")


class Sessions(BaseModel):
    sessions: list[Session]
    next_cursor: str | None


@router.post(
    "/v1/sessions",
    status_code=201,
    response_description="The player, and a token for this device.",
    response_model_exclude_none=True,
    responses=document.refusals("bad_request", "bad_code", "unavailable"),
)
def log_in(request: Request, competition: TheCompetition, form: LogIn) -> LoggedIn:
    """Use up a code to log in. Other devices stay logged in."""
    return LoggedIn(**codes.log_in(competition, form.code, address_of(request.scope))._asdict())


@router.post(
    "/v1/players/me/link-codes",
    status_code=201,
    response_description="A code that is good once, for five minutes.",
    **as_player("backend_user"),
)
def make_link_code(competition: TheCompetition, sender: Sender) -> LinkCode:
    """Get a code to type on another device."""
    code, expires_at = codes.new_link_code(competition, sender)
    return LinkCode(code=code, expires_at=spell_time(expires_at))


@router.post(
    "/v1/players/me/recovery-code",
    status_code=201,
    response_description="The new code. It is shown once.",
    **as_player("backend_user"),
)
def replace_recovery_code(competition: TheCompetition, sender: Sender) -> RecoveryCode:
    """Get a recovery code that takes the place of the last."""
    return RecoveryCode(recovery_code=codes.new_recovery_code(competition, sender))


@router.put("/v1/players/me/cookie", response_description="The player.", **as_player())
def set_cookie(
    request: Request, response: Response, competition: TheCompetition, sender: Sender
) -> models.Player:
    """Keep this session in a cookie that scripts cannot read, or renew that cookie."""
    player = accounts.identify(competition, sender)
    # Under a host's login there is no session to keep.
    if sender.token_hash and (token := token_of(request)):
        cookie.keep(request, response, token)
    return models.Player(id=player.id, name=player.name)


@router.get(
    "/v1/players/me/sessions",
    response_description="One page, the newest first.",
    **as_player("bad_request"),
)
def list_sessions(
    competition: TheCompetition, sender: Sender, limit: Limit = DEFAULT_PAGE, *, before: Before
) -> Sessions:
    """List the devices that are logged in."""
    found = [
        Session(id=id, started_at=spell_time(at), via=via, current=hash == sender.token_hash)
        for id, _, hash, at, via in sessions.listed(competition, sender)
        if before is None or id < before
    ]
    following = str(found[limit - 1].id) if len(found) > limit else None
    return Sessions(sessions=found[:limit], next_cursor=following)


@router.delete(
    "/v1/players/me/sessions", status_code=204, response_description="Ended.", **as_player()
)
def end_other_sessions(competition: TheCompetition, sender: Sender) -> None:
    """Log every other device out, and end the link codes."""
    sessions.end_others(competition, sender)


@router.delete(
    "/v1/players/me/sessions/{id}",
    status_code=204,
    response_description="Ended.",
    **as_player("not_found"),
)
def end_session(
    request: Request,
    response: Response,
    competition: TheCompetition,
    sender: Sender,
    id: Annotated[str, Path(description=f"Or {CURRENT}.", json_schema_extra=_SESSION_ID)],
) -> None:
    """Log one device out."""
    if sessions.end(competition, sender, None if id == CURRENT else whole_number(id, "session")):
        cookie.drop(request, response)
