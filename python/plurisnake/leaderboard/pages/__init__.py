"""The pages for people: today's puzzles, the boards, the replays and the API reference."""

from pathlib import Path

from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from plurisnake.leaderboard.pages import reference, site
from plurisnake.leaderboard.pages.rendering import error_page

__all__ = ["add_to", "error_page"]

_HERE = Path(__file__).parent


def add_to(app: FastAPI, *, with_competition: bool) -> None:
    app.include_router(reference.router)
    if with_competition:
        app.include_router(site.router)
    app.mount("/assets/web", StaticFiles(directory=_HERE.parents[1] / "web"))
    app.mount("/assets/site", StaticFiles(directory=_HERE / "assets"))
