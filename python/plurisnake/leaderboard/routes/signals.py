"""The operator's routes for screening's thresholds, which players cannot read."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from pydantic import BaseModel, Field

from plurisnake.leaderboard.competition import signals
from plurisnake.leaderboard.routes import document, models
from plurisnake.leaderboard.routes.parameters import (
    Game,
    TheCompetition,
    operators_decision,
    require_operator,
)
from plurisnake.screening.signals import Kind

router = APIRouter(tags=["Operator"], dependencies=[Depends(require_operator)])

# Well within the time that the gate allows for an answer.
LARGEST_SAMPLE = 2000
_REFUSALS = document.refusals("bad_request", "bad_token", "not_found", "unavailable")


class SignalChange(models.Closed):
    """What is left out keeps its value."""

    threshold: Annotated[float, Field(strict=True, allow_inf_nan=False)] | None = None
    silent: bool | None = Field(None, strict=True, description="A silent signal raises no flag.")
    reset: bool = Field(False, strict=True, description="Go back to the defaults first.")


class Signal(BaseModel):
    game: models.Game
    kind: str
    unit: str
    flags_below: bool = Field(description="Whether low figures are the suspect ones.")
    default: float
    threshold: float
    silent: bool


class Reading(BaseModel):
    entry: int
    figure: float
    flagged: bool


class Distribution(Signal):
    entries: int = Field(description="How many were screened again.")
    measured: int = Field(description="How many of them have a figure.")
    flagged: int = Field(description="How many it flags, or would if it were not silent.")
    percentiles: dict[str, float]
    farthest: list[Reading] = Field(description="The most suspect entries first.")


class Distributions(BaseModel):
    signals: list[Distribution]


@router.get("/v1/operator/signals", responses=_REFUSALS, openapi_extra=document.NEEDS_OPERATOR)
def read_signals(
    competition: TheCompetition,
    game: models.Game | None = None,
    round: Annotated[str | None, Query(description="Only this round's entries.")] = None,
    sample: Annotated[
        int, Query(ge=0, le=LARGEST_SAMPLE, description="How many of each game's latest entries.")
    ] = signals.DEFAULT_SAMPLE,
) -> Distributions:
    """Each signal's threshold, and how the latest entries lie against it."""
    found = signals.distributions(competition, game, round, sample)
    return Distributions(signals=[Distribution(**each.to_dict()) for each in found])


@router.patch(
    "/v1/operator/signals/{game}/{kind}", responses=_REFUSALS, openapi_extra=document.NEEDS_OPERATOR
)
def set_signal(competition: TheCompetition, game: Game, kind: Kind, form: SignalChange) -> Signal:
    """Set a signal's threshold, or silence it, for the entries that are screened from now on."""
    decision = operators_decision(competition)
    return Signal(**signals.tune(competition, decision, game, kind, **form.model_dump())._asdict())
