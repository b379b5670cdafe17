"""Finds and lists rounds, whether they are stored or are daily rounds that have no row yet."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from plurisnake import api
from plurisnake.leaderboard.context import Competition, paginate
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import daily, series, stored
from plurisnake.leaderboard.rounds.stored import Round, Selection

CURSOR_PATTERN = rf"^-?[0-9]{{1,12}}\.[0-9]{{6}}_{api.ID_PATTERN[1:]}"


def with_ids(competition: Competition, tx: Transaction, ids: Collection[str]) -> dict[str, Round]:
    """The rounds that exist. Every day of a daily game does, stored or not."""
    ids = {id for id in ids if re.fullmatch(api.ID_PATTERN, id)}
    found = stored.with_ids(tx, ids)
    drafts = (daily.draft(tx, id) for id in ids - found.keys())
    found |= {draft.id: draft for draft in drafts if draft}
    unplayed_days = [each for each in found.values() if each.day and not each.fixed]
    offered = daily.games(tx) if unplayed_days else []
    withdrawn = {each.id for each in unplayed_days if each.game not in offered}
    return {id: each for id, each in found.items() if id not in withdrawn}


def find(competition: Competition, tx: Transaction, id: str) -> Round:
    if (round := with_ids(competition, tx, [id]).get(id)) is None:
        daily.check_offered(id, daily.games(tx))
    return required(round)


def required(round: Round | None) -> Round:
    if round is None:
        raise Refusal("not_found", "there is no round with this id")
    return round


def save(tx: Transaction, round: Round) -> Round:
    if stored.put(tx, round):
        series.add_to_seasons(tx, round)
    return round


def lock_terms(tx: Transaction, round: Round) -> Round:
    """Fixes the puzzle and the terms for good, before the first ticket or entry."""
    return round if round.fixed else save(tx, replace(round, fixed=True))


def read(competition: Competition, id: str) -> Round:
    """The round. If it is `closed`, its puzzle and its replays may be shown."""
    with competition.database.read() as tx:
        found = find(competition, tx, id)
    return close_if_due(competition, [found])[0]


def listed(
    competition: Competition, selection: Selection, limit: int, cursor: str | None = None
) -> tuple[list[Round], str | None]:
    """A page of rounds, the last to open first, and the next page's cursor."""
    now = competition.clock()
    time, _, id = (cursor or "").partition("_")
    before = (float(time), id) if cursor else None
    with competition.database.read() as tx:
        offered = daily.games(tx)
        rows = stored.latest(tx, selection, offered, now, before, limit + 1)
        found = {each.id: each for each in rows}
        for each in with_ids(competition, tx, daily.todays_ids(competition, offered)).values():
            if _is_selected(tx, each, selection, now) and (not before or _order(each) < before):
                found[each.id] = each
    in_order = sorted(found.values(), key=_order, reverse=True)
    return paginate(in_order, limit, lambda last: f"{last.opens_at:.6f}_{last.id}")


def close_if_due(competition: Competition, found: Sequence[Round]) -> list[Round]:
    """Stores each closing that has come, before anything acts on it.

    So once any process has shown a round's replays, none accepts a score, however slow its clock.
    """
    now = competition.clock()
    due = [each.id for each in found if each.is_over(now) and not each.closed]
    if not due:
        return list(found)
    with competition.database.read() as tx:
        with_rows = stored.with_ids(tx, due)
    # A day that nobody played is closed without a row, or a stranger could store every date.
    closed = {id for id in due if id not in with_rows and daily.day_of_round(id)}
    if with_rows:
        with competition.database.write() as tx:
            again = with_ids(competition, tx, with_rows).values()
            # One that was changed meanwhile is not what was read, and waits for the next reader.
            same = {it.id for it in again if replace(it, closed=False, final=False) in found}
            stored.close(tx, same)
        closed |= same
    return [replace(each, closed=True) if each.id in closed else each for each in found]


def _is_selected(tx: Transaction, round: Round, selection: Selection, now: float) -> bool:
    """The same as the query in `stored.latest`, for a daily round that may have no row."""
    return (
        selection.game in (None, round.game)
        and selection.state in (None, round.state(now))
        and (not selection.series or selection.series in series.of_round(tx, round))
    )


def _order(round: Round) -> tuple[float, str]:
    return round.opens_at, round.id
