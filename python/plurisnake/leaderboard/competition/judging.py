"""One player's case: all that there is to know of it, and its judgement."""

import hashlib
from collections.abc import Collection
from typing import Any, Literal, NamedTuple, TypeAlias

from plurisnake import screening
from plurisnake.leaderboard.competition import case_queue, counting, moderator, records
from plurisnake.leaderboard.competition.case_queue import Case
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.moderator import Moderator, Step
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, cases, entries, flags, reports
from plurisnake.store.cases import Pending
from plurisnake.store.flags import Flag
from plurisnake.store.moderation import Decision
from plurisnake.store.reports import Report

Outcome: TypeAlias = Literal["clear", "hide", "ban"]

# Of each of a player's lists, a case file sends so many.
MOST_LISTED = 200


class CaseFile(NamedTuple):
    case: Case | None
    version: str
    flags: list[Flag]
    """The open ones: those of the case's round first, then by weight and by score."""
    reports: list[Report]
    """The open ones."""
    copied: list[Flag]
    """Other players' flags that name an entry of this one. A copier can arrive first."""
    history: records.History

    def to_dict(self) -> dict[str, Any]:
        history = self.history
        recent = history._replace(
            entries=history.entries[:MOST_LISTED], flags=history.flags[:MOST_LISTED]
        )
        return {
            "case": self.case and self.case._asdict(),
            "version": self.version,
            "flags": list(map(records.describe_flag, self.flags[:MOST_LISTED])),
            "reports": list(map(records.describe_report, self.reports[:MOST_LISTED])),
            "copied": list(map(records.describe_flag, self.copied)),
            "player": records.describe_history(recent),
        }


class Judgement(NamedTuple):
    undo: list[Step]
    case: Case | None
    """What is left open."""


def case_file(competition: Competition, player: int) -> CaseFile:
    """For any player, with an open case or without."""
    with counting.reading_ranks(competition) as tx:
        history = records.history_of(tx, moderator.find_player(tx, player))
        pending = cases.pending(tx, player)
        case = case_queue.case_of(tx, pending)

        def importance(flag: Flag) -> tuple[bool, float, int]:
            is_at_stake = case is not None and flag.round == case.round
            return is_at_stake, screening.weight(flag.kind, flag.evidence), flag.score or 0

        open_flags = {flag.id for flag in pending.flags}
        open_reports = {report.id for report in pending.reports}
        raised = (flag for flag in history.flags if flag.id in open_flags)
        return CaseFile(
            case,
            _version(pending),
            sorted(raised, key=importance, reverse=True),
            [report for report in reports.on_player(tx, player) if report.id in open_reports],
            flags.naming_as_source(tx, player, MOST_LISTED),
            history,
        )


def judge(
    competition: Competition,
    player: int,
    outcome: Outcome,
    decision: Decision,
    *,
    rounds: Collection[str] = (),
    version: str | None = None,
) -> Judgement:
    """Clears a case, hides the player's entries in some rounds, or bans the player.

    With a case file's `version`, nothing is cleared or hidden if the case has changed since. A
    ban does not wait for that, or a player could put it off by earning flag after flag.
    """
    if rounds and outcome != "hide":
        raise Refusal("bad_request", "rounds go with the outcome hide alone")
    with competition.database.write() as tx:
        moderator.find_player(tx, player)
        if outcome == "ban":
            steps = [Step("ban", player)]
        elif version not in (None, _version(pending := cases.pending(tx, player))):
            raise Refusal("case_changed", "this case has changed since it was read: look again")
        elif outcome == "hide":
            steps = _hiding(tx, player, pending, set(rounds) or _at_stake(tx, pending))
        else:
            steps = [Step("dismiss", id) for id in sorted(flag.id for flag in pending.flags)]
            steps += [Step("close-report", report.id) for report in pending.reports]
        undo = Moderator(tx, decision).take(steps)
    with competition.database.read() as tx:
        return Judgement(undo, case_queue.case_of(tx, cases.pending(tx, player)))


def _at_stake(tx: Transaction, pending: Pending) -> set[str]:
    if (case := case_queue.case_of(tx, pending)) is None or case.round is None:
        raise Refusal("bad_request", "no round is at stake for this player: name one")
    return {case.round}


def _hiding(tx: Transaction, player: int, pending: Pending, rounds: set[str]) -> list[Step]:
    """Every entry goes, or the player's next best would take its place."""
    played = [entry for entry in entries.history(tx, player) if entry.round in rounds]
    if unplayed := rounds - {entry.round for entry in played}:
        raise Refusal("not_found", f"player {player} has no entry in {min(unplayed)}")
    answered = (report for report in pending.reports if report.round in rounds)
    return [
        *(Step("hide", entry.id) for entry in sorted(played, key=lambda entry: entry.score)),
        *(Step("close-report", report.id) for report in answered),
    ]


def _version(pending: Pending) -> str:
    ids = [sorted(each.id for each in kind) for kind in (pending.flags, pending.reports)]
    return hashlib.sha256(repr(ids).encode()).hexdigest()[:16]
