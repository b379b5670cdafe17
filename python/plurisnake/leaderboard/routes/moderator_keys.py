"""The operator's routes that issue and revoke moderators' keys."""

from bisect import bisect_right
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, Field

from plurisnake.leaderboard.competition import moderator_keys, names
from plurisnake.leaderboard.competition.context import spell_time
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import (
    DEFAULT_PAGE,
    Limit,
    TheCompetition,
    operators_decision,
    require_operator,
)

router = APIRouter(tags=["Operator"], dependencies=[Depends(require_operator)])


class ModeratorForm(BaseModel):
    name: str = Field(description="What the log will call them.", examples=["mo"])


class ModeratorKey(BaseModel):
    name: str
    key: str = Field(description="Shown once.")


class Moderator(BaseModel):
    name: str
    issued_at: models.Time


class Moderators(BaseModel):
    moderators: list[Moderator]
    next_cursor: str | None


@router.post(
    "/v1/operator/moderators",
    status_code=201,
    response_description="The moderator, and their new key.",
    responses=document.refusals("bad_request", "bad_name", "bad_token", "unavailable"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def issue_moderator_key(competition: TheCompetition, form: ModeratorForm) -> ModeratorKey:
    """Give a moderator a key of their own, in place of any that they had."""
    name, key = moderator_keys.issue(competition, form.name, operators_decision(competition))
    return ModeratorKey(name=name, key=key)


@router.get(
    "/v1/operator/moderators",
    response_description="One page, by name.",
    responses=document.refusals("bad_request", "bad_token", "unavailable"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def list_moderators(
    competition: TheCompetition,
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str, Query(description="A page's next_cursor.")] = "",
) -> Moderators:
    """List the moderators who have a key."""
    holders = moderator_keys.listed(competition)
    rest = holders[bisect_right(holders, names.key(cursor), key=lambda one: names.key(one.name)) :]
    return Moderators(
        moderators=[Moderator(name=name, issued_at=spell_time(at)) for name, at in rest[:limit]],
        next_cursor=rest[limit - 1].name if len(rest) > limit else None,
    )


@router.delete(
    "/v1/operator/moderators/{name:path}",
    status_code=204,
    response_description="The key opens nothing now.",
    responses=document.refusals("bad_name", "bad_token", "not_found", "unavailable"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def revoke_moderator_key(competition: TheCompetition, name: str) -> None:
    """Revoke a moderator's key. The log keeps what they did."""
    moderator_keys.revoke(competition, name, operators_decision(competition))
