"""The viewer as one HTML file that works offline. It carries the engine, and verifies itself."""

import base64
import html
from collections.abc import Sequence
from itertools import zip_longest

from plurisnake._native import Puzzle, Replay
from plurisnake.render import card, words
from plurisnake.render.bundle import one_file_page
from plurisnake.render.story import Story, verdict_for
from plurisnake.render.svg import to_svg

_PREVIEW_WIDTH = 480


def viewer_html(
    *replays: Replay | bytes,
    expect: Puzzle | None = None,
    labels: Sequence[str] = (),
    title: str | None = None,
    par: Replay | None = None,
    back: tuple[str, str] | None = None,
    solver: bool = False,
) -> str:
    """A page that shows one replay, two side by side, or a place to drop them.

    Bytes that are no replay get their verdict. `labels` head the boards, `par` is the solver's game
    on the first one's puzzle, and `back` is the text and the address of a link for the header.
    The reader can try other moves, and with `solver`, ask for the best ones.
    """
    named = zip_longest(replays, labels[: len(replays)])
    data = {
        "replays": [{"bytes": in_base64(replay), "label": label} for replay, label in named],
        "expect": expect and expect.to_dict(),
        "title": title,
        "par": par and in_base64(par),
        "back": back and {"text": back[0], "href": back[1]},
    }
    preview = "".join(_preview(replay, expect) for replay in replays)
    return one_file_page(
        "app.js", data, title=title or "plurisnake", solver=solver, preview=preview
    )


def _preview(replay: Replay | bytes, expect: Puzzle | None) -> str:
    """The verdict and the last position, as static HTML."""
    verdict = verdict_for(replay, expect)
    picture = ""
    if verdict.replay is not None:
        story = Story(verdict)
        picture = to_svg(card.story_scene(story, story.last), _PREVIEW_WIDTH)
    return f"<p>{html.escape(words.verdict_line(verdict))}</p>{picture}"


def in_base64(replay: Replay | bytes) -> str:
    """A replay for a page, in the first form that can hold it."""
    if not isinstance(replay, Replay):
        return base64.b64encode(replay).decode()
    try:
        return in_base64(replay.to_bytes())
    except ValueError:
        return in_base64(replay.to_json().encode())
