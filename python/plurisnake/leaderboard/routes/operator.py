"""For a game's own backend, which holds the operator's key."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from plurisnake.leaderboard import answers
from plurisnake.leaderboard.competition import accounts, days, moderator, scores
from plurisnake.leaderboard.competition.accounts import MAX_USER_ID, User
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Code, Refusal
from plurisnake.leaderboard.routes import document, engine, models
from plurisnake.leaderboard.routes.parameters import DailyBoard, TheCompetition, service_of
from plurisnake.leaderboard.routes.scores import receipt_response
from plurisnake.store.puzzles import DailyPuzzle


async def _require_key(request: Request) -> None:
    if not service_of(request).is_operator(request.scope):
        raise Refusal("bad_token", "send the operator's key as Authorization: Bearer")


router = APIRouter(tags=["Operator"], dependencies=[Depends(_require_key)])

_ALWAYS: tuple[Code, ...] = ("bad_request", "bad_token", "unavailable")


@router.post(
    "/v1/operator/tokens",
    status_code=201,
    response_description="The user's player, and a token that replaces their last.",
    responses=document.refusals(*_ALWAYS, "banned"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def issue_token(competition: TheCompetition, form: models.UserRequest) -> models.Account:
    """Get a fresh token for one of the backend's users. Their player is made on first sight."""
    account = accounts.token_for_user(competition, User(form.user, form.name))
    return models.Account(**account._asdict())


@router.get(
    "/v1/operator/puzzles/{game}/{day}",
    response_model=models.DayPuzzle,
    response_description="The day's puzzle.",
    responses=document.refusals("bad_token", "not_found", "unavailable"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def read_puzzle(competition: TheCompetition, board: DailyBoard) -> Response:
    """Read any day's puzzle, also a future one."""
    return _puzzle_response(competition, days.read_puzzle(competition, board))


@router.put(
    "/v1/operator/puzzles/{game}/{day}",
    response_model=models.DayPuzzle,
    response_description="The day's puzzle.",
    responses=document.refusals(*_ALWAYS, "bad_puzzle", "not_found", "puzzle_fixed"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def set_puzzle(competition: TheCompetition, board: DailyBoard, keys: models.PuzzleKeys) -> Response:
    """Set the puzzle of a day that has had no ticket and no entry."""
    decision = moderator.decide(competition, "operator", "set through the operator's route")
    return _puzzle_response(competition, days.schedule(competition, board, keys.puzzle(), decision))


@router.post(
    "/v1/operator/scores/{game}/{day}",
    status_code=201,
    responses=document.RECEIPTS | document.refusals(*_ALWAYS, "banned", "not_found", "day_closed"),
    openapi_extra=document.NEEDS_OPERATOR | document.TAKES_REPLAY,
)
async def submit_offline_score(
    request: Request,
    board: DailyBoard,
    user: Annotated[
        str, Query(min_length=1, max_length=MAX_USER_ID, description="The backend's own id.")
    ],
    name: Annotated[str | None, Query(description="The name to show.")] = None,
) -> Response:
    """Send a game that was played without a ticket. It is verified, and marked offline."""
    service = service_of(request)
    player = await run_in_threadpool(accounts.vouch_for, service.competition, User(user, name))
    data = await request.body()
    submission = scores.offline(player, data, await engine.judge(data), board)
    return receipt_response(await service.submit(submission))


def _puzzle_response(competition: Competition, daily: DailyPuzzle) -> Response:
    return answers.json_response(
        {
            "day": daily.board.day,
            "puzzle": daily.puzzle.to_dict(),
            "fixed": daily.fixed,
            "closed": days.is_over(competition, daily),
        }
    )
