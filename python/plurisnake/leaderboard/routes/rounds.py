"""What there is to play: rounds and series."""

from datetime import date
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from plurisnake.leaderboard import answers
from plurisnake.leaderboard.competition import results, rounds, series
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import (
    DEFAULT_PAGE,
    ID_PATTERN,
    Id,
    Limit,
    TheCompetition,
    cursor_like,
)
from plurisnake.store.rounds import Selection, State

router = APIRouter(tags=["Rounds"])


class Round(BaseModel):
    id: str
    title: str
    game: models.Game
    day: date | None = Field(description="Null outside the days.")
    state: State = Field(description="A day is finishing from midnight until it closes.")
    opens_at: models.Time
    closes_at: models.Time | None
    attempts: int | None = Field(description="The tickets that each player may take.")
    time_limit: int | None = Field(description="The seconds that a ticket lasts.")
    puzzle: models.PuzzleKeys | None = Field(description="Null until the round has closed.")


class Rounds(BaseModel):
    rounds: list[Round]
    next_cursor: str | None


class Bin(BaseModel):
    lowest: int
    highest: int
    players: int


class Spread(BaseModel):
    players: int
    bins: list[Bin] = Field(description=f"At most {results.MOST_BINS} equal ranges of scores.")


class Series(BaseModel):
    id: str
    title: str
    rounds: list[str] | None = Field(description="Null for a season of days.")
    game: models.Game | None = Field(description="Of a season.")
    first: date | None = Field(alias="from")
    last: date | None = Field(alias="to")
    counting: bool = Field(description="It is newly defined, and its ranking is not whole yet.")


class SeriesList(BaseModel):
    series: list[Series]
    next_cursor: str | None


@router.get(
    "/v1/rounds",
    response_model=Rounds,
    response_description="One page, the last to open first.",
    responses=document.refusals("bad_request", "unavailable"),
)
def list_rounds(
    competition: TheCompetition,
    state: State | None = None,
    game: models.Game | None = None,
    series: Annotated[str | None, Query(pattern=ID_PATTERN, description="Only its rounds.")] = None,
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str | None, cursor_like(rounds.CURSOR_PATTERN)] = None,
) -> Response:
    """List the operator's rounds, today's, and the past days that have a stored puzzle."""
    page, following = rounds.listed(competition, Selection(game, series, state), limit, cursor)
    page = rounds.with_closings(competition, page)
    described = [rounds.describe(round, competition.clock()) for round in page]
    return answers.json_response({"rounds": described, "next_cursor": following})


@router.get(
    "/v1/rounds/{id}",
    response_model=Round,
    response_description="The round.",
    responses=document.refusals("not_found", "unavailable"),
)
def read_round(competition: TheCompetition, id: Id) -> Response:
    """Read a round. Any day is one, such as wipeout-2026-12-25."""
    return answers.json_response(rounds.describe(rounds.read(competition, id), competition.clock()))


@router.get(
    "/v1/rounds/{id}/spread",
    response_model=Spread,
    response_description="The ranges, the lowest first.",
    responses=document.refusals("not_found", "unavailable"),
)
def read_spread(competition: TheCompetition, id: Id) -> Response:
    """Count the players whose best lies in each range of a round's scores."""
    bins = results.spread(competition, id)
    return answers.json_response(
        {"players": sum(each.players for each in bins), "bins": [each._asdict() for each in bins]}
    )


@router.get(
    "/v1/series",
    response_model=SeriesList,
    response_description="One page, in the order of the ids.",
    responses=document.refusals("bad_request", "unavailable"),
)
def list_series(
    competition: TheCompetition,
    limit: Limit = DEFAULT_PAGE,
    cursor: Annotated[str | None, cursor_like(ID_PATTERN)] = None,
) -> Response:
    """List the tournaments, seasons and packs of levels."""
    page, following = series.listed(competition, limit, cursor)
    return answers.json_response({"series": page, "next_cursor": following})


@router.get(
    "/v1/series/{id}",
    response_model=Series,
    response_description="The series.",
    responses=document.refusals("not_found", "unavailable"),
)
def read_series(competition: TheCompetition, id: Id) -> Response:
    """Read a series."""
    return answers.json_response(series.read(competition, id))
