"""Series: what an operator may do to them, and what anyone may know of them."""

import math
from collections.abc import Sequence
from datetime import date
from typing import Any

from plurisnake.leaderboard.competition import counting, days, rounds, scheduling
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, moderation, series
from plurisnake.store import rounds as stored_rounds
from plurisnake.store.moderation import Decision
from plurisnake.store.series import Season, Series

MAX_ROUNDS = 2000


def existing(tx: Transaction, id: str) -> Series | None:
    found = series.with_id(tx, id) if rounds.ID.fullmatch(id) else None
    return None if found is None or found.removed else found


def find(tx: Transaction, id: str) -> Series:
    if (found := existing(tx, id)) is None:
        raise Refusal("not_found", "there is no series with this id")
    return found


def read(competition: Competition, id: str) -> dict[str, Any]:
    with competition.database.read() as tx:
        return _describe(tx, find(tx, id))


def listed(
    competition: Competition, limit: int, cursor: str | None = None
) -> tuple[list[dict[str, Any]], str | None]:
    """A page of series in the order of their ids, and the next page's cursor."""
    with competition.database.read() as tx:
        found = series.listed(tx, after=cursor or "", limit=limit + 1)
        page = [_describe(tx, each) for each in found[:limit]]
    return page, found[limit - 1].id if len(found) > limit else None


def members_of(
    round_ids: Sequence[str] | None, game: str | None, first: date | None, last: date | None
) -> Season | list[str]:
    """What a series sums: these rounds, or a game's days."""
    if round_ids and not (game or first or last):
        if len(round_ids) > MAX_ROUNDS:
            raise Refusal("bad_request", f"a series has at most {MAX_ROUNDS:,} rounds")
        return list(dict.fromkeys(round_ids))
    if round_ids is not None or game is None:
        raise Refusal("bad_request", "a series has either rounds, or a game with from and to")
    season = Season(days.check_game(game), first or date.min, last or date.max)
    if season.last_day < season.first_day:
        raise Refusal("bad_request", "a season cannot end before it begins")
    return season


def define(
    competition: Competition,
    id: str,
    title: str | None,
    members: Season | list[str],
    decision: Decision,
    *,
    patience: float = math.inf,
) -> dict[str, Any]:
    """Makes or replaces a series, and counts it for `patience` seconds. Servers do the rest."""
    scheduling.check_own_id(id)
    title = id if title is None else scheduling.clean_title(title)
    with competition.database.write() as tx:
        if stored_rounds.with_id(tx, id):
            raise Refusal("id_taken", f"{id} is a round")
        if not isinstance(members, Season):
            _check_rounds(tx, members)
        old = series.with_id(tx, id)
        if old and (old.season or series.rounds_of(tx, id)) == members:
            series.retitle(tx, id, title)
        else:
            series.put(tx, id, title, members)
        moderation.log(tx, decision, "define", f"series {id}", None)
    counting.count_series(competition, id, patience)
    return read(competition, id)


def remove(
    competition: Competition, id: str, decision: Decision, *, patience: float = math.inf
) -> None:
    """Its rounds and their entries stay."""
    with competition.database.write() as tx:
        scheduling.check_own_id(find(tx, id).id)
        series.remove(tx, id)
        moderation.log(tx, decision, "remove", f"series {id}", None)
    counting.count_series(competition, id, patience)


def _check_rounds(tx: Transaction, ids: Sequence[str]) -> None:
    known = stored_rounds.with_ids(tx, [id for id in ids if rounds.ID.fullmatch(id)])
    for id in ids:
        if id not in known and not days.of_round(id):
            raise Refusal("bad_request", f"there is no round {id[:80]!r}")


def _describe(tx: Transaction, found: Series) -> dict[str, Any]:
    game, first, last = found.season or (None, date.min, date.max)
    return {
        "id": found.id,
        "title": found.title,
        "rounds": None if found.season else series.rounds_of(tx, found.id),
        "game": game,
        "from": None if first == date.min else str(first),
        "to": None if last == date.max else str(last),
        "counting": found.counted_to is not None,
    }
