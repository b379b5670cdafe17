"""For load balancers and Prometheus."""

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from plurisnake.leaderboard.routes import document, models

router = APIRouter(tags=["Health"])


@router.get("/healthz", response_description="Ready.", responses=document.refusals("unavailable"))
def read_health(request: Request) -> models.Health:
    """Say whether this process can serve."""
    if service := request.app.state.service:
        service.competition.database.check()
    return models.Health(status="ok")


@router.get(
    "/metrics", response_class=PlainTextResponse, response_description="Prometheus's text format."
)
def read_metrics(request: Request) -> PlainTextResponse:
    """Requests, submissions and the screening backlog."""
    return PlainTextResponse(request.app.state.metrics.render(), media_type=CONTENT_TYPE_LATEST)
