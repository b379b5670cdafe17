"""What an operator may do to rounds, to series and to the daily pattern.

`changes` are the fields that an `api.RoundChange`, or the like, was given. Everywhere, a field that
is left out keeps its value, and one that is None takes its default.
"""

import math
import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from datetime import date
from typing import Any

from plurisnake import Puzzle, api
from plurisnake.api.records import ABSENT
from plurisnake.api.times import format_rfc3339
from plurisnake.leaderboard import action_log
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.db.values import UNSTORABLE
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog, daily, puzzle_keys, series, stored
from plurisnake.leaderboard.rounds.daily import GameDay
from plurisnake.leaderboard.rounds.series import Season
from plurisnake.leaderboard.rounds.stored import Round

_LOCKED = ("puzzle", "opens_at", *(field.name for field in fields(api.Terms)))


def set_round(
    competition: Competition, id: str, changes: Mapping[str, Any], decision: Decision
) -> Round:
    """Makes or changes a round. The `puzzle` is given as its keys."""
    _check_own_id(id)
    with competition.database.write() as tx:
        if series.with_id(tx, id):
            raise Refusal("id_taken", f"{id} is a series")
        now = competition.clock()
        old = stored.with_id(tx, id)
        values = {**api.DEFAULT_TERMS, **(vars(old) if old else {}), **changes}
        values |= _times(old, changes, now)
        values["puzzle"] = _changed_puzzle(tx, id, old, changes.get("puzzle", {}))
        values.update(id=id, title=_title(values.get("title"), id))
        new = Round(**values)
        if old and new == old:
            return old
        _check_change(old, new, now)
        _check_time_limit_is_stated(old, new, changes)
        action_log.add(tx, decision, "define", f"round {id}")
        saved = catalog.save(tx, replace(new, puzzle=old.puzzle) if old and old.fixed else new)
        if old and old.game != new.game:
            series.game_changed(tx, saved)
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
    competition: Competition, day: GameDay, changes: Mapping[str, Any], decision: Decision
) -> Round:
    """Changes the keys of a day's puzzle. Setting the puzzle that it has changes nothing."""
    _check_game(changes.get("game") or day.game, day.game)
    with competition.database.write() as tx:
        round = catalog.find(competition, tx, day.id)
        keys = puzzle_keys.merge(round.puzzle.to_dict(), changes) | {"game": day.game}
        if not keys.keys() & {"seed", "board"}:
            keys["seed"] = daily.secret_seed(tx, day)
        puzzle = puzzle_keys.to_puzzle(keys)
        if round.puzzle == puzzle:
            return catalog.save(tx, round)
        if round.fixed:
            raise Refusal("puzzle_fixed", f"{day} has had a ticket or an entry: it cannot change")
        action_log.add(tx, decision, "schedule", str(day))
        return catalog.save(tx, replace(round, puzzle=puzzle))


def read_pattern(competition: Competition, game: str) -> api.Pattern:
    game = daily.check_game(game)
    with competition.database.read() as tx:
        return _with_options(game, daily.pattern_of(tx, game), {})


def set_pattern(
    competition: Competition, game: str, changes: Mapping[str, Any], decision: Decision
) -> api.Pattern:
    game = daily.check_game(game)
    with competition.database.write() as tx:
        old = daily.pattern_of(tx, game)
        terms = {key: changes[key] for key in changes.keys() - {"options"}}
        pattern = _with_options(game, replace(old, **terms), changes.get("options", {}))
        _check_time_limit_is_stated(old, pattern, changes)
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
    """Makes or changes a series, and waits for its totals. After that, any server goes on."""
    _check_own_id(id)
    with competition.database.write() as tx:
        if stored.with_id(tx, id):
            raise Refusal("id_taken", f"{id} is a round")
        old = series.existing(tx, id)
        old_members = old and (old.season or series.rounds_of(tx, id))
        title = _title(changes.get("title", old and old.title), id)
        members = _changed_members(tx, old_members, changes)
        scale = changes.get("scale", old.scale if old and old.scale_is_set else None)
        series.put(tx, id, title, members, scale, changes.get("best", old and old.best))
        action_log.add(tx, decision, "define", f"series {id}")
    competition.hooks.series_changed(competition, id, wait_seconds)
    return series.read(competition, id)


def remove_series(
    competition: Competition, id: str, decision: Decision, *, wait_seconds: float = math.inf
) -> None:
    """Its rounds and their entries stay."""
    with competition.database.write() as tx:
        _check_own_id(series.find(tx, id).id)
        series.remove(tx, id)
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


def _with_options(
    game: str, pattern: api.Pattern, changes: Mapping[str, Any] | None
) -> api.Pattern:
    """The pattern with these changes to its options, and with every option spelt out."""
    keys = {} if changes is None else puzzle_keys.merge(pattern.options, changes)
    if keys.keys() & {"seed", "board"}:
        raise Refusal("bad_puzzle", "a pattern has options alone: each day is dealt its own board")
    _check_game(keys.get("game", game), game)
    options = puzzle_keys.to_puzzle(keys | {"game": game, "seed": 0}).to_dict()
    del options["game"], options["seed"]
    return replace(pattern, options=options)


def _check_game(given: str, expected: str) -> None:
    if given != expected:
        raise Refusal("bad_puzzle", f"this is a {given} puzzle, not a {expected} one")


def _changed_puzzle(
    tx: Transaction, id: str, old: Round | None, changes: Mapping[str, Any]
) -> Puzzle:
    if old is None and not changes.get("game"):
        raise Refusal("bad_puzzle", f"there is no round {id}, and a new one's puzzle needs a game")
    keys = puzzle_keys.merge(old.puzzle.to_dict() if old else {}, changes)
    if not keys.keys() & {"seed", "board"}:
        # The seed follows from the id, so the same request again deals the same puzzle.
        secret = settings.keyed_hash(tx, "round", f"{id}/{settings.get(tx, f'salt/{id}') or ''}")
        keys["seed"] = int.from_bytes(secret) % daily.SEEDS
    return puzzle_keys.to_puzzle(keys)


def _times(old: Round | None, changes: Mapping[str, Any], now: float) -> dict[str, float | None]:
    """A mistyped year must neither close a round for good nor give an upcoming one away."""
    times: dict[str, float | None] = {
        key: getattr(old, key, None) for key in ("opens_at", "closes_at")
    }
    this_second = float(math.floor(now))
    for key, before in times.items():
        given = changes.get(key, api.NOW if key == "opens_at" and old is None else ABSENT)
        if given == api.NOW or (given is None and key == "opens_at"):
            times[key] = this_second if before is None else min(before, this_second)
        elif given is None:
            times[key] = None
        elif given is not ABSENT:
            times[key] = seconds = given.timestamp()
            is_harmless = key == "opens_at" and (before is None or before <= now)
            if seconds < now and seconds != before and not is_harmless:
                message = f'{key} {format_rfc3339(given)} has passed: give a later time, or "now"'
                raise Refusal("bad_request", message)
    return times


def _check_time_limit_is_stated(
    old: api.Terms | None, new: api.Terms, changes: Mapping[str, Any]
) -> None:
    if (
        new.attempts
        and not (old and old.attempts)
        and not new.time_limit
        and "time_limit" not in changes
    ):
        raise Refusal(
            "bad_request",
            "a ticket shows the board, so limited attempts need a time_limit: give seconds, "
            "or null (--time-limit none) to let a player rehearse for as long as they like",
        )


def _check_change(old: Round | None, new: Round, now: float) -> None:
    if old and old.fixed:
        for key in _LOCKED:
            if getattr(new, key) != getattr(old, key):
                message = f"{old.id} has had a ticket or an entry: its {key} cannot change"
                raise Refusal("puzzle_fixed", message)
    if old and old.is_over(now):
        raise Refusal("round_closed", f"{old.id} has closed: it cannot change")
    # A round may be closed in the second in which it opened.
    is_in_play = old is not None and old.opens_at == new.opens_at <= now
    if new.closes_at is not None and new.closes_at <= new.opens_at and not is_in_play:
        raise Refusal("bad_request", "a round must close after it opens")


def _changed_members(
    tx: Transaction, old: Season | list[str] | None, changes: Mapping[str, Any]
) -> Season | list[str]:
    """Giving rounds ends a season, and giving a game replaces the rounds."""
    kept: dict[str, Any] = {}
    if isinstance(old, Season) and not changes.get("rounds"):
        kept = old._asdict()
    elif isinstance(old, list) and not changes.get("game"):
        kept = {"rounds": old}
    keys = kept | dict(changes)
    round_ids, game, first, last = map(keys.get, ("rounds", "game", "first_day", "last_day"))
    if round_ids is not None and not (game or first or last):
        _check_rounds(tx, changes.get("rounds", ()))
        return list(dict.fromkeys(round_ids))
    if round_ids is not None or game is None:
        raise Refusal("bad_request", "a series has either rounds, or a game with from and to")
    season = Season(daily.check_game(game), first or date.min, last or date.max)
    if season.last_day < season.first_day:
        raise Refusal("bad_request", "a season cannot end before it begins")
    return season


def _check_rounds(tx: Transaction, ids: Sequence[str]) -> None:
    if len(ids) > api.MAX_SERIES_ROUNDS:
        raise Refusal("bad_request", f"a series has at most {api.MAX_SERIES_ROUNDS:,} rounds")
    known = stored.with_ids(tx, [id for id in ids if re.fullmatch(api.ID_PATTERN, id)])
    for id in ids:
        if id not in known and not daily.day_of_round(id):
            raise Refusal("bad_request", f"there is no round {id[:80]!r}")
