"""What an operator may do to rounds, to series and to the daily pattern.

`changes` are the fields that an `api.RoundChange`, or the like, was given.
"""

import math
import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from datetime import date
from typing import Any

from plurisnake import Puzzle, api
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.values import UNSTORABLE
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog, daily, series, stored
from plurisnake.leaderboard.rounds.daily import GameDay
from plurisnake.leaderboard.rounds.series import Season
from plurisnake.leaderboard.rounds.stored import Round

_LOCKED = ("puzzle", "opens_at", *(field.name for field in fields(api.Terms)))


def set_round(
    competition: Competition,
    id: str,
    changes: Mapping[str, Any],
    decision: Decision,
    *,
    amend: bool = False,
) -> Round:
    """Makes or replaces a round. The `puzzle` is given as its keys.

    A field that is None takes its default. So does one that is left out, unless the round is
    fixed or this is to `amend` it: then the field keeps its value. `opens_at` always keeps it,
    since opening a round early would give its puzzle away.
    """
    _check_own_id(id)
    times = {key: changes[key].timestamp() for key in ("opens_at", "closes_at") if changes.get(key)}
    with competition.database.write() as tx:
        if series.with_id(tx, id):
            raise Refusal("id_taken", f"{id} is a series")
        now = competition.clock()
        old = stored.with_id(tx, id)
        kept = vars(old) if old and (amend or old.fixed or old.is_over(now)) else {}
        values = {"opens_at": old and old.opens_at, **api.DEFAULT_TERMS, **kept, **changes, **times}
        if "puzzle" not in values:
            raise Refusal("not_found", f"there is no round {id}, and a new one needs a game")
        if "puzzle" in changes:
            values["puzzle"] = _puzzle(_with_secret_seed(tx, id, changes["puzzle"]))
        if values["opens_at"] is None:
            values["opens_at"] = min(old.opens_at if old else math.inf, float(math.floor(now)))
        values.update(id=id, title=_title(values.get("title"), id))
        new = Round(**values)
        if old and new == old:
            return old
        _check_change(old, new, now)
        action_log.add(tx, decision, "define", f"round {id}")
        saved = catalog.save(tx, replace(new, puzzle=old.puzzle) if old and old.fixed else new)
        competition.hooks.round_changed(tx, [id])
        return saved


def read_round(competition: Competition, id: str) -> Round:
    """A daily round is stored when its puzzle is first shown, so that this one will be played."""
    with competition.database.write() as tx:
        round = catalog.find(competition, tx, id)
        return round if stored.with_id(tx, id) else catalog.save(tx, round)


def remove_round(competition: Competition, id: str, decision: Decision) -> None:
    """A daily round that is removed is drafted from the pattern again."""
    with competition.database.write() as tx:
        round = catalog.find(competition, tx, id)
        if round.fixed:
            raise Refusal("puzzle_fixed", f"{id} has had a ticket or an entry: it stays")
        if round.day is None:
            # Its puzzle may have been shown, so the next round with this id gets another.
            settings.put(tx, f"salt/{id}", secrets.token_hex())
        elif round.is_over(competition.clock()):
            raise Refusal("round_closed", f"{id} has closed: it stays")
        series.take_out(tx, round)
        stored.remove(tx, id)
        action_log.add(tx, decision, "remove", f"round {id}")


def set_daily_puzzle(
    competition: Competition, day: GameDay, puzzle: Puzzle, decision: Decision
) -> Round:
    """Setting the puzzle that the day already has changes nothing."""
    _check_game(puzzle.game, day.game)
    with competition.database.write() as tx:
        round = catalog.find(competition, tx, day.id)
        if round.puzzle == puzzle:
            return catalog.save(tx, round)
        if round.fixed:
            raise Refusal("puzzle_fixed", f"{day} has had a ticket or an entry: it cannot change")
        action_log.add(tx, decision, "schedule", str(day))
        return catalog.save(tx, replace(round, puzzle=puzzle))


def read_pattern(competition: Competition, game: str) -> api.Pattern:
    with competition.database.read() as tx:
        return _with_all_options(game, daily.pattern_of(tx, daily.check_game(game)))


def set_pattern(
    competition: Competition, game: str, changes: Mapping[str, Any], decision: Decision
) -> api.Pattern:
    pattern = api.Pattern(**{"options": {}, **api.DEFAULT_TERMS, **changes})
    pattern = _with_all_options(daily.check_game(game), pattern)
    with competition.database.write() as tx:
        daily.save_pattern(tx, game, pattern)
        action_log.add(tx, decision, "define", f"days of {game}")
    return pattern


def set_series(
    competition: Competition,
    id: str,
    changes: Mapping[str, Any],
    decision: Decision,
    *,
    wait_seconds: float = math.inf,
) -> api.Series:
    """Makes or replaces a series, and waits for its totals. After that, any server goes on."""
    members = _members(*map(changes.get, ("rounds", "game", "first_day", "last_day")))
    _check_own_id(id)
    title = _title(changes.get("title"), id)
    with competition.database.write() as tx:
        if stored.with_id(tx, id):
            raise Refusal("id_taken", f"{id} is a round")
        if not isinstance(members, Season):
            _check_rounds(tx, members)
        old = series.with_id(tx, id)
        if old and (old.season or series.rounds_of(tx, id)) == members:
            series.change(tx, id, title=title)
        else:
            series.put(tx, id, title, members)
        action_log.add(tx, decision, "define", f"series {id}")
    competition.hooks.series_changed(competition, id, wait_seconds)
    return series.read(competition, id)


def remove_series(
    competition: Competition, id: str, decision: Decision, *, wait_seconds: float = math.inf
) -> None:
    """Its rounds and their entries stay."""
    with competition.database.write() as tx:
        _check_own_id(series.find(tx, id).id)
        series.put(tx, id, id, [])
        series.change(tx, id, removed=True)
        action_log.add(tx, decision, "remove", f"series {id}")
    competition.hooks.series_changed(competition, id, wait_seconds)


def _check_own_id(id: str) -> None:
    """Refuses an id that an operator may not give to a round or a series."""
    if not re.fullmatch(api.ID_PATTERN, id):
        raise Refusal("bad_request", "an id has 1 to 64 of a-z, 0-9 and -")
    if id.startswith(api.GAMES):
        raise Refusal("bad_request", f"ids that begin with {' or '.join(api.GAMES)} are reserved")


def _title(given: str | None, id: str) -> str:
    title = id if given is None else given.strip()
    if not 1 <= len(title) <= api.MAX_TITLE or UNSTORABLE.search(title):
        raise Refusal("bad_request", f"a title has 1 to {api.MAX_TITLE} characters, and no NUL")
    return title


def _with_all_options(game: str, pattern: api.Pattern) -> api.Pattern:
    if pattern.options.keys() & {"seed", "board"}:
        raise Refusal("bad_puzzle", "a pattern has options alone: each day is dealt its own board")
    _check_game(pattern.options.get("game", game), game)
    options = _puzzle(pattern.options | {"game": game, "seed": 0}).to_dict()
    del options["game"], options["seed"]
    return replace(pattern, options=options)


def _check_game(given: str, expected: str) -> None:
    if given != expected:
        raise Refusal("bad_puzzle", f"this is a {given} puzzle, not a {expected} one")


def _puzzle(keys: Mapping[str, Any]) -> Puzzle:
    try:
        return Puzzle(**keys)
    except (ValueError, TypeError, OverflowError) as error:
        raise Refusal("bad_puzzle", str(error)) from None


def _with_secret_seed(tx: Transaction, id: str, keys: Mapping[str, Any]) -> Mapping[str, Any]:
    """The seed follows from the id, so the same request again deals the same puzzle."""
    if keys.keys() & {"seed", "board"}:
        return keys
    secret = settings.keyed_hash(tx, "round", f"{id}/{settings.get(tx, f'salt/{id}') or ''}")
    return {**keys, "seed": int.from_bytes(secret) % daily.SEEDS}


def _check_change(old: Round | None, new: Round, now: float) -> None:
    if old and old.fixed:
        for key in _LOCKED:
            if getattr(new, key) != getattr(old, key):
                message = f"{old.id} has had a ticket or an entry: its {key} cannot change"
                raise Refusal("puzzle_fixed", message)
    if old and old.is_over(now):
        raise Refusal("round_closed", f"{old.id} has closed: it cannot change")
    # A round in play may be closed at once, by any time that has passed.
    is_in_play = old is not None and old.opens_at == new.opens_at <= now
    if new.closes_at is not None and new.closes_at <= new.opens_at and not is_in_play:
        raise Refusal("bad_request", "a round must close after it opens")


def _members(
    round_ids: Sequence[str] | None, game: str | None, first: date | None, last: date | None
) -> Season | list[str]:
    if round_ids and not (game or first or last):
        if len(round_ids) > api.MAX_SERIES_ROUNDS:
            raise Refusal("bad_request", f"a series has at most {api.MAX_SERIES_ROUNDS:,} rounds")
        return list(dict.fromkeys(round_ids))
    if round_ids is not None or game is None:
        raise Refusal("bad_request", "a series has either rounds, or a game with from and to")
    season = Season(daily.check_game(game), first or date.min, last or date.max)
    if season.last_day < season.first_day:
        raise Refusal("bad_request", "a season cannot end before it begins")
    return season


def _check_rounds(tx: Transaction, ids: Sequence[str]) -> None:
    known = stored.with_ids(tx, [id for id in ids if re.fullmatch(api.ID_PATTERN, id)])
    for id in ids:
        if id not in known and not daily.day_of_round(id):
            raise Refusal("bad_request", f"there is no round {id[:80]!r}")
