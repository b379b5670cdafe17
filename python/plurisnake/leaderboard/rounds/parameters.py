"""`{game}/{day}` in a path, resolved once to a round or a series."""

from typing import Annotated, Any

from fastapi import Depends, Path

from plurisnake.leaderboard.http.parameters import Game, TheCompetition
from plurisnake.leaderboard.rounds.daily import ALL_TIME, GameDay, resolve


def _day(*words: str) -> Any:
    # Only documented, so that a day which names nothing gets 404.
    forms: Any = [{"type": "string", "format": "date"}, {"enum": list(words)}]
    return Path(description="Days are UTC.", examples=["today"], json_schema_extra={"anyOf": forms})


async def _one_day(
    competition: TheCompetition, game: Game, day: Annotated[str, _day("today")]
) -> GameDay:
    return resolve(competition, game, day)


async def _day_or_all_time(
    competition: TheCompetition, game: Game, day: Annotated[str, _day("today", ALL_TIME)]
) -> GameDay:
    return resolve(competition, game, day, or_all_time=True)


Day = Annotated[GameDay, Depends(_one_day)]
DayOrAllTime = Annotated[GameDay, Depends(_day_or_all_time)]
