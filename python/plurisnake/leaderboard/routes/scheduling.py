"""The operator's routes that say what there is to play."""

from datetime import date
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Depends, Response
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, create_model

from plurisnake.leaderboard import answers
from plurisnake.leaderboard.competition import days, rounds, scheduling, series
from plurisnake.leaderboard.competition.context import Competition, parse_time
from plurisnake.leaderboard.competition.refusals import Code
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import (
    Daily,
    Game,
    Id,
    TheCompetition,
    operators_decision,
    require_operator,
)
from plurisnake.leaderboard.routes.rounds import Round, Series
from plurisnake.store import rounds as stored_rounds

router = APIRouter(tags=["Operator"], dependencies=[Depends(require_operator)])

# Well within the time that the gate allows for an answer.
COUNTING_SECONDS = 10
SERIES_BYTES = 160 * 1024
_READING: tuple[Code, ...] = ("bad_token", "not_found", "unavailable")
_WRITING: tuple[Code, ...] = (*_READING, "bad_request")


def _date(text: object) -> date:
    if not isinstance(text, str) or (day := days.parse_date(text)) is None:
        raise ValueError("a day is a date such as 2026-01-31")
    return day


def _given(keys: BaseModel) -> dict[str, Any]:
    return keys.model_dump(exclude_unset=True, exclude_none=True)


_Title = Annotated[str, Field(min_length=1, max_length=scheduling.MAX_TITLE)]
_Time = Annotated[models.Time, AfterValidator(parse_time)]
_Day = Annotated[date, BeforeValidator(_date)]
_Term = Annotated[int, Field(strict=True, ge=1, le=scheduling.MAX_TERM), models.WHOLE]
_Echoed = Annotated[
    Any, Field(exclude=True, description="Ignored, so that an answer can be sent back.")
]

if TYPE_CHECKING:
    Options = BaseModel
else:
    Options = create_model(
        "Options",
        __doc__="A puzzle's keys, without a seed or a board.",
        __base__=models.Closed,
        game=(models.Game | None, None),
        **{
            key: (field.annotation, field)
            for key, field in models.PuzzleKeys.model_fields.items()
            if key not in ("game", "seed", "board")
        },
    )


# A misspelt key must not leave a tournament without its limit.
class _Terms(models.Closed):
    attempts: _Term | None = Field(None, description="The tickets that each player may take.")
    time_limit: _Term | None = Field(None, description="The seconds that a ticket lasts.")
    hold_top: (
        Annotated[int, Field(strict=True, ge=0, le=scheduling.MAX_TERM), models.WHOLE] | None
    ) = Field(None, description="Suspect entries that would rank this high await a moderator.")


class RoundForm(_Terms):
    title: _Title | None = Field(None, description="By default, the id.")
    puzzle: models.PuzzleKeys = Field(description="With no seed or board, a secret one is dealt.")
    opens_at: _Time | None = Field(None, description="By default, as it was, or else now.")
    closes_at: _Time | None = Field(None, description="By default, never.")
    id: _Echoed = None
    game: _Echoed = None
    day: _Echoed = None
    state: _Echoed = None
    fixed: _Echoed = None


class Pattern(_Terms):
    puzzle: Options | None = None


class SeriesForm(models.Closed):
    """It needs rounds, or a game for a season of days."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"game": "snake", "from": "2026-01-01", "to": "2026-03-31"}]
        },
    )

    title: _Title | None = Field(None, description="By default, the id.")
    rounds: list[str] | None = Field(
        None, min_length=1, max_length=series.MAX_ROUNDS, fail_fast=True
    )
    game: models.Game | None = None
    first: _Day | None = Field(None, alias="from")
    last: _Day | None = Field(None, alias="to")
    id: _Echoed = None
    counting: _Echoed = None


class OperatorsRound(Round):
    puzzle: models.PuzzleKeys
    hold_top: int | None
    fixed: bool = Field(description="It has had a ticket or an entry.")


@router.put(
    "/v1/operator/rounds/{id}",
    response_model=OperatorsRound,
    response_description="The round.",
    responses=document.refusals(
        *_WRITING, "bad_puzzle", "id_taken", "puzzle_fixed", "round_closed"
    ),
    openapi_extra=document.NEEDS_OPERATOR,
)
def set_round(competition: TheCompetition, id: Id, form: RoundForm) -> Response:
    """Make or replace a round. Once it is fixed, what is left out keeps its value."""
    fields = RoundForm.model_fields
    given = {key: getattr(form, key) for key in form.model_fields_set if not fields[key].exclude}
    given["puzzle"] = _given(form.puzzle)
    round = scheduling.define_round(competition, id, given, operators_decision(competition))
    return _round_response(competition, round)


@router.get(
    "/v1/operator/rounds/{id}",
    response_model=OperatorsRound,
    response_description="The round.",
    responses=document.refusals(*_READING),
    openapi_extra=document.NEEDS_OPERATOR,
)
def read_round_with_puzzle(competition: TheCompetition, id: Id) -> Response:
    """Read a round with its puzzle, at any time."""
    return _round_response(competition, scheduling.read_round(competition, id))


@router.delete(
    "/v1/operator/rounds/{id}",
    status_code=204,
    response_description="Removed. Unless it is a day, it leaves its series too.",
    responses=document.refusals(*_READING, "puzzle_fixed", "round_closed"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def remove_round(competition: TheCompetition, id: Id) -> None:
    """Remove a round that has had no ticket and no entry."""
    scheduling.remove_round(competition, id, operators_decision(competition))


@router.put(
    "/v1/operator/series/{id}",
    response_model=Series,
    response_description="The series.",
    responses=document.refusals(*_WRITING, "id_taken"),
    openapi_extra=document.NEEDS_OPERATOR | document.body_limit(SERIES_BYTES),
)
def set_series(competition: TheCompetition, id: Id, form: SeriesForm) -> Response:
    """Make or replace a series. It counts the entries that were made before it."""
    members = series.members_of(form.rounds, form.game, form.first, form.last)
    decision = operators_decision(competition)
    return answers.json_response(
        series.define(competition, id, form.title, members, decision, patience=COUNTING_SECONDS)
    )


@router.delete(
    "/v1/operator/series/{id}",
    status_code=204,
    response_description="Removed.",
    responses=document.refusals(*_WRITING),
    openapi_extra=document.NEEDS_OPERATOR,
)
def remove_series(competition: TheCompetition, id: Id) -> None:
    """Remove a series and its ranking. Its rounds stay."""
    series.remove(competition, id, operators_decision(competition), patience=COUNTING_SECONDS)


@router.put(
    "/v1/operator/daily/{game}",
    response_model=Pattern,
    response_description="The pattern.",
    responses=document.refusals(*_WRITING, "bad_puzzle"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def set_daily_pattern(competition: TheCompetition, game: Game, form: Pattern) -> Response:
    """Set the options and the terms of the days that have no puzzle stored yet."""
    options = _given(form.puzzle) if form.puzzle else {}
    pattern = days.Pattern(options, form.attempts, form.time_limit, form.hold_top)
    stored = scheduling.set_pattern(competition, game, pattern, operators_decision(competition))
    return answers.json_response(stored._asdict())


@router.get(
    "/v1/operator/daily/{game}",
    response_model=Pattern,
    response_description="The pattern.",
    responses=document.refusals(*_READING),
    openapi_extra=document.NEEDS_OPERATOR,
)
def read_daily_pattern(competition: TheCompetition, game: Game) -> Response:
    """Read what a game's days are made from."""
    return answers.json_response(scheduling.read_pattern(competition, game)._asdict())


@router.get(
    "/v1/operator/puzzles/{game}/{day}",
    response_model=models.DayPuzzle,
    response_description="The day's puzzle.",
    responses=document.refusals(*_READING),
    openapi_extra=document.NEEDS_OPERATOR,
)
def read_puzzle(competition: TheCompetition, daily: Daily) -> Response:
    """Read any day's puzzle, also a future one."""
    return _puzzle_response(competition, scheduling.read_round(competition, daily.id))


@router.put(
    "/v1/operator/puzzles/{game}/{day}",
    response_model=models.DayPuzzle,
    response_description="The day's puzzle.",
    responses=document.refusals(*_WRITING, "bad_puzzle", "puzzle_fixed"),
    openapi_extra=document.NEEDS_OPERATOR,
)
def set_puzzle(competition: TheCompetition, daily: Daily, keys: models.PuzzleKeys) -> Response:
    """Set the puzzle of a day that has had no ticket and no entry."""
    day = scheduling.set_days_puzzle(
        competition, daily, keys.puzzle(), operators_decision(competition)
    )
    return _puzzle_response(competition, day)


def _round_response(competition: Competition, round: stored_rounds.Round) -> Response:
    return answers.json_response(rounds.describe(round, competition.clock(), for_operator=True))


def _puzzle_response(competition: Competition, day: stored_rounds.Round) -> Response:
    closed = rounds.is_over(day, competition.clock())
    return answers.json_response(
        {"day": day.day, "puzzle": day.puzzle.to_dict(), "fixed": day.fixed, "closed": closed}
    )
