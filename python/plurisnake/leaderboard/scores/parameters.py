"""The query that picks a part of a ranking, for its route and its page."""

import re
from typing import Annotated, NamedTuple

from fastapi import Depends, Query

from plurisnake import values
from plurisnake.api.records import LARGEST_INTEGER
from plurisnake.leaderboard.http.parameters import cursor_like
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.scores.rankings import CURSOR_PATTERN

MAX_FRIENDS = 500
_ID_LIST = re.compile(f"[0-9]{{1,15}}(,[0-9]{{1,15}}){{0,{MAX_FRIENDS - 1}}}")
_NO_ID_LIST = f"players: list 1 to {MAX_FRIENDS} players' ids with commas, as in 1,2,3"
_FRIENDS = Query(
    json_schema_extra={"pattern": f"^{_ID_LIST.pattern}$"},
    description=f"Up to {MAX_FRIENDS} players' ids, such as 1,2,3, to rank among themselves.",
)
_AROUND = Query(ge=0, le=LARGEST_INTEGER, description="A player's id, to centre the page on.")


class _Part(NamedTuple):
    cursor: str | None
    around: int | None
    friends: set[int] | None


async def _part(
    cursor: Annotated[str | None, cursor_like(CURSOR_PATTERN)] = None,
    around: Annotated[int | None, _AROUND] = None,
    players: Annotated[str | None, _FRIENDS] = None,
) -> _Part:
    if players is not None and not _ID_LIST.fullmatch(players):
        raise Refusal("bad_request", _NO_ID_LIST)
    return _Part(cursor, around, None if players is None else set(map(int, players.split(","))))


async def _typed_part(
    cursor: Annotated[str | None, cursor_like(CURSOR_PATTERN)] = None,
    around: str = "",
    players: str = "",
) -> _Part:
    """A page's address is typed, or comes out of a sentence with its full stop."""
    try:
        centre, friends = values.parse_ids(around), values.parse_ids(players)
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None
    if len(friends) > MAX_FRIENDS:
        raise Refusal("bad_request", _NO_ID_LIST)
    if len(centre) > 1:
        raise Refusal("bad_request", "around: give the id of one player")
    return _Part(cursor, centre[0] if centre else None, set(friends) or None)


RankingPart = Annotated[_Part, Depends(_part)]
TypedRankingPart = Annotated[_Part, Depends(_typed_part)]
