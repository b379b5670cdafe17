"""What an operator may do to rounds, to the days and to their pattern."""

import math
import secrets
from collections.abc import Mapping
from typing import Any

from plurisnake import Puzzle
from plurisnake.leaderboard.competition import days, names, rounds
from plurisnake.leaderboard.competition.context import GAMES, Competition, keyed_hash
from plurisnake.leaderboard.competition.days import GameDay, Pattern
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, holds, moderation, series, settings
from plurisnake.store import rounds as stored_rounds
from plurisnake.store.moderation import Decision
from plurisnake.store.rounds import Round

MAX_TITLE = 100
MAX_TERM = 2**31 - 1
_SET_BY_FIXING = ("puzzle", "opens_at", "attempts", "time_limit")


def check_own_id(id: str) -> None:
    """Refuses an id that an operator may not give to a round or a series."""
    if not rounds.ID.fullmatch(id):
        raise Refusal("bad_request", "an id has 1 to 64 of a-z, 0-9 and -")
    if id.startswith(GAMES):
        raise Refusal("bad_request", f"ids that begin with {' or '.join(GAMES)} are reserved")


def clean_title(title: str) -> str:
    title = title.strip()
    if not 1 <= len(title) <= MAX_TITLE or names.UNSTORABLE.search(title):
        raise Refusal("bad_request", f"a title has 1 to {MAX_TITLE} characters, and no NUL")
    return title


def define_round(
    competition: Competition,
    id: str,
    given: Mapping[str, Any],
    decision: Decision,
    *,
    amend: bool = False,
) -> Round:
    """Makes or replaces a round. `given` has fields of a `Round`, and the `puzzle` as its keys.

    A field that is None takes its default. So does one that is left out, unless the round is
    fixed or this is to `amend` it: then the field keeps its value. `opens_at` always keeps it,
    since opening a round early would give its puzzle away.
    """
    check_own_id(id)
    with competition.database.write() as tx:
        if series.with_id(tx, id):
            raise Refusal("id_taken", f"{id} is a series")
        now = competition.clock()
        old = stored_rounds.with_id(tx, id)
        values = old._asdict() if old and (amend or old.fixed or rounds.is_over(old, now)) else {}
        values = {"opens_at": old and old.opens_at, **values, **given}
        if "puzzle" not in values:
            raise Refusal("not_found", f"there is no round {id}, and a new one needs a game")
        if "puzzle" in given:
            values["puzzle"] = _puzzle(_with_secret_seed(tx, id, given["puzzle"]))
        if values.get("opens_at") is None:
            values["opens_at"] = min(old.opens_at if old else math.inf, float(math.floor(now)))
        values["title"] = id if values.get("title") is None else clean_title(values["title"])
        new = Round(**{**values, "id": id})
        if old and new == old:
            return old
        _check_change(old, new, now)
        moderation.log(tx, decision, "define", f"round {id}", None)
        saved = rounds.save(tx, new._replace(puzzle=old.puzzle) if old and old.fixed else new)
        holds.enforce(tx, [id])
        return saved


def read_round(competition: Competition, id: str) -> Round:
    """A day's puzzle is stored at its first showing, so that it is the one that will be played."""
    with competition.database.write() as tx:
        round = rounds.find(competition, tx, id)
        return round if stored_rounds.with_id(tx, id) else rounds.save(tx, round)


def remove_round(competition: Competition, id: str, decision: Decision) -> None:
    """A day that is removed is made from the pattern again."""
    with competition.database.write() as tx:
        round = rounds.find(competition, tx, id)
        if round.fixed:
            raise Refusal("puzzle_fixed", f"{id} has had a ticket or an entry: it stays")
        if round.day and rounds.is_over(round, competition.clock()):
            raise Refusal("round_closed", f"{id} has closed: it stays")
        series.take_out(tx, round)
        stored_rounds.remove(tx, id)
        if not round.day:
            # Its puzzle may have been shown, so the next round with this id gets another.
            settings.put(tx, f"salt/{id}", secrets.token_hex())
        moderation.log(tx, decision, "remove", f"round {id}", None)


def set_days_puzzle(
    competition: Competition, daily: GameDay, puzzle: Puzzle, decision: Decision
) -> Round:
    """Setting the puzzle that the day already has changes nothing."""
    _check_game(puzzle.game, daily.game)
    with competition.database.write() as tx:
        round = rounds.find(competition, tx, daily.id)
        if round.puzzle == puzzle:
            return rounds.save(tx, round)
        if round.fixed:
            raise Refusal("puzzle_fixed", f"{daily} has had a ticket or an entry: it cannot change")
        moderation.log(tx, decision, "schedule", str(daily), None)
        return rounds.save(tx, round._replace(puzzle=puzzle))


def read_pattern(competition: Competition, game: str) -> Pattern:
    with competition.database.read() as tx:
        return _in_full(game, days.pattern_of(tx, days.check_game(game)))


def set_pattern(
    competition: Competition, game: str, pattern: Pattern, decision: Decision
) -> Pattern:
    pattern = _in_full(days.check_game(game), pattern)
    with competition.database.write() as tx:
        days.set_pattern(tx, game, pattern)
        moderation.log(tx, decision, "define", f"days of {game}", None)
    return pattern


def _in_full(game: str, pattern: Pattern) -> Pattern:
    if pattern.puzzle.keys() & {"seed", "board"}:
        raise Refusal("bad_puzzle", "a pattern has options alone: each day is dealt its own board")
    _check_game(pattern.puzzle.get("game", game), game)
    options = _puzzle(pattern.puzzle | {"game": game, "seed": 0}).to_dict()
    del options["game"], options["seed"]
    return pattern._replace(puzzle=options)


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
    secret = keyed_hash(tx, "round", f"{id}/{settings.get(tx, f'salt/{id}') or ''}")
    return {**keys, "seed": int.from_bytes(secret) % days.SEEDS}


def _check_change(old: Round | None, new: Round, now: float) -> None:
    if old and old.fixed:
        for key in _SET_BY_FIXING:
            if getattr(new, key) != getattr(old, key):
                message = f"{old.id} has had a ticket or an entry: its {key} cannot change"
                raise Refusal("puzzle_fixed", message)
    if old and rounds.is_over(old, now):
        raise Refusal("round_closed", f"{old.id} has closed: it cannot change")
    # A round in play may be closed at once, by any time that has passed.
    is_in_play = old is not None and old.opens_at == new.opens_at <= now
    if new.closes_at is not None and new.closes_at <= new.opens_at and not is_in_play:
        raise Refusal("bad_request", "a round must close after it opens")
