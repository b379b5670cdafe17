"""One player's case: all that there is to know of it, and its judgement."""

import hashlib
from dataclasses import replace

from plurisnake import api, screening
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.moderation import case_queue, flags, history, pending, reports
from plurisnake.leaderboard.moderation.actions import Moderator
from plurisnake.leaderboard.moderation.pending import Pending
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.scores import backfill, entries


def case_file(competition: Competition, player: int, limit: int | None = None) -> api.CaseFile:
    """For any player. Flags of the case's round come first, then by weight and by score."""
    with backfill.reading_ranks(competition) as tx:
        past = history.of(tx, players.find(tx, player))
        waiting = pending.read(tx, player)
        case = case_queue.case_of(tx, waiting)
        copied = flags.naming_as_source(tx, player, api.MAX_LISTED)
        reported = reports.on_player(tx, player)

    def importance(flag: api.Flag) -> tuple[bool, float, int]:
        is_at_stake = case is not None and flag.round == case.round
        return is_at_stake, screening.weight(flag.kind, flag.evidence), flag.score or 0

    open_flags = {flag.id for flag in waiting.flags}
    open_reports = {report.id for report in waiting.reports}
    raised = (flag for flag in past.flags if flag.id in open_flags)
    return api.CaseFile(
        case,
        _version(waiting),
        sorted(raised, key=importance, reverse=True)[:limit],
        [report for report in reported if report.id in open_reports][:limit],
        copied,
        replace(past, entries=past.entries[:limit], flags=past.flags[:limit]),
    )


def decide_case(
    competition: Competition, player: int, request: api.JudgementRequest, decision: Decision
) -> api.Judgement:
    """Clears a case, hides the player's entries in some rounds, or bans the player.

    With a case file's `version`, nothing is cleared or hidden if the case has changed since. A
    ban does not wait for that, or a player could put it off by earning flag after flag.
    """
    if request.rounds and request.outcome != "hide":
        raise Refusal("bad_request", "rounds can be given only with the outcome hide")
    with competition.database.write() as tx:
        players.find(tx, player)
        if request.outcome == "ban":
            steps = [api.Step("ban", player)]
        elif request.version not in (None, _version(waiting := pending.read(tx, player))):
            raise Refusal("case_changed", "this case has changed since it was read: look again")
        elif request.outcome == "hide":
            steps = _hiding(tx, player, waiting, set(request.rounds) or _at_stake(tx, waiting))
        else:
            steps = [api.Step("dismiss", id) for id in sorted(flag.id for flag in waiting.flags)]
            steps += [api.Step("close-report", report.id) for report in waiting.reports]
        undo = Moderator(tx, decision).apply_with_undo(steps)
    with competition.database.read() as tx:
        return api.Judgement(undo, case_queue.case_of(tx, pending.read(tx, player)))


def _at_stake(tx: Transaction, waiting: Pending) -> set[str]:
    if (case := case_queue.case_of(tx, waiting)) is None or case.round is None:
        raise Refusal("bad_request", "no round is at stake for this player: name one")
    return {case.round}


def _hiding(tx: Transaction, player: int, waiting: Pending, rounds: set[str]) -> list[api.Step]:
    """Every entry goes, or the player's next best would take its place."""
    played = [entry for entry in entries.history(tx, player) if entry.round in rounds]
    if unplayed := rounds - {entry.round for entry in played}:
        raise Refusal("not_found", f"player {player} has no entry in {min(unplayed)}")
    answered = (report for report in waiting.reports if report.round in rounds)
    return [
        *(api.Step("hide", entry.id) for entry in sorted(played, key=lambda entry: entry.score)),
        *(api.Step("close-report", report.id) for report in answered),
    ]


def _version(waiting: Pending) -> str:
    ids = [sorted(each.id for each in kind) for kind in (waiting.flags, waiting.reports)]
    return hashlib.sha256(repr(ids).encode()).hexdigest()[:16]
