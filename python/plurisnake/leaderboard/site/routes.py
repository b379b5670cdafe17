"""The operator's routes for the site's settings."""

from plurisnake import api
from plurisnake.api.records import given
from plurisnake.leaderboard.http.operator import OperatorDecision, operator_router
from plurisnake.leaderboard.http.parameters import TheCompetition
from plurisnake.leaderboard.site import settings

operator = operator_router()
ROUTERS = (operator,)


@operator.get("/v1/operator/site")
def read_site(competition: TheCompetition) -> api.Site:
    """Read the site's title, logo, colour, login page and daily games."""
    return settings.read(competition)


@operator.patch("/v1/operator/site")
def set_site(
    competition: TheCompetition, decision: OperatorDecision, body: api.SiteChange
) -> api.Site:
    """Change the site's settings. A key that is left out keeps its value, and null resets it."""
    return settings.change(competition, given(body), decision)
