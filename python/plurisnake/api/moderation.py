"""Flags, reports, cases, the log, moderators' keys and screening's thresholds."""

from datetime import datetime
from typing import Annotated, Any, Literal, TypeAlias

from plurisnake.api.accounts import AccountDetails
from plurisnake.api.engine import Game, PuzzleAsKeys, Verdict
from plurisnake.api.records import Base64, Closed, Json, Natural, doc, record
from plurisnake.api.rounds import ID_PATTERN
from plurisnake.api.scores import EntrySummary

MAX_STEPS = 5000
# A ban reaches every round that its player has played, while scores wait.
MAX_BANS = 10
MAX_ROUNDS_TO_HIDE = 100
MAX_REASON = 1000
MAX_REPORT_REASON = 500
MAX_LISTED = 200
MAX_GROUP = 1000
DEFAULT_LEADERS = 10
MAX_LEADERS = 100

Outcome: TypeAlias = Literal["clear", "hide", "ban"]
Verb: TypeAlias = Literal[
    "dismiss", "reopen", "hide", "restore", "ban", "unban", "close-report", "reopen-report"
]
# Strict, or a mistaken `"group": 1` would mean all of it.
_WholeOrSome: TypeAlias = (
    Annotated[bool, Json(bool, strict=True)]
    | Annotated[list[int], Json(list[Natural], max_length=MAX_GROUP, fail_fast=True)]
)


@record
class Flag:
    """A suspicion about an entry."""

    id: int
    entry: int
    kind: str
    dismissed: bool
    round: str | None = doc("Null, as is the score, if the entry has been erased.")
    score: int | None
    player: int
    name: str
    evidence: dict[str, Any]


@record
class ReportRequest:
    """It names an entry or a player."""

    reason: str = doc(min_length=1, max_length=MAX_REPORT_REASON)
    entry: Natural | None = doc(default=None, examples=[12])
    player: Natural | None = None


@record
class Reported:
    """The moderators have the report."""

    id: int
    created: bool = doc("False if it replaced an open one.", default=True, exclude=True)


@record
class Report:
    """What one player has said about another."""

    id: int
    reporter: int
    reporter_name: str
    player: int
    entry: int | None
    round: str | None
    reason: str
    at: datetime
    closed: bool


@record
class Action:
    """A line of the moderators' log."""

    id: int
    at: datetime
    moderator: str
    verb: str
    subject: str
    player: int | None
    reason: str


@record
class Actions:
    """One page, the newest first."""

    actions: list[Action]
    next_cursor: str | None


@record
class History(AccountDetails):
    """A player's record. Each list has the newest first."""

    banned: bool
    entries: list[EntrySummary]
    flags: list[Flag]
    actions: list[Action]


@record
class Case:
    """A player who waits for a moderator, with any others who sent the same line of play."""

    player: int
    name: str
    rank: int | None = doc("The rank at stake, with held entries counted.")
    round: str | None = doc("The round of that rank.")
    weight: float
    signals: list[str] = doc("The kinds of open flag, the weightiest first.")
    flags: int = doc("How many are open.")
    reports: int = doc("How many are open.")
    held: int = doc("How many of the player's entries are held.")
    group: list[int] = doc(f"The line's other players, at most {MAX_GROUP:,}.")


@record
class GroupMember:
    """Another player of a case's line."""

    player: int
    name: str
    round: str = doc("The line's.")
    first: bool = doc("Whether they sent it first. A copier can also arrive first.")
    signals: list[str] = doc("The kinds of their open flags on the line's entries.")


@record
class Cases:
    """One page, the weightiest first."""

    cases: list[Case]
    total: int
    next_cursor: str | None
    unscreened: int = doc("How many entries await screening.")
    moderator: str = doc("The name under which this key's actions are logged.")


@record
class CaseFile:
    """A player's open flags, the reports on them and their history."""

    case: Case | None = doc("Null when nothing is open.")
    version: str = doc("It changes with the open flags and reports, and with the group.")
    flags: list[Flag] = doc(f"Open ones. No list has more than {MAX_LISTED}.")
    reports: list[Report] = doc("Open ones.")
    copied: list[Flag] = doc("Others' flags that name this player's entries.")
    player: History
    group: list[GroupMember] = doc("The whole of the case's group.")


@record
class Leader:
    """A player at the top of a round, with the figures of their best entry."""

    rank: int
    player: int
    name: str
    entry: int
    score: int
    points: float | None = doc("Its solver points. Null until it is screened.")
    times_the_field: float | None = doc("Its points, divided by the field's `high`.")
    signals: list[str] = doc("The kinds of its open flags.")


@record
class FieldFigures:
    """The solver points of the first games of a round's first players."""

    players: int
    median: float
    high: float = doc("Nine in ten of them have at most this.")


@record
class Leaders:
    """A round's leaders against its field. Held entries are not ranked: they are in the cases."""

    round: str
    field: FieldFigures | None = doc("Null while the round has too few players.")
    leaders: list[Leader]


@record
class Nearest:
    """The most similar earlier entry by another player."""

    id: int
    player: int
    name: str
    score: int
    shared: int
    moves: int
    earlier_moves: int
    overlap: float
    replay: Base64


@record
class Evidence(EntrySummary):
    """An entry with its flags. Replays are in Base64."""

    player: int
    name: str
    rank: int | None = doc("Null unless it is the player's best, and is ranked.")
    screened: bool
    verdict: Verdict
    puzzle: PuzzleAsKeys
    replay: Base64
    par: int
    par_replay: Base64
    tickets: int = doc("How many the player took for the round.")
    ticket_number: int | None = doc("Which of them this game used, from 1.")
    seconds_since_first_ticket: float | None
    nearest: Nearest | None
    flags: list[Flag]


@record
class Step(Closed):
    """One action on one thing."""

    verb: Verb
    id: Natural = doc("A flag's, an entry's, a player's or a report's.")


@record
class StepsRequest(Closed):
    """Steps to apply: all of them, or none."""

    reason: str = doc("It is logged.", min_length=1, max_length=MAX_REASON)
    steps: list[Step] = doc(
        f"At most {MAX_BANS} may ban or unban, unless none bans.",
        max_length=MAX_STEPS,
        fail_fast=True,
    )


@record
class JudgementRequest(Closed):
    """What to do about a case."""

    reason: str = doc("It is logged.", min_length=1, max_length=MAX_REASON)
    outcome: Outcome
    rounds: list[Annotated[str, Json(str, pattern=ID_PATTERN)]] = doc(
        "Where to hide the player's entries; by default, in the case's round.",
        default=[],
        max_length=MAX_ROUNDS_TO_HIDE,
        fail_fast=True,
    )
    version: str | None = doc("That of the case file which was read.", default=None)
    group: _WholeOrSome = doc(
        "True to decide the same for the case's whole group, the line's first sender included; "
        "or the ids of some of it. Clearing them keeps to the line's entries, and hiding them to "
        "its round.",
        default=False,
    )


@record
class Undo:
    """It is done, and logged."""

    undo: list[Step] = doc("The steps that take back whatever was changed.")


@record
class Judgement(Undo):
    """It is done, and logged."""

    case: Case | None = doc("What is left open.")


@record
class KeyRequest:
    """A moderator to give a key to."""

    name: str = doc("What the log will call them.", examples=["mo"])


@record
class ModeratorKey:
    """A moderator, and their new key."""

    name: str
    key: str = doc("Shown once.", repr=False)


@record
class KeyHolder:
    """A moderator who has a key."""

    name: str
    issued_at: datetime


@record
class KeyHolders:
    """One page, by name."""

    moderators: list[KeyHolder]
    next_cursor: str | None


@record
class SignalChange(Closed):
    """What is left out keeps its value."""

    threshold: Annotated[float, Json(float, strict=True, allow_inf_nan=False)] | None = None
    silent: bool | None = doc("A silent signal raises no flag.", default=None, strict=True)
    reset: bool = doc("Go back to the defaults first.", default=False, strict=True)


@record
class Signal:
    """A signal's settings in one game."""

    game: Game
    kind: str
    unit: str
    flags_below: bool = doc("Whether low figures are the suspect ones.")
    default: float
    threshold: float
    silent: bool

    @property
    def limit(self) -> str:
        """The threshold in words."""
        return f"{'under' if self.flags_below else 'from'} {self.threshold:g} {self.unit}"


@record
class Reading:
    """One entry's figure."""

    entry: int
    figure: float
    flagged: bool


@record
class Distribution(Signal):
    """How the latest entries lie against a signal's threshold."""

    entries: int = doc("How many were screened again.")
    measured: int = doc("How many of them have a figure.")
    flagged: int = doc("How many it flags, or would if it were not silent.")
    percentiles: dict[str, float]
    farthest: list[Reading] = doc("The most suspect entries first.")


@record
class Distributions:
    """One for each game and signal."""

    signals: list[Distribution]
