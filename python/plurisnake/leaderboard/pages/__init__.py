"""The pages for people: what there is to play, the rankings, the players and the API reference."""

from fastapi import FastAPI

from plurisnake.leaderboard.pages import (
    console,
    games,
    lobby,
    manifest,
    players,
    rankings,
    reference,
    solving,
    static_files,
)
from plurisnake.leaderboard.pages.rendering import error_page

__all__ = ["add_to", "error_page"]


def add_to(app: FastAPI, *, with_competition: bool) -> None:
    app.include_router(reference.router)
    if with_competition:
        for pages in (lobby, games, rankings, players, console, manifest, solving):
            app.include_router(pages.router)
    app.include_router(static_files.router)
