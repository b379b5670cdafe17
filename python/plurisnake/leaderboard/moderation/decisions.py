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
from plurisnake.leaderboard.moderation import case_queue, flags, history, lines, pending, reports
from plurisnake.leaderboard.moderation.actions import Moderator
from plurisnake.leaderboard.moderation.case_priority import first_player, round_of
from plurisnake.leaderboard.moderation.pending import OpenFlag, Pending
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
        _version(waiting, [member.player for member in group]),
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
    """
    if request.rounds and request.outcome != "hide":
        raise Refusal("bad_request", "rounds can be given only with the outcome hide")
    with competition.database.write() as tx:
        players.find(tx, player)
        waiting = pending.read(tx, player)
        others = _chosen(tx, waiting, group=request.group)
        if _is_out_of_date(request, _version(waiting, others)):
            raise Refusal("case_changed", "this case has changed since it was read: look again")
        if request.outcome == "ban":
            steps = [api.Step("ban", id) for id in (player, *others)]
        elif request.outcome == "hide":
            rounds = set(request.rounds) or {_at_stake(waiting, with_group=bool(others))}
            steps = _hiding(tx, player, waiting, rounds)
        else:
            steps = [api.Step("dismiss", id) for id in sorted(flag.id for flag in waiting.flags)]
            steps += [api.Step("close-report", report.id) for report in waiting.reports]
        if others and request.outcome != "ban":
            steps += _for_group(tx, others, _line(waiting), request.outcome)
        undo = Moderator(tx, decision).apply_with_undo(steps)
    with competition.database.read() as tx:
        return api.Judgement(undo, case_queue.case_of(tx, pending.read(tx, player)))


def _line(waiting: Pending) -> str:
    return suspect.line if (suspect := case_queue.suspect_of(waiting)) else ""


def _members(tx: Transaction, ids: list[int], line: str) -> list[api.GroupMember]:
    people, kinds = players.with_ids(tx, ids), defaultdict(set)
    for flag in _flags_on(tx, line, ids):
        kinds[flag.player].add(flag.kind)
    first, round = first_player(line), round_of(line)
    return [
        api.GroupMember(id, people[id].name, round, id == first, sorted(kinds[id])) for id in ids
    ]


def _flags_on(tx: Transaction, line: str, ids: list[int]) -> list[OpenFlag]:
    on_line = lines.entries_on(tx, line)
    return [flag for flag in pending.read(tx, *ids).flags if flag.entry in on_line]


def _chosen(tx: Transaction, waiting: Pending, *, group: bool | list[int]) -> list[int]:
    """The other players that a judgement is for."""
    if not group:
        return []
    if (case := case_queue.case_of(tx, waiting)) is None:
        raise Refusal("case_changed", "this player has no open case, and so no group")
    if isinstance(group, bool):
        return case.group
    if strangers := set(group) - set(case.group):
        raise Refusal("case_changed", f"player {min(strangers)} is not in this case's group")
    return sorted(set(group))


def _for_group(tx: Transaction, ids: list[int], line: str, outcome: api.Outcome) -> list[api.Step]:
    """Only the line has been looked at. Joining an honest group must not clear a cheat's game."""
    if outcome == "clear":
        return [api.Step("dismiss", flag.id) for flag in _flags_on(tx, line, ids)]
    round, reported = round_of(line), pending.read(tx, *ids).reports
    played = tx.execute(_ENTRIES, {"players": ids}).all()
    return [
        *(api.Step("hide", entry.id) for entry in played if entry.round == round),
        *(api.Step("close-report", report.id) for report in reported if report.round == round),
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


def _version(waiting: Pending, group: list[int]) -> str:
    """It has a part for the player's own flags and reports, and a part for their group."""
    own = [sorted(each.id for each in kind) for kind in (waiting.flags, waiting.reports)]
    return "-".join(hashlib.sha256(repr(ids).encode()).hexdigest()[:16] for ids in (own, group))


def _is_out_of_date(request: api.JudgementRequest, version: str) -> bool:
    """A ban ignores new flags, or a player could put it off by earning flag after flag."""
    if request.version is None:
        return False
    own_read, _, group_read = request.version.partition("-")
    own, _, group = version.partition("-")
    if request.group is True and group_read != group:
        return True
    return request.outcome != "ban" and own_read != own
