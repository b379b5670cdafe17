"""Taking a ticket, sending a score, and reading rankings, replays and one's own games."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from plurisnake import api
from plurisnake.leaderboard.accounts import moderator_keys, sessions
from plurisnake.leaderboard.accounts.login import Sender, logins_of, player_router, require_player
from plurisnake.leaderboard.accounts.users import User
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.http import bodies, openapi
from plurisnake.leaderboard.http.engine import verify_body
from plurisnake.leaderboard.http.operator import is_operator, operator_router
from plurisnake.leaderboard.http.parameters import (
    DEFAULT_PAGE,
    Before,
    EntryId,
    Id,
    Limit,
    TheCompetition,
)
from plurisnake.leaderboard.http.request_head import bearer_token, header
from plurisnake.leaderboard.http.responses import JSON, record_response
from plurisnake.leaderboard.http.router import Router
from plurisnake.leaderboard.rounds.parameters import Day, DayOrAllTime
from plurisnake.leaderboard.scores import attempts, own_history, rankings, submissions
from plurisnake.leaderboard.scores.parameters import RankingPart
from plurisnake.leaderboard.scores.writer import Writer

player, public, operator = player_router("Scores"), Router("Rankings"), operator_router()
anyone = Router("Rankings", security=[None, "token", "moderator", "operator"])
with_users = Router("Rankings", security=[None, "operator"])
ROUTERS = player, with_users, public, anyone, operator

LARGEST_RANKING_PAGE = 1000
_RankingLimit = Annotated[int, Query(ge=1, le=LARGEST_RANKING_PAGE)]
_RECEIPTS = openapi.REJECTED | {
    200: {"model": api.Receipt, "description": "A retry: the entry was made before."}
}
_OFFLINE: dict[str, Any] = {"status": 201, "responses": _RECEIPTS, "extra": openapi.TAKES_REPLAY}
_OFFLINE_ERRORS = ("bad_request", "banned", "not_found", "day_closed", "no_attempts_left")
_TICKET_HEADER = {
    "name": "X-Ticket",
    "in": "header",
    "schema": {"type": "string"},
    "description": "The ticket, in place of the one in the replay.",
}


def _writer(request: Request) -> Writer:
    writer: Writer = request.app.state.writer
    return writer


@player.post(
    "/v1/tickets",
    *("not_found", "day_closed", "round_not_open", "no_attempts_left", "quota_exceeded"),
    status=201,
    responses={200: {"model": api.Ticket, "description": "No attempt is left but this one."}},
)
async def take_ticket(
    request: Request, competition: TheCompetition, sender: Sender, body: api.TicketRequest
) -> api.Ticket:
    """Begin an attempt at a round, or at today's puzzle of a game."""
    wanted = attempts.request_of(sender, body, competition.clock())
    return await _writer(request).tickets.submit(wanted)


@player.get("/v1/tickets/{code}", "not_found")
def read_ticket_times(competition: TheCompetition, sender: Sender, code: str) -> api.TicketTimes:
    """Say when one of the player's tickets expires now, and what the server's time is."""
    return own_history.ticket_times(competition, sender, code)


@player.post(
    "/v1/scores",
    *("bad_ticket", "ticket_used", "quota_exceeded"),
    status=201,
    returns=api.Receipt,
    responses=_RECEIPTS,
    extra=openapi.TAKES_REPLAY | {"parameters": [_TICKET_HEADER]},
)
async def submit_score(request: Request) -> Response:
    """Send a finished attempt. Only a 201 uses the ticket up, and sending it again is safe."""
    sender, data = await require_player(request), bodies.of(request)
    ticket = header(request.scope, b"x-ticket")
    submission = submissions.with_ticket(sender, data, await verify_body(data), ticket)
    return record_response(await _writer(request).submit(submission), 201)


async def _user(
    user: Annotated[api.UserId, Query(description="The backend's own id.")],
    name: Annotated[str | None, Query(description="The name to show.")] = None,
) -> User:
    return User(user, name)


_User = Annotated[User, Depends(_user)]


@operator.post("/v1/operator/scores/{game}/{day}", *_OFFLINE_ERRORS, **_OFFLINE)
async def submit_offline_score(request: Request, day: Day, user: _User) -> api.Receipt:
    """Send a day's game that was played without a ticket. It is verified, and marked offline."""
    return await submit_offline_score_to_round(request, day.id, user)


@operator.post("/v1/operator/rounds/{id}/scores", *_OFFLINE_ERRORS, **_OFFLINE)
async def submit_offline_score_to_round(request: Request, id: Id, user: _User) -> api.Receipt:
    """Send a round's game that was played without a ticket. It counts as an attempt."""
    data = bodies.of(request)
    return await _writer(request).submit_offline(user, data, await verify_body(data), id)


@with_users.get("/v1/leaderboards/{game}/{day}", "not_found")
def read_leaderboard(
    request: Request,
    competition: TheCompetition,
    day: DayOrAllTime,
    part: RankingPart,
    limit: _RankingLimit = DEFAULT_PAGE,
) -> api.Ranking:
    """Each player's best of a day, or the sum of their daily bests."""
    return read_ranking(request, competition, day.id, part, limit)


@with_users.get("/v1/rankings/{id}", "not_found")
def read_ranking(
    request: Request,
    competition: TheCompetition,
    id: Id,
    part: RankingPart,
    limit: _RankingLimit = DEFAULT_PAGE,
) -> api.Ranking:
    """Each player's best in a round, or the sum of their bests in a series."""
    return rankings.page(competition, id, limit, *part, with_users=is_operator(request))


@public.get("/v1/rounds/{id}/spread", "not_found")
def read_spread(competition: TheCompetition, id: Id) -> api.Spread:
    """Count the players whose best lies in each range of a round's scores."""
    return rankings.spread(competition, id)


@anyone.get(
    "/v1/replays/{id}",
    *("day_open", "not_found"),
    responses={200: {"description": "The replay.", "content": openapi.REPLAY_CONTENT}},
)
async def read_replay(request: Request, competition: TheCompetition, id: EntryId) -> Response:
    """Fetch a replay. Other players get only its game, and only once its round has closed."""
    token = bearer_token(request.scope) or ""
    moderator = await run_in_threadpool(moderator_keys.holder, competition, token)
    if moderator or is_operator(request):
        data = await run_in_threadpool(rankings.replay_as_sent, competition, id)
    else:
        data = await _replay_for_player(request, competition, id)
    form = "msgpack" if _is_msgpack_map(data[0]) else "json"
    headers = {"Content-Disposition": f'attachment; filename="replay-{id}.{form}"'}
    return Response(data, headers=headers, media_type=f"application/{form}")


async def _replay_for_player(request: Request, competition: Competition, id: int) -> bytes:
    logins = logins_of(request)
    reader = await logins.reader(request)
    try:
        return await run_in_threadpool(rankings.replay_for, competition, id, reader and reader.id)
    except rankings.OwnersOnly:
        # A public replay needs no login, so a bad one is refused only now.
        if reader is None and (credential := await logins.credential(request)):
            await run_in_threadpool(sessions.identify, competition, credential)
        raise


def _is_msgpack_map(first_byte: int) -> bool:
    return 0x80 <= first_byte <= 0x8F or first_byte in (0xDE, 0xDF)


@player.get("/v1/players/me/entries")
def list_own_entries(
    competition: TheCompetition, sender: Sender, before: Before, limit: Limit = DEFAULT_PAGE
) -> api.Entries:
    """List the player's games, with their ranks and their streak."""
    return own_history.entries_of(competition, sender, limit, before)


@player.get("/v1/players/me/rounds/{id}", "not_found")
def read_own_progress(competition: TheCompetition, sender: Sender, id: Id) -> api.Progress:
    """Say how the player stands in a round, without using up an attempt."""
    return own_history.progress(competition, sender, id)


@player.get("/v1/players/me/export", returns=api.Export)
def export_player(competition: TheCompetition, sender: Sender) -> Response:
    """Download the player's account, entries and replays."""
    found = sessions.identify(competition, sender)
    headers = {"Content-Disposition": f'attachment; filename="player-{found.id}.json"'}
    return StreamingResponse(own_history.export(competition, found), 200, headers, JSON)
