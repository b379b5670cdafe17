"""The query that picks a part of a ranking, for its route and its page."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Query

from plurisnake.api.records import LARGEST_INTEGER
from plurisnake.leaderboard.http.parameters import cursor_like
from plurisnake.leaderboard.scores.rankings import CURSOR_PATTERN

MAX_FRIENDS = 500
_FRIENDS = Query(
    pattern=f"^[0-9]{{1,15}}(,[0-9]{{1,15}}){{0,{MAX_FRIENDS - 1}}}$",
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
    return _Part(cursor, around, None if players is None else set(map(int, players.split(","))))


RankingPart = Annotated[_Part, Depends(_part)]
