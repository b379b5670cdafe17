"""Checks and stores the site's settings. Nothing caches them, so all workers agree."""

import json
import re
from collections.abc import Mapping
from typing import Any

from plurisnake import api
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import daily
from plurisnake.leaderboard.site import colours
from plurisnake.replay.escaping import escape

DEFAULT = api.Site("plurisnake", None, None, None, list(api.GAMES))
# A logo's origin goes into the Content Security Policy, so it may hold nothing but a host and port.
_URL = re.compile(
    r"(?:(?P<origin>https?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::(?P<port>[0-9]{1,5}))?)(?=[/?#]|$)"
    r"|(?=/(?!/)))"
    r'[^\s\\<>"]*',
    re.IGNORECASE | re.ASCII,
)


def read(competition: Competition) -> api.Site:
    with competition.database.read() as tx:
        return _read(tx)


def change(competition: Competition, changes: Mapping[str, Any], decision: Decision) -> api.Site:
    """A key that is left out keeps its value, and None resets it."""
    checked = {
        key: getattr(DEFAULT, key) if value is None else _check(key, value)
        for key, value in changes.items()
    }
    with competition.database.write() as tx:
        old = _read(tx)
        new = api.Site(**vars(old) | checked)
        if new != old:
            looks = {key: value for key, value in vars(new).items() if key != "games"}
            settings.put(tx, "site", json.dumps(looks))
            daily.save_games(tx, new.games)
            action_log.add(tx, decision, "define", "the site")
    return new


def origin_of(url: str) -> str | None:
    """None for a path on this host."""
    return found["origin"] if (found := _URL.fullmatch(url)) else None


def _is_url(text: str) -> bool:
    return (found := _URL.fullmatch(text)) is not None and int(found["port"] or 0) < 2**16


def _read(tx: Transaction) -> api.Site:
    looks = json.loads(settings.get(tx, "site") or "{}")
    return api.Site(**vars(DEFAULT) | looks | {"games": daily.games(tx)})


def _check(key: str, value: Any) -> Any:
    if key == "games":
        return [game for game in api.GAMES if game in value]
    text = value.strip()
    is_plain = escape(text) == text
    if key == "title":
        is_valid = is_plain and 1 <= len(text) <= api.MAX_SITE_TITLE
        wanted = f"1 to {api.MAX_SITE_TITLE} characters on one line"
    elif key == "accent":
        is_valid = colours.parse(text) is not None
        wanted = "an opaque colour, such as #0a7d55, rgb(10, 125, 85) or teal"
    else:
        is_valid = is_plain and len(text) <= api.MAX_URL and _is_url(text)
        wanted = (
            "a URL that begins with https:// or http:// and a host of a-z, 0-9, - and dots, "
            "or a path that begins with one /, "
            f"with no spaces and at most {api.MAX_URL:,} characters"
        )
    if not is_valid:
        raise Refusal("bad_request", f"{key} must be {wanted}")
    return text
