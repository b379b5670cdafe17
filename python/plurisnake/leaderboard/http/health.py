"""For load balancers and Prometheus."""

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from plurisnake import api
from plurisnake.leaderboard.http.operator import is_operator
from plurisnake.leaderboard.http.proxies import is_private_and_direct
from plurisnake.leaderboard.http.router import Router
from plurisnake.leaderboard.refusals import Refusal

router = Router("Health", errors=())


@router.get("/healthz", "unavailable")
def read_health(request: Request) -> api.Health:
    """Say whether this process can serve."""
    if competition := request.app.state.competition:
        competition.database.check()
    return api.Health("ok")


@router.get(
    "/metrics",
    "bad_token",
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
def read_metrics(request: Request) -> Response:
    """Requests, submissions and backlogs, in Prometheus's text format.

    From a public address, or through a proxy, it needs the operator's key.
    """
    if not (is_private_and_direct(request.scope) or is_operator(request)):
        raise Refusal("bad_token", "read the metrics directly, or send the operator's key")
    return Response(request.app.state.metrics.render(), media_type=CONTENT_TYPE_LATEST)
