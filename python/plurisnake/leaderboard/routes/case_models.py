"""The shapes of the moderators' requests and answers."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, field_validator

from plurisnake.leaderboard.competition.judging import MOST_LISTED, Outcome
from plurisnake.leaderboard.competition.moderator import Verb
from plurisnake.leaderboard.routes import models
from plurisnake.leaderboard.routes.parameters import ID_PATTERN
from plurisnake.store.entries import State

MOST_STEPS = 5000
# Other steps are taken together. These are taken one by one, while scores wait.
MOST_BANS = 10
MOST_ROUNDS = 100
MAX_REASON = 1000

_Base64 = Annotated[str, Field(description="A replay's bytes, in base 64.")]


class Case(BaseModel):
    player: int
    name: str
    rank: int | None = Field(description="The rank at stake, with held entries counted.")
    round: str | None = Field(description="The round of that rank.")
    weight: float
    signals: list[str] = Field(description="The kinds of open flag, the weightiest first.")
    flags: int
    reports: int
    held: int = Field(description="How many of the player's entries are held.")


class Cases(BaseModel):
    cases: list[Case]
    total: int
    next_cursor: str | None
    unscreened: int = Field(description="Entries that await screening.")
    moderator: str = Field(description="The name under which this key's actions are logged.")


class Flag(BaseModel):
    id: int
    entry: int
    kind: str
    dismissed: bool
    round: str | None
    score: int | None
    player: int
    name: str
    evidence: dict[str, Any]


class Report(BaseModel):
    id: int
    reporter: int
    reporter_name: str
    player: int
    entry: int | None
    round: str | None
    reason: str
    at: models.Time
    closed: bool


class Action(BaseModel):
    id: int
    at: models.Time
    moderator: str
    verb: str
    subject: str
    player: int | None
    reason: str


class Log(BaseModel):
    actions: list[Action]
    next_cursor: str | None


class EntrySummary(BaseModel):
    id: int
    round: str
    score: int
    arrived_at: models.Time
    offline: bool
    state: State


class History(models.Player):
    user: str | None = Field(description="The backend's own id.")
    joined_at: models.Time
    banned: bool
    entries: list[EntrySummary]
    flags: list[Flag]
    actions: list[Action]


class CaseFile(BaseModel):
    case: Case | None = Field(description="Null when nothing is open.")
    version: str = Field(description="It changes with the open flags and reports.")
    flags: list[Flag] = Field(description=f"Open ones. No list has more than {MOST_LISTED}.")
    reports: list[Report] = Field(description="Open ones.")
    copied: list[Flag] = Field(description="Others' flags that name this player's entries.")
    player: History


class Nearest(BaseModel):
    id: int
    player: int
    name: str
    shared: int
    moves: int
    replay: _Base64


class Evidence(EntrySummary):
    player: int
    name: str
    rank: int | None
    screened: bool
    puzzle: models.PuzzleKeys
    replay: _Base64
    par: int
    par_replay: _Base64
    tickets: int
    ticket_number: int | None
    seconds_since_first_ticket: float | None
    nearest: Nearest | None = Field(description="The closest earlier entry by another player.")
    flags: list[Flag]


# A misspelt `rounds` must not hide another round.
class _Reasoned(models.Closed):
    reason: str = Field(min_length=1, max_length=MAX_REASON, description="It is logged.")


class JudgementForm(_Reasoned):
    outcome: Outcome
    rounds: list[Annotated[str, Field(pattern=ID_PATTERN)]] = Field(
        [],
        max_length=MOST_ROUNDS,
        fail_fast=True,
        description="Where to hide the player's entries; by default, in the case's round.",
    )
    version: str | None = Field(None, description="That of the case file which was read.")


class Step(BaseModel):
    verb: Verb
    id: models.Natural = Field(description="A flag's, an entry's, a player's or a report's.")


class StepsForm(_Reasoned):
    steps: list[Step] = Field(max_length=MOST_STEPS, fail_fast=True)

    @field_validator("steps")
    @classmethod
    def _has_few_bans(cls, steps: list[Step]) -> list[Step]:
        if sum(step.verb in ("ban", "unban") for step in steps) > MOST_BANS:
            raise ValueError(f"at most {MOST_BANS} steps may ban or unban")
        return steps


class Undo(BaseModel):
    undo: list[Step] = Field(description="The steps that take back whatever was changed.")


class Judgement(Undo):
    case: Case | None = Field(description="What is left open.")
