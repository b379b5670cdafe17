"""For load balancers and Prometheus."""

from fastapi import Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from plurisnake import api
from plurisnake.leaderboard.http.router import Router

router = Router("Health", errors=())


@router.get("/healthz", "unavailable")
def read_health(request: Request) -> api.Health:
    """Say whether this process can serve."""
    if competition := request.app.state.competition:
        competition.database.check()
    return api.Health("ok")


@router.get(
    "/metrics", responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}
)
def read_metrics(request: Request) -> Response:
    """Requests, submissions and the screening backlog, in Prometheus's text format."""
    return Response(request.app.state.metrics.render(), media_type=CONTENT_TYPE_LATEST)
