"""The scheduler of the days: each game has a round for every date, made when it is first needed."""

import json
import re
from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from plurisnake import Puzzle
from plurisnake.games import GAMES
from plurisnake.leaderboard.competition.context import (
    SECONDS_IN_DAY,
    Competition,
    end_of,
    keyed_hash,
)
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, settings
from plurisnake.store.rounds import Round

ALL_TIME = "all-time"
# Some JSON libraries, such as Lua's, keep only 14 digits of a number.
SEEDS = 10**14
DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


class GameDay(NamedTuple):
    """One of a game's days, or with no `day` all of them. As text, `snake/2026-01-05`."""

    game: str
    day: date | None

    @property
    def period(self) -> str:
        return str(self.day or ALL_TIME)

    @property
    def id(self) -> str:
        """Of the day's round, or of the all-time series."""
        return f"{self.game}-{self.period}"

    def __str__(self) -> str:
        return f"{self.game}/{self.period}"


class Pattern(NamedTuple):
    """What a game's days are made from. `puzzle` has options alone."""

    puzzle: dict[str, Any]
    attempts: int | None = None
    time_limit: int | None = None
    hold_top: int | None = None


def check_game(game: str) -> str:
    if game not in GAMES:
        raise Refusal("not_found", f"the games are {' and '.join(sorted(GAMES))}")
    return game


def parse_date(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text if DATE.fullmatch(text) else "")
    return None


def named(competition: Competition, game: str, day: str, *, daily: bool = False) -> GameDay:
    """Reads a game, and a date, `today` or, unless it must be `daily`, `all-time`."""
    check_game(game)
    if day == ALL_TIME and not daily:
        return GameDay(game, None)
    if found := competition.today() if day == "today" else parse_date(day):
        return GameDay(game, found)
    others = "today" if daily else f"today or {ALL_TIME}"
    raise Refusal("not_found", f"a day is a date such as 2026-01-31, or {others}")


def of_round(id: str) -> GameDay | None:
    game, _, day = id.partition("-")
    found = parse_date(day)
    return GameDay(game, found) if found and game in GAMES else None


def spell(id: str) -> str:
    """A round's id, or for a day the `snake/2026-01-05` that commands and the log have for it."""
    return str(of_round(id) or id)


def closing_time(competition: Competition, day: date) -> float:
    return end_of(day) + competition.grace


def pattern_of(tx: Transaction, game: str) -> Pattern:
    stored = settings.get(tx, f"daily/{game}")
    return Pattern(**json.loads(stored)) if stored else Pattern({})


def set_pattern(tx: Transaction, game: str, pattern: Pattern) -> None:
    settings.put(tx, f"daily/{game}", json.dumps(pattern._asdict()))


def draft(competition: Competition, tx: Transaction, id: str) -> Round | None:
    """The round that a day would be if it were stored now. None for an id that names no day."""
    if (daily := of_round(id)) is None or (day := daily.day) is None:
        return None
    terms = pattern_of(tx, daily.game)._asdict()
    seeds = int(settings.get(tx, "seeds") or SEEDS)
    seed = int.from_bytes(keyed_hash(tx, "seed", str(daily))) % seeds
    return Round(
        id=id,
        title=f"{GAMES[daily.game].title}, {day}",
        puzzle=Puzzle(daily.game, seed=seed, **terms.pop("puzzle")),
        opens_at=end_of(day) - SECONDS_IN_DAY,
        closes_at=closing_time(competition, day),
        day=day,
        **terms,
    )
