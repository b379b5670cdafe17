"""Finding a player, their activity, and each day's counts."""

from typing import Annotated

from fastapi import Path, Query

from plurisnake import api
from plurisnake.api.records import copy_as
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.db.values import UNSTORABLE
from plurisnake.leaderboard.http.operator import operator_router
from plurisnake.leaderboard.http.parameters import (
    DEFAULT_PAGE,
    Limit,
    TheCompetition,
    cursor_like,
    parse_id,
)
from plurisnake.leaderboard.moderation.routes import moderator_router
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.support import activity, stats

moderator, operator = moderator_router(), operator_router()
ROUTERS = moderator, operator


@moderator.get("/v1/operator/players", "not_found")
def find_player(
    competition: TheCompetition,
    name: Annotated[str | None, Query(min_length=1)] = None,
    user: Annotated[api.UserId | None, Query(description="The backend's own id.")] = None,
) -> api.Player:
    """Find a player by their name, or by the backend's user id."""
    if (name is None) == (user is None):
        raise Refusal("bad_request", "give a name or a user, but not both")
    if UNSTORABLE.search(user or ""):
        raise Refusal("bad_request", "a user id has no NUL")
    with competition.database.read() as tx:
        return copy_as(api.Player, players.find(tx, name=name, user=user))


@moderator.get("/v1/operator/players/{id}/activity", "not_found")
def read_activity(
    competition: TheCompetition,
    id: Annotated[str, Path(json_schema_extra={"pattern": "^[0-9]+$"})],
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str | None, cursor_like(activity.CURSOR_PATTERN)] = None,
) -> api.Activities:
    """List a player's tickets, scores and refused games. Their latest 20 refusals are kept."""
    return activity.page(competition, parse_id(id, "player"), limit, cursor)


@operator.get("/v1/operator/stats")
def read_stats(
    competition: TheCompetition,
    days: Annotated[int, Query(ge=1, le=api.MAX_STATS_DAYS)] = api.DEFAULT_STATS_DAYS,
) -> api.Stats:
    """Count the players, tickets, scores and refusals of each of the latest days."""
    return stats.latest(competition, days)
