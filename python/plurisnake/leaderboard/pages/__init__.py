"""The pages for people: today's puzzles, the boards, the replays and the API reference."""

from fastapi import FastAPI

from plurisnake.leaderboard.pages import reference, site, static_files
from plurisnake.leaderboard.pages.rendering import error_page

__all__ = ["add_to", "error_page"]


def add_to(app: FastAPI, *, with_competition: bool) -> None:
    app.include_router(reference.router)
    if with_competition:
        app.include_router(site.router)
    app.include_router(static_files.router)
