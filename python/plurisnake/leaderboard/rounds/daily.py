"""Daily rounds. Each game has one for every date, drafted from its pattern until it is stored."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from plurisnake import Puzzle, api, values
from plurisnake.games import GAMES
from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition, end_of
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import stored
from plurisnake.leaderboard.rounds.stored import Round

ALL_TIME = "all-time"
# Some JSON libraries, such as Lua's, keep only 14 digits of a number.
SEEDS = 10**14
DEFAULT_GRACE_SECONDS = 3600
_ID = re.compile("([a-z]+)-([0-9]{4}-[0-9]{2}-[0-9]{2})")


class GameDay(NamedTuple):
    """One of a game's days, or with no `day` all of them. As text, `snake/2026-01-05`."""

    game: str
    day: date | None

    @property
    def id(self) -> str:
        """Of the day's round, or of the all-time series."""
        return f"{self.game}-{self.day or ALL_TIME}"

    def __str__(self) -> str:
        return f"{self.game}/{self.day or ALL_TIME}"


def check_game(game: str) -> str:
    try:
        return values.parse_game(game)
    except ValueError as error:
        raise Refusal("not_found", str(error)) from None


def resolve(competition: Competition, game: str, day: str, *, or_all_time: bool = False) -> GameDay:
    """Reads a game, and a date or `today`, as a route or a command has them."""
    game, day = check_game(game), day.strip().lower()
    if day == ALL_TIME and or_all_time:
        return GameDay(game, None)
    with suppress(ValueError):
        return GameDay(game, resolve_day(competition, day))
    others = f"today or {ALL_TIME}" if or_all_time else "today"
    raise Refusal("not_found", f"a day is a date such as 2026-01-31, or {others}")


def resolve_day(competition: Competition, day: str) -> date:
    return competition.today() if day.strip().lower() == "today" else values.parse_date(day)


def games(tx: Transaction) -> list[str]:
    """The games that have a daily round. The others keep only the days that were played."""
    stored = settings.get(tx, "daily-games")
    return list(api.GAMES) if stored is None else stored.split()


def save_games(tx: Transaction, offered: Iterable[str]) -> None:
    settings.put(tx, "daily-games", " ".join(offered))


def check_offered(id: str, offered: Collection[str]) -> None:
    if (game := id.partition("-")[0]) not in offered and day_of_round(id):
        raise Refusal("not_found", f"this leaderboard has no daily round of {GAMES[game].title}")


def todays_ids(competition: Competition, offered: Iterable[str]) -> list[str]:
    return [GameDay(game, competition.today()).id for game in offered]


def day_of_round(id: str) -> date | None:
    """None unless the id is that of a daily round."""
    if (parts := _ID.fullmatch(id)) and parts[1] in api.GAMES:
        with suppress(ValueError):
            return date.fromisoformat(parts[2])
    return None


def pattern_of(tx: Transaction, game: str) -> api.Pattern:
    stored = json.loads(settings.get(tx, f"daily/{game}") or "{}")
    return api.Pattern(stored.pop("puzzle", {}), **api.DEFAULT_TERMS | stored)


def save_pattern(tx: Transaction, game: str, pattern: api.Pattern) -> None:
    stored = {"puzzle": pattern.options} | api.terms_of(pattern)
    settings.put(tx, f"daily/{game}", json.dumps(stored))


def draft(tx: Transaction, id: str) -> Round | None:
    """The round that a day would be if it were stored now. None for an id that names no day."""
    if (day := day_of_round(id)) is None:
        return None
    game = id.partition("-")[0]
    pattern = pattern_of(tx, game)
    return Round(
        id=id,
        title=f"{GAMES[game].title}, {day}",
        puzzle=Puzzle(game, seed=secret_seed(tx, GameDay(game, day)), **pattern.options),
        opens_at=end_of(day) - SECONDS_IN_DAY,
        closes_at=end_of(day) + grace_seconds(tx),
        day=day,
        **api.terms_of(pattern),
    )


def secret_seed(tx: Transaction, day: GameDay) -> int:
    seeds = int(settings.get(tx, "seeds") or SEEDS)
    return int.from_bytes(settings.keyed_hash(tx, "seed", str(day))) % seeds


def grace_seconds(tx: Transaction) -> float:
    """How long after midnight UTC a daily round still takes scores."""
    return float(settings.get(tx, "grace") or DEFAULT_GRACE_SECONDS)


def set_grace(tx: Transaction, grace: timedelta, clock: Callable[[], float]) -> None:
    """A round that has been played, or has closed, keeps its closing time."""
    settings.put(tx, "grace", str(seconds := grace.total_seconds()))
    for round in stored.unplayed_days(tx):
        if round.day and not round.is_over(clock()):
            stored.put(tx, replace(round, closes_at=end_of(round.day) + seconds))
