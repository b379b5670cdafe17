"""The moderators' routes, which take a moderator's key or the operator's."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from plurisnake.leaderboard import answers
from plurisnake.leaderboard.competition import (
    case_queue,
    evidence,
    judging,
    moderator,
    moderator_keys,
    records,
)
from plurisnake.leaderboard.competition.moderator import Step
from plurisnake.leaderboard.competition.refusals import Code, Refusal
from plurisnake.leaderboard.routes import case_models, document, models
from plurisnake.leaderboard.routes.parameters import (
    DEFAULT_PAGE,
    Before,
    EntryId,
    Limit,
    TheCompetition,
    cursor_like,
    service_of,
    whole_number,
)
from plurisnake.leaderboard.service import bearer_token

STEPS_BYTES = 256 * 1024


def _moderator(request: Request) -> str:
    """The name that the log will have."""
    service = service_of(request)
    if service.is_operator(request.scope):
        return moderator_keys.OPERATOR
    if name := moderator_keys.holder(service.competition, bearer_token(request.scope) or ""):
        return name
    raise Refusal("bad_token", "send a moderator's key or the operator's as Authorization: Bearer")


async def _player_id(
    player: Annotated[str, Path(json_schema_extra={"pattern": "^[0-9]+$"})],
) -> int:
    return whole_number(player, "player")


router = APIRouter(tags=["Operator"], dependencies=[Depends(_moderator)])

_Moderator = Annotated[str, Depends(_moderator)]
_PlayerId = Annotated[int, Depends(_player_id)]


def _gives(model: type, description: str, *codes: Code, **extra: Any) -> dict[str, Any]:
    return {
        "response_model": model,
        "response_description": description,
        "responses": document.refusals("bad_request", "bad_token", "unavailable", *codes),
        "openapi_extra": document.NEEDS_MODERATOR | extra,
    }


@router.get("/v1/operator/cases", **_gives(case_models.Cases, "One page, the weightiest first."))
def list_cases(
    competition: TheCompetition,
    by: _Moderator,
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str | None, cursor_like(case_queue.CURSOR_PATTERN)] = None,
) -> Response:
    """List the open cases."""
    page = case_queue.page(competition, limit, cursor)
    listed = [case._asdict() for case in page.cases]
    return answers.json_response(page._asdict() | {"cases": listed, "moderator": by})


@router.get("/v1/operator/cases/{player}", **_gives(case_models.CaseFile, "The case.", "not_found"))
def read_case(competition: TheCompetition, player: _PlayerId) -> Response:
    """Read a player's open flags, the reports on them and their history."""
    return answers.json_response(judging.case_file(competition, player).to_dict())


@router.post(
    "/v1/operator/cases/{player}/judgement",
    **_gives(case_models.Judgement, "It is done, and logged.", "not_found", "case_changed"),
)
def judge_case(
    competition: TheCompetition, by: _Moderator, player: _PlayerId, form: case_models.JudgementForm
) -> Response:
    """Clear a case, hide the player's entries in a round, or ban the player."""
    decision = moderator.decide(competition, by, form.reason)
    undo, case = judging.judge(
        competition, player, form.outcome, decision, rounds=form.rounds, version=form.version
    )
    return answers.json_response({"undo": _steps(undo), "case": case and case._asdict()})


@router.post(
    "/v1/operator/actions",
    **_gives(
        case_models.Undo, "It is done, and logged.", "not_found", **document.body_limit(STEPS_BYTES)
    ),
)
def take_steps(
    competition: TheCompetition, by: _Moderator, form: case_models.StepsForm
) -> Response:
    """Act on single flags, entries, players and reports: on all of them, or on none."""
    with moderator.moderating(competition, by, form.reason) as acting:
        undo = acting.take(Step(step.verb, step.id) for step in form.steps)
    return answers.json_response({"undo": _steps(undo)})


@router.get("/v1/operator/actions", **_gives(case_models.Log, "One page, the newest first."))
def read_log(
    competition: TheCompetition,
    before: Before,
    limit: Limit = DEFAULT_PAGE,
    by: Annotated[str | None, Query(alias="moderator", description="Only theirs.")] = None,
) -> Response:
    """List what moderators have done, and why."""
    found = records.latest_actions(competition, limit + 1, by=by, before=before)
    following = str(found[limit - 1].id) if len(found) > limit else None
    actions = list(map(records.describe_action, found[:limit]))
    return answers.json_response({"actions": actions, "next_cursor": following})


@router.get(
    "/v1/operator/entries/{id}", **_gives(case_models.Evidence, "The evidence.", "not_found")
)
def read_evidence(competition: TheCompetition, id: EntryId) -> Response:
    """Read any entry with its replay, the solver's, and the nearest earlier one."""
    return answers.json_response(evidence.gather(competition, id).with_replays())


@router.get("/v1/operator/players", **_gives(models.Player, "The player.", "not_found"))
def find_player(competition: TheCompetition, name: Annotated[str, Query(min_length=1)]) -> Response:
    """Find a player by name."""
    with competition.database.read() as tx:
        player = records.find(tx, name=name)
    return answers.json_response({"id": player.id, "name": player.name})


def _steps(steps: list[Step]) -> list[dict[str, Any]]:
    return [step._asdict() for step in steps]
