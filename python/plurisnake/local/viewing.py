"""The served viewer: the exported page, which can also open dropped files and ask for a review."""

import base64
import io
from collections.abc import Sequence
from http import HTTPStatus
from itertools import islice

from plurisnake._native import Verdict
from plurisnake.local.server import Json, Refused, Site, bad_request, field
from plurisnake.render.html import viewer_page
from plurisnake.render.viewer_data import review_data, viewer_data
from plurisnake.replay.files import verify_file

MOST_REPLAYS = 2


def viewer_site(data: Json) -> Site:
    """The viewer at `/`, showing this `viewer_data`."""
    page = viewer_page(data, served=True)
    return Site({"/": lambda: page}, VIEWER_ACTIONS)


def labels_for(verdicts: Sequence[Verdict], names: Sequence[str]) -> list[str]:
    """The players' names where they tell the replays apart, and else the files' names."""
    players = [verdict.replay.player for verdict in verdicts if verdict.replay]
    named = [player for player in players if player]
    return named if len(set(named)) == len(verdicts) else list(names)


def _open(body: Json) -> Json:
    names, verdicts = _dropped(body)
    return viewer_data(verdicts, labels_for(verdicts, names))


def _review(body: Json) -> Json:
    from plurisnake.solver import review

    _, (verdict, *_) = _dropped(body)
    if verdict.replay is None:
        raise Refused(HTTPStatus.UNPROCESSABLE_ENTITY, verdict.code, verdict.message)
    # The page shows a rejected replay only as far as its fault.
    shown = verdict.replay.replace(
        moves=verdict.replay.moves[: verdict.move], times=None, checks=None
    )
    return review_data(shown, review(shown))


def _dropped(body: Json) -> tuple[list[str], list[Verdict]]:
    files = field(body, "files", list)
    if not 1 <= len(files) <= MOST_REPLAYS:
        raise bad_request("choose one replay, or two to compare")
    names = [field(file, "name", str) for file in files]
    return names, [_verdict_on(file["name"], field(file, "base64", str)) for file in files]


def _verdict_on(name: str, content: str) -> Verdict:
    try:
        file = io.BytesIO(base64.b64decode(content, validate=True))
    except ValueError:
        raise bad_request(f"the content of {name} is not Base64") from None
    verdicts = list(islice(verify_file(file), 2))
    if not verdicts:
        raise bad_request(f"the file {name} holds no replay")
    if len(verdicts) > 1 and all(verdict.replay for verdict in verdicts):
        advice = "pick one with plurisnake view FILE --index N"
        raise bad_request(f"the file {name} holds more than one replay; {advice}")
    # As for any command, whatever in the file is no replay speaks for the whole of it.
    return next((verdict for verdict in verdicts if verdict.replay is None), verdicts[0])


VIEWER_ACTIONS = {"/open": _open, "/review": _review}
