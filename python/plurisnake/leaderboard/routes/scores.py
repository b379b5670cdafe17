"""Ranked play: take a ticket, then send the replay."""

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard import answers, bodies
from plurisnake.leaderboard.competition import scores, tickets
from plurisnake.leaderboard.competition.context import spell_time
from plurisnake.leaderboard.routes import document, engine, models
from plurisnake.leaderboard.routes.parameters import Sender, service_of
from plurisnake.leaderboard.service import header

router = APIRouter(tags=["Scores"])

_TICKET_HEADER = {
    "name": "X-Ticket",
    "in": "header",
    "schema": {"type": "string"},
    "description": "The ticket, in place of the one in the replay.",
}


def receipt_response(receipt: scores.Receipt) -> Response:
    created, id, score, rank, best = receipt
    content = {"id": id, "score": score, "rank": rank, "best": best}
    return answers.json_response(content, 201 if created else 200)


@router.post(
    "/v1/tickets",
    status_code=201,
    response_model=models.Ticket,
    response_description="The ticket, and its puzzle.",
    responses={200: {"model": models.Ticket, "description": "No attempt is left but this one."}}
    | document.refusals(
        *("bad_request", "bad_token", "banned", "not_found", "day_closed", "round_not_open"),
        *("no_attempts_left", "quota_exceeded", "unavailable"),
    ),
    openapi_extra=document.NEEDS_TOKEN,
)
async def take_ticket(request: Request, sender: Sender, form: models.TicketRequest) -> Response:
    """Begin an attempt at a round, or at today's puzzle of a game."""
    wanted = tickets.Request(sender, form.round, form.expected())
    code, round, expires_at, created = await service_of(request).issue_ticket(wanted)
    content = {
        "ticket": code,
        "round": round.id,
        "day": round.day,
        "expires_at": None if expires_at is None else spell_time(expires_at),
        "puzzle": round.puzzle.to_dict(),
    }
    return answers.json_response(content, 201 if created else 200)


@router.post(
    "/v1/scores",
    status_code=201,
    responses=document.RECEIPTS
    | document.refusals(
        "bad_token", "bad_ticket", "banned", "ticket_used", "quota_exceeded", "unavailable"
    ),
    openapi_extra=document.NEEDS_TOKEN | document.TAKES_REPLAY | {"parameters": [_TICKET_HEADER]},
)
async def submit_score(request: Request) -> Response:
    """Send a finished attempt. Only a 201 uses the ticket up, and sending it again is safe."""
    service = service_of(request)
    sender = await service.player(request)
    data = bodies.of(request)
    ticket = header(request.scope, b"x-ticket")
    submission = scores.with_ticket(sender, data, await engine.judge(data), ticket)
    return receipt_response(await service.submit(submission))
