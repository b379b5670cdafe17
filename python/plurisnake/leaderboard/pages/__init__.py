"""The pages for people: what there is to play, the rankings, the players and the API reference."""

from fastapi import APIRouter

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

__all__ = ["error_page", "routers"]


def routers(*, with_competition: bool) -> list[APIRouter]:
    site = (lobby, games, rankings, players, console, manifest, solving) if with_competition else ()
    return [pages.router for pages in (reference, *site, static_files)]
