"""Reading rounds and series, and the operator's routes that define them."""

from dataclasses import is_dataclass
from typing import Annotated, Any

from fastapi import Query

from plurisnake import api
from plurisnake.api.records import copy_as, given
from plurisnake.leaderboard.http.operator import OperatorDecision, operator_router
from plurisnake.leaderboard.http.parameters import (
    DEFAULT_PAGE,
    Game,
    Id,
    Limit,
    TheCompetition,
    cursor_like,
)
from plurisnake.leaderboard.http.router import Router
from plurisnake.leaderboard.rounds import catalog, scheduling, series
from plurisnake.leaderboard.rounds.parameters import Day
from plurisnake.leaderboard.rounds.stored import Selection

ROUTERS = public, operator = Router("Rounds"), operator_router()

# Well within the time that the gate allows for a response.
BACKFILL_SECONDS = 10
SERIES_BYTES = 160 * 1024
_LOCKED = ("puzzle_fixed", "round_closed")


@public.get("/v1/rounds")
def list_rounds(
    competition: TheCompetition,
    state: api.RoundState | None = None,
    game: api.Game | None = None,
    series: Annotated[str | None, Query(pattern=api.ID_PATTERN)] = None,
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str | None, cursor_like(catalog.CURSOR_PATTERN)] = None,
) -> api.Rounds:
    """List the operator's rounds, today's, and the past daily rounds that are stored."""
    page, next_cursor = catalog.listed(competition, Selection(game, series, state), limit, cursor)
    page = catalog.close_if_due(competition, page)
    return api.Rounds([round.for_players(competition.clock()) for round in page], next_cursor)


@public.get("/v1/rounds/{id}", "not_found")
def read_round(competition: TheCompetition, id: Id) -> api.Round:
    """Read a round. Every day has one, such as wipeout-2026-12-25."""
    return catalog.read(competition, id).for_players(competition.clock())


@public.get("/v1/series")
def list_series(
    competition: TheCompetition,
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str | None, cursor_like(api.ID_PATTERN)] = None,
) -> api.SeriesList:
    """List the tournaments, seasons and packs of levels."""
    return series.listed(competition, limit, cursor)


@public.get("/v1/series/{id}", "not_found")
def read_series(competition: TheCompetition, id: Id) -> api.Series:
    """Read a series."""
    return series.read(competition, id)


@operator.put("/v1/operator/rounds/{id}", "not_found", "bad_puzzle", "id_taken", *_LOCKED)
def set_round(
    competition: TheCompetition, decision: OperatorDecision, id: Id, body: api.RoundChange
) -> api.OperatorRound:
    """Make or change a round."""
    round = scheduling.set_round(competition, id, _changes(body), decision)
    return round.for_operator(competition.clock())


@operator.get("/v1/operator/rounds/{id}", "not_found")
def read_round_with_puzzle(competition: TheCompetition, id: Id) -> api.OperatorRound:
    """Read a round with its puzzle, at any time."""
    return scheduling.read_round(competition, id).for_operator(competition.clock())


@operator.delete("/v1/operator/rounds/{id}", "not_found", *_LOCKED)
def remove_round(competition: TheCompetition, decision: OperatorDecision, id: Id) -> None:
    """Remove a round that has had no ticket and no entry. Unless daily, it leaves its series."""
    scheduling.remove_round(competition, id, decision)


@operator.put("/v1/operator/series/{id}", "not_found", "id_taken", max_body=SERIES_BYTES)
def set_series(
    competition: TheCompetition, decision: OperatorDecision, id: Id, body: api.SeriesChange
) -> api.Series:
    """Make or change a series. It counts the entries that were made before it."""
    changes = given(body)
    return scheduling.set_series(competition, id, changes, decision, wait_seconds=BACKFILL_SECONDS)


@operator.delete("/v1/operator/series/{id}", "not_found")
def remove_series(competition: TheCompetition, decision: OperatorDecision, id: Id) -> None:
    """Remove a series and its ranking. Its rounds stay."""
    scheduling.remove_series(competition, id, decision, wait_seconds=BACKFILL_SECONDS)


@operator.put("/v1/operator/daily/{game}", "not_found", "bad_puzzle")
def set_daily_pattern(
    competition: TheCompetition, decision: OperatorDecision, game: Game, body: api.PatternChange
) -> api.Pattern:
    """Set the options and the terms of the daily rounds that are not stored yet."""
    return scheduling.set_pattern(competition, game, _changes(body), decision)


@operator.get("/v1/operator/daily/{game}", "not_found")
def read_daily_pattern(competition: TheCompetition, game: Game) -> api.Pattern:
    """Read what a game's daily rounds are made from."""
    return scheduling.read_pattern(competition, game)


@operator.get("/v1/operator/puzzles/{game}/{day}", "not_found")
def read_puzzle(competition: TheCompetition, day: Day) -> api.DayPuzzle:
    """Read any day's puzzle, also a future one."""
    round = scheduling.read_round(competition, day.id)
    return copy_as(api.DayPuzzle, round, closed=round.is_over(competition.clock()))


@operator.put("/v1/operator/puzzles/{game}/{day}", "not_found", "bad_puzzle", "puzzle_fixed")
def set_puzzle(
    competition: TheCompetition, decision: OperatorDecision, day: Day, body: api.PuzzleChange
) -> api.DayPuzzle:
    """Change the puzzle of a day that has had no ticket and no entry."""
    round = scheduling.set_daily_puzzle(competition, day, given(body), decision)
    return copy_as(api.DayPuzzle, round, closed=round.is_over(competition.clock()))


def _changes(body: object) -> dict[str, Any]:
    """What was given, also of the puzzle inside."""
    return {key: given(it) if is_dataclass(it) else it for key, it in given(body).items()}
