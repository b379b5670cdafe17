"""The viewer as one HTML file that works offline."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from plurisnake._native import Puzzle, Replay, Verdict
from plurisnake.render.bundle import one_file_page
from plurisnake.render.story import judge
from plurisnake.render.viewer_data import viewer_data

if TYPE_CHECKING:
    from plurisnake.solver import Review

_SHARED_SHEETS = ("theme.css", "board.css")
_VIEWER_SHEETS = ("page", "theatre", "controls", "moves", "narrow")


def viewer_html(
    first: Replay | Verdict | bytes,
    second: Replay | Verdict | bytes | None = None,
    *,
    expect: Puzzle | None = None,
    labels: Sequence[str] = (),
    title: str | None = None,
    par: Replay | None = None,
    review: Review | None = None,
    back: tuple[str, str] | None = None,
) -> str:
    """A page that shows one replay, or two side by side. What is no replay gets its verdict.

    `labels` head the boards. `par` is the solver's game on the puzzle of `first`, and `review` its
    review of `first`. `back` is the text and the address of a link for the page's header.
    """
    verdicts = [
        given if isinstance(given, Verdict) else judge(given, expect)
        for given in (first, second)
        if given is not None
    ]
    data = viewer_data(verdicts, labels, par=par, review=review)
    if title:
        data["title"] = title
    if back:
        data["back"] = {"text": back[0], "href": back[1]}
    return viewer_page(data)


def viewer_page(data: Mapping[str, Any], *, served: bool = False) -> str:
    """The page for `viewer_data`. A `served` one asks its server to open files and to review."""
    sheets = [*_SHARED_SHEETS, *(f"viewer/{name}.css" for name in _VIEWER_SHEETS)]
    contents = {**data, "served": served}
    return one_file_page("viewer/viewer.js", sheets, contents, title=data["title"], served=served)


def play_page() -> str:
    """The page of `plurisnake play`, which gets its game from the server."""
    sheets = [*_SHARED_SHEETS, "play.css"]
    return one_file_page("play/local-page.js", sheets, {}, title="plurisnake", served=True)
