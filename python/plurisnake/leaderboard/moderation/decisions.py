"""One player's case: all that there is to know of it, and its judgement."""

import hashlib
from collections import defaultdict
from dataclasses import replace

from sqlalchemy import select

from plurisnake import api, screening
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction, schema
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.moderation import case_queue, flags, history, pending, reports
from plurisnake.leaderboard.moderation.actions import Moderator
from plurisnake.leaderboard.moderation.case_priority import first_player, round_of
from plurisnake.leaderboard.moderation.pending import Pending
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.scores import backfill, entries

_ENTRIES = select(schema.entries.c.id, schema.entries.c.round).where(
    among(schema.entries.c.player, "players")
)


def case_file(competition: Competition, player: int, limit: int | None = None) -> api.CaseFile:
    """For any player. Flags of the case's round come first, then by weight and by score."""
    with backfill.reading_ranks(competition) as tx:
        past = history.of(tx, players.find(tx, player))
        waiting = pending.read(tx, player)
        case = case_queue.case_of(tx, waiting)
        group = _members(tx, case.group, _line(waiting)) if case and case.group else []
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
        group,
    )


def decide_case(
    competition: Competition, player: int, request: api.JudgementRequest, decision: Decision
) -> api.Judgement:
    """Clears a case, hides the player's entries in some rounds, or bans the player.

    With `group`, the same is decided for the other players of the case's line.

    With a case file's `version`, nothing is cleared or hidden if the case has changed since. A
    ban does not wait for that, or a player could put it off by earning flag after flag.
    """
    if request.rounds and request.outcome != "hide":
        raise Refusal("bad_request", "rounds can be given only with the outcome hide")
    with competition.database.write() as tx:
        players.find(tx, player)
        waiting = pending.read(tx, player)
        others = _chosen(tx, waiting, group=request.group)
        if request.outcome == "ban":
            steps = [api.Step("ban", id) for id in (player, *others)]
        elif request.version not in (None, _version(waiting)):
            raise Refusal("case_changed", "this case has changed since it was read: look again")
        elif request.outcome == "hide":
            rounds = set(request.rounds) or {_at_stake(waiting, with_group=bool(others))}
            steps = _hiding(tx, player, waiting, rounds)
        else:
            steps = [api.Step("dismiss", id) for id in sorted(flag.id for flag in waiting.flags)]
            steps += [api.Step("close-report", report.id) for report in waiting.reports]
        if others and request.outcome != "ban":
            steps += _for_group(tx, others, round_of(_line(waiting)), request.outcome)
        undo = Moderator(tx, decision).apply_with_undo(steps)
    with competition.database.read() as tx:
        return api.Judgement(undo, case_queue.case_of(tx, pending.read(tx, player)))


def _line(waiting: Pending) -> str:
    return suspect.line if (suspect := case_queue.suspect_of(waiting)) else ""


def _members(tx: Transaction, ids: list[int], line: str) -> list[api.GroupMember]:
    people, kinds = players.with_ids(tx, ids), defaultdict(set)
    for flag in pending.read(tx, *ids).flags:
        if flag.round == round_of(line):
            kinds[flag.player].add(flag.kind)
    first = first_player(line)
    return [api.GroupMember(id, people[id].name, id == first, sorted(kinds[id])) for id in ids]


def _chosen(tx: Transaction, waiting: Pending, *, group: bool | list[int]) -> list[int]:
    """The other players that a judgement is for."""
    case = case_queue.case_of(tx, waiting) if group else None
    members = case.group if case else []
    if isinstance(group, bool):
        return members
    if strangers := set(group) - set(members):
        raise Refusal("case_changed", f"player {min(strangers)} is not in this case's group")
    return sorted(set(group))


def _for_group(tx: Transaction, ids: list[int], round: str, outcome: api.Outcome) -> list[api.Step]:
    """What they did in other rounds has not been looked at, so it stays as it is."""
    waiting = pending.read(tx, *ids)
    if outcome == "clear":
        return [api.Step("dismiss", flag.id) for flag in waiting.flags if flag.round == round]
    played = tx.execute(_ENTRIES, {"players": ids}).all()
    return [
        *(api.Step("hide", entry.id) for entry in played if entry.round == round),
        *(api.Step("close-report", it.id) for it in waiting.reports if it.round == round),
    ]


def _at_stake(waiting: Pending, *, with_group: bool) -> str:
    if (suspect := case_queue.suspect_of(waiting)) is None or suspect.round is None:
        raise Refusal("bad_request", "no round is at stake for this player: name one")
    return round_of(suspect.line) if with_group else suspect.round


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
