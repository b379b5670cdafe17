"""Finding a round, where it stands in time, and what anyone may know of it."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from plurisnake.leaderboard.competition import days
from plurisnake.leaderboard.competition.context import (
    GAMES,
    Competition,
    day_of,
    spell_exact_time,
)
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, rounds, series
from plurisnake.store.rounds import Round, Selection, State

ID = re.compile("[a-z0-9-]{1,64}")
CURSOR_PATTERN = rf"^-?[0-9]{{1,12}}\.[0-9]{{6}}_{ID.pattern}$"


def with_ids(competition: Competition, tx: Transaction, ids: Collection[str]) -> dict[str, Round]:
    """The rounds that exist. Every day does, stored or not."""
    ids = {id for id in ids if ID.fullmatch(id)}
    found = {id: _with_grace(competition, each) for id, each in rounds.with_ids(tx, ids).items()}
    drafts = (days.draft(competition, tx, id) for id in ids - found.keys())
    return found | {draft.id: draft for draft in drafts if draft}


def find(competition: Competition, tx: Transaction, id: str) -> Round:
    return required(with_ids(competition, tx, [id]).get(id))


def required(round: Round | None) -> Round:
    if round is None:
        raise Refusal("not_found", "there is no round with this id")
    return round


def save(tx: Transaction, round: Round) -> Round:
    if not rounds.replace(tx, round):
        rounds.add(tx, round)
        if round.day:
            series.add_to_seasons(tx, round)
    return round


def fix(tx: Transaction, round: Round) -> Round:
    """Settles the puzzle and the terms for good, before the first ticket or entry."""
    return round if round.fixed else save(tx, round._replace(fixed=True))


def is_over(round: Round, now: float) -> bool:
    """Whether it has closed, in the database or by this process's clock."""
    return round.closed or (round.closes_at is not None and now >= round.closes_at)


def state_of(round: Round, now: float) -> State:
    if is_over(round, now):
        return "closed"
    if now < round.opens_at:
        return "upcoming"
    return "finishing" if round.day and round.day < day_of(now) else "open"


def read(competition: Competition, id: str) -> Round:
    """The round. If it is `closed`, its puzzle and its replays may be shown."""
    with competition.database.read() as tx:
        found = find(competition, tx, id)
    return with_closings(competition, [found])[0]


def listed(
    competition: Competition, selection: Selection, limit: int, cursor: str | None = None
) -> tuple[list[Round], str | None]:
    """A page of rounds, the last to open first, and the next page's cursor."""
    now, today = competition.clock(), competition.today()
    time, _, id = (cursor or "").partition("_")
    before = (float(time), id) if cursor else None
    with competition.database.read() as tx:
        stored = rounds.latest(tx, selection, now=now, today=today, before=before, limit=limit + 1)
        found = {each.id: _with_grace(competition, each) for each in stored}
        todays = with_ids(competition, tx, [days.GameDay(game, today).id for game in GAMES])
        found |= {
            each.id: each
            for each in todays.values()
            if _is_selected(tx, each, selection, now) and (not before or _order(each) < before)
        }
    page = sorted(found.values(), key=_order, reverse=True)
    following = "{:.6f}_{}".format(*_order(page[limit - 1])) if len(page) > limit else None
    return page[:limit], following


def describe(round: Round, now: float, *, for_operator: bool = False) -> dict[str, Any]:
    public = {
        "id": round.id,
        "title": round.title,
        "game": round.puzzle.game,
        "day": round.day and str(round.day),
        "state": state_of(round, now),
        "opens_at": spell_exact_time(round.opens_at),
        "closes_at": None if round.closes_at is None else spell_exact_time(round.closes_at),
        "attempts": round.attempts,
        "time_limit": round.time_limit,
        "puzzle": round.puzzle.to_dict() if round.closed or for_operator else None,
    }
    return public | {"hold_top": round.hold_top, "fixed": round.fixed} if for_operator else public


def _with_grace(competition: Competition, round: Round) -> Round:
    """A day takes its grace period from whichever process fixes it."""
    if round.day is None or round.fixed:
        return round
    return round._replace(closes_at=days.closing_time(competition, round.day))


def with_closings(competition: Competition, found: Sequence[Round]) -> list[Round]:
    """Writes down each closing that has come, before anything acts on it.

    So once any process has shown a round's replays, none accepts a score, however slow its clock.
    """
    now = competition.clock()
    due = [each.id for each in found if is_over(each, now) and not each.closed]
    if not due:
        return list(found)
    with competition.database.read() as tx:
        stored = rounds.with_ids(tx, due)
    # A day that nobody played is closed without a row, or a stranger could store every date.
    closed = {each.id for each in found if each.day and each.id in due and each.id not in stored}
    if stored:
        with competition.database.write() as tx:
            again = with_ids(competition, tx, stored).values()
            # One that was changed meanwhile is not what was read, and waits for the next reader.
            same = {each.id for each in again if each._replace(closed=False) in found}
            rounds.close(tx, same)
        closed |= same
    return [each._replace(closed=True) if each.id in closed else each for each in found]


def _is_selected(tx: Transaction, today: Round, selection: Selection, now: float) -> bool:
    """The same as the store's query, for a day that may have no row."""
    return (
        selection.game in (None, today.puzzle.game)
        and selection.state in (None, state_of(today, now))
        and (not selection.series or series.has_day(tx, selection.series, today))
    )


def _order(round: Round) -> tuple[float, str]:
    return round.opens_at, round.id
