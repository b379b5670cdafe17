"""Reading the events."""

from typing import Annotated

from fastapi import Query

from plurisnake import api
from plurisnake.api.records import LARGEST_INTEGER
from plurisnake.leaderboard.events import log
from plurisnake.leaderboard.http.operator import operator_router
from plurisnake.leaderboard.http.parameters import TheCompetition

operator = operator_router()
ROUTERS = (operator,)

_After = Annotated[int, Query(ge=0, le=LARGEST_INTEGER, description="The last id that was read.")]
_Limit = Annotated[int, Query(ge=1, le=api.MAX_EVENTS)]


@operator.get("/v1/operator/events")
def list_events(competition: TheCompetition, after: _After = 0, limit: _Limit = 100) -> api.Events:
    """Read what has changed in the last 30 days, in the order in which it was committed."""
    return log.page(competition, after, limit)
