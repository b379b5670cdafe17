"""Signing up, logging in and out, and tokens for a backend's users."""

from typing import Annotated, Any

from fastapi import Header, Path, Request, Response
from starlette.concurrency import run_in_threadpool

from plurisnake import api
from plurisnake.api.records import copy_as
from plurisnake.leaderboard.accounts import codes, cookie, sessions, signup, users
from plurisnake.leaderboard.accounts.login import Sender, Token, logins_of, player_router
from plurisnake.leaderboard.http.operator import operator_router
from plurisnake.leaderboard.http.parameters import (
    DEFAULT_PAGE,
    Before,
    Limit,
    TheCompetition,
    parse_id,
)
from plurisnake.leaderboard.http.rate_limit import address_of
from plurisnake.leaderboard.http.responses import record_response
from plurisnake.leaderboard.http.router import Router
from plurisnake.leaderboard.refusals import Refusal

ROUTERS = public, player, operator = (
    Router("Accounts"),
    player_router("Accounts"),
    operator_router(),
)

CURRENT = "current"
_SESSION_ID: dict[str, Any] = {"pattern": f"^([0-9]+|{CURRENT})$"}
_RetryKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        max_length=255,
        description="At least 128 random bits. They make a retry safe for ten minutes.",
    ),
]


@public.post("/v1/players", "bad_name", "signup_closed", "name_taken", "quota_exceeded", status=201)
async def sign_up(
    request: Request, body: api.SignUpRequest | None = None, key: _RetryKey = None
) -> api.Account:
    """Make a player. With no name, it is a guest called Player N."""
    if not (logins := logins_of(request)).signup:
        raise Refusal("signup_closed", "sign-up is closed on this leaderboard")
    wanted = signup.request_of(body.name if body else None, address_of(request.scope), key)
    return await logins.sign_ups.submit(wanted)


@public.post("/v1/sessions", "bad_code", status=201)
def log_in(request: Request, competition: TheCompetition, body: api.LoginRequest) -> api.Account:
    """Log in with a link code or the recovery code. Other devices stay logged in."""
    return codes.log_in(competition, body.code, address_of(request.scope))


@player.get("/v1/players/me")
def read_player(competition: TheCompetition, sender: Sender) -> api.Player:
    """Say whose token this is."""
    return copy_as(api.Player, sessions.identify(competition, sender))


@player.patch("/v1/players/me", "bad_name", "backend_user", "name_taken")
def rename_player(competition: TheCompetition, sender: Sender, body: api.NameRequest) -> api.Player:
    """Change the player's name."""
    return copy_as(api.Player, signup.rename(competition, sender, body.name))


@player.post("/v1/players/me/link-codes", "backend_user", status=201)
def make_link_code(competition: TheCompetition, sender: Sender) -> api.LinkCode:
    """Get a code to type on another device, within five minutes."""
    return codes.new_link_code(competition, sender)


@player.post("/v1/players/me/recovery-code", "backend_user", status=201)
def replace_recovery_code(competition: TheCompetition, sender: Sender) -> api.RecoveryCode:
    """Get a recovery code that replaces the last."""
    return codes.new_recovery_code(competition, sender)


@player.put("/v1/players/me/cookie", returns=api.Player)
async def set_cookie(
    request: Request, competition: TheCompetition, sender: Sender, token: Token
) -> Response:
    """Keep this session in a cookie that scripts cannot read, or renew that cookie."""
    response = record_response(await run_in_threadpool(read_player, competition, sender))
    # Under a host's login there is no session to keep.
    if sender.token_hash and token:
        cookie.keep(request, response, await logins_of(request).cookie_name(), token)
    return response


@player.get("/v1/players/me/sessions")
def list_sessions(
    competition: TheCompetition, sender: Sender, before: Before, limit: Limit = DEFAULT_PAGE
) -> api.Sessions:
    """List the devices that are logged in."""
    return sessions.listed(competition, sender, limit, before)


@player.delete("/v1/players/me/sessions")
def end_other_sessions(competition: TheCompetition, sender: Sender) -> None:
    """Log every other device out, and revoke the link codes."""
    sessions.end_others(competition, sender)


@player.delete("/v1/players/me/sessions/{id}", "not_found")
def end_session(
    request: Request,
    response: Response,
    competition: TheCompetition,
    sender: Sender,
    token: Token,
    id: Annotated[str, Path(description=f"Or {CURRENT}.", json_schema_extra=_SESSION_ID)],
) -> None:
    """Log one device out."""
    if sessions.end(competition, sender, None if id == CURRENT else parse_id(id, "session")):
        cookie.drop(request, response, token)


@operator.post("/v1/operator/tokens", "banned", "bad_code", "user_taken", status=201)
def issue_token(competition: TheCompetition, body: api.TokenRequest) -> api.Account:
    """Get a fresh token for one of the backend's users. Their player is made on first sight."""
    return users.issue_token(competition, body)
