"""Telling the moderators about another player."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from plurisnake.leaderboard import answers
from plurisnake.leaderboard.competition import reporting
from plurisnake.leaderboard.routes import models
from plurisnake.leaderboard.routes.parameters import Sender, TheCompetition, as_player

router = APIRouter(tags=["Players"])

_DOCUMENT = as_player("bad_request", "not_found", "quota_exceeded")


class ReportForm(BaseModel):
    """It names an entry or a player."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"entry": 12, "reason": "the same moves as mine"}]}
    )

    entry: models.Natural | None = None
    player: models.Natural | None = None
    reason: str = Field(min_length=1, max_length=reporting.MAX_REASON)


class Reported(BaseModel):
    id: int


@router.post(
    "/v1/reports",
    status_code=201,
    response_model=Reported,
    response_description="The moderators have it.",
    responses=_DOCUMENT["responses"]
    | {200: {"model": Reported, "description": "It replaces their open report of the same."}},
    openapi_extra=_DOCUMENT["openapi_extra"],
)
def report(competition: TheCompetition, sender: Sender, form: ReportForm) -> Response:
    """Report an entry or a player to the moderators. That player is not told."""
    id, created = reporting.report(competition, sender, **form.model_dump())
    return answers.json_response({"id": id}, 201 if created else 200)
