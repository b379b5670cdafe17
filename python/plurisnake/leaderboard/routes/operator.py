"""For a game's own backend, which holds the operator's key: its users' tokens and scores."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from plurisnake.leaderboard import bodies
from plurisnake.leaderboard.competition import users
from plurisnake.leaderboard.competition.refusals import Code
from plurisnake.leaderboard.competition.users import MAX_USER_ID, User
from plurisnake.leaderboard.routes import document, engine, models
from plurisnake.leaderboard.routes.parameters import (
    Daily,
    Id,
    TheCompetition,
    require_operator,
    service_of,
)
from plurisnake.leaderboard.routes.scores import receipt_response

router = APIRouter(tags=["Operator"], dependencies=[Depends(require_operator)])

_ALWAYS: tuple[Code, ...] = ("bad_request", "bad_token", "banned", "unavailable")
_OFFLINE_SCORE: dict[str, Any] = {
    "status_code": 201,
    "responses": document.RECEIPTS | document.refusals(*_ALWAYS, "not_found", "day_closed"),
    "openapi_extra": document.NEEDS_OPERATOR | document.TAKES_REPLAY,
}


async def _user(
    user: Annotated[
        str, Query(min_length=1, max_length=MAX_USER_ID, description="The backend's own id.")
    ],
    name: Annotated[str | None, Query(description="The name to show.")] = None,
) -> User:
    return User(user, name)


_User = Annotated[User, Depends(_user)]


@router.post(
    "/v1/operator/tokens",
    status_code=201,
    response_description="The user's player, and a new token.",
    responses=document.refusals(*_ALWAYS, "bad_code", "user_taken"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def issue_token(competition: TheCompetition, form: models.UserRequest) -> models.Account:
    """Get a fresh token for one of the backend's users. Their player is made on first sight."""
    user = User(form.user, form.name)
    account = users.issue_token(competition, user, keep_others=form.keep_others, code=form.code)
    return models.Account(**account._asdict())


@router.post("/v1/operator/scores/{game}/{day}", **_OFFLINE_SCORE)
async def submit_offline_score(request: Request, daily: Daily, user: _User) -> Response:
    """Send a day's game that was played without a ticket. It is verified, and marked offline."""
    return await submit_offline_score_to_round(request, daily.id, user)


@router.post("/v1/operator/rounds/{id}/scores", **_OFFLINE_SCORE)
async def submit_offline_score_to_round(request: Request, id: Id, user: _User) -> Response:
    """Send a round's game that was played without a ticket. It uses up no attempt."""
    data = bodies.of(request)
    verdict = await engine.judge(data)
    return receipt_response(await service_of(request).submit_offline(user, data, verdict, id))
