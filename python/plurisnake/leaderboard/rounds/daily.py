"""Daily rounds. Each game has one for every date, drafted from its pattern until it is stored."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from plurisnake import Puzzle, api
from plurisnake.api.times import parse_date
from plurisnake.games import GAMES
from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition, end_of
from plurisnake.leaderboard.db import Transaction, settings
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds.stored import Round

ALL_TIME = "all-time"
# Some JSON libraries, such as Lua's, keep only 14 digits of a number.
SEEDS = 10**14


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
    if game not in api.GAMES:
        raise Refusal("not_found", f"the games are {', '.join(api.GAMES)}")
    return game


def resolve(competition: Competition, game: str, day: str, *, or_all_time: bool = False) -> GameDay:
    """Reads a game, and a date or `today`, as a route or a command has them."""
    check_game(game)
    if day == ALL_TIME and or_all_time:
        return GameDay(game, None)
    with suppress(ValueError):
        return GameDay(game, competition.today() if day == "today" else parse_date(day))
    others = f"today or {ALL_TIME}" if or_all_time else "today"
    raise Refusal("not_found", f"a day is a date such as 2026-01-31, or {others}")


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
    game, _, day = id.partition("-")
    with suppress(ValueError):
        return parse_date(day) if game in api.GAMES else None
    return None


def pattern_of(tx: Transaction, game: str) -> api.Pattern:
    stored = json.loads(settings.get(tx, f"daily/{game}") or "{}")
    return api.Pattern(stored.pop("puzzle", {}), **api.DEFAULT_TERMS | stored)


def save_pattern(tx: Transaction, game: str, pattern: api.Pattern) -> None:
    stored = {"puzzle": pattern.options} | api.terms_of(pattern)
    settings.put(tx, f"daily/{game}", json.dumps(stored))


def draft(competition: Competition, tx: Transaction, id: str) -> Round | None:
    """The round that a day would be if it were stored now. None for an id that names no day."""
    if (day := day_of_round(id)) is None:
        return None
    game = id.partition("-")[0]
    pattern = pattern_of(tx, game)
    seeds = int(settings.get(tx, "seeds") or SEEDS)
    seed = int.from_bytes(settings.keyed_hash(tx, "seed", str(GameDay(game, day)))) % seeds
    return Round(
        id=id,
        title=f"{GAMES[game].title}, {day}",
        puzzle=Puzzle(game, seed=seed, **pattern.options),
        opens_at=end_of(day) - SECONDS_IN_DAY,
        closes_at=end_of(day) + competition.grace,
        day=day,
        **api.terms_of(pattern),
    )


def with_grace(competition: Competition, round: Round) -> Round:
    """A daily round takes its grace period from whichever process locks its terms."""
    if round.day is None or round.fixed:
        return round
    return replace(round, closes_at=end_of(round.day) + competition.grace)
