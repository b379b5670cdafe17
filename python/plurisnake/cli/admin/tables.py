"""Lays out flags, cases, rounds and the log for a terminal. Every cell is escaped text."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from rich.cells import cell_len

from plurisnake._plurals import counted
from plurisnake.cli import output
from plurisnake.leaderboard.competition import case_queue, records
from plurisnake.leaderboard.competition.context import spell_time
from plurisnake.leaderboard.competition.evidence import Evidence
from plurisnake.leaderboard.competition.judging import CaseFile
from plurisnake.leaderboard.competition.records import History
from plurisnake.leaderboard.competition.signals import PERCENTILES, Distribution
from plurisnake.store.entries import Summary
from plurisnake.store.flags import Flag
from plurisnake.store.moderation import Action

LISTED_ENTRIES = 10
SHOWN_META = 200


def print_flags(flags: Sequence[Flag], waiting: int, *, as_json: bool) -> None:
    if as_json:
        _print_json(map(records.describe_flag, flags))
    elif flags:
        _print_table(
            ("Flag", "Entry", "Round", "Score", "Player", "Kind", "Evidence"),
            *map(_flag_row, flags),
        )
    else:
        output.note("no flags")
    _note_unscreened(waiting)


def print_actions(actions: Sequence[Action], *, as_json: bool) -> None:
    if as_json:
        _print_json(map(records.describe_action, actions))
    elif actions:
        _print_table(
            ("When", "Who", "Did", "Why"),
            *(
                (spell_time(act.at), act.moderator, f"{act.verb} {act.subject}", act.reason)
                for act in actions
            ),
        )
    else:
        output.note("nothing is logged")


def print_signals(found: Sequence[Distribution], *, as_json: bool) -> None:
    if as_json:
        _print_json(each.to_dict() for each in found)
        return
    percentiles = (f"{percent}%" for percent in PERCENTILES)
    _print_table(
        ("Game", "Signal", "Flags", "Measured", *percentiles, "Flagged", "Farthest entries"),
        *map(_signal_row, found),
    )


def print_history(history: History, *, as_json: bool) -> None:
    if as_json:
        _print_json([records.describe_history(history)])
        return
    player = history.player
    kinds = Counter(flag.kind for flag in history.flags if not flag.dismissed)
    hidden = sum(entry.state == "hidden" for entry in history.entries)
    rounds = counted(len({entry.round for entry in history.entries}), "round")
    _print_table(
        ("Player", _who(player.id, player.name) + (", banned" if player.banned else "")),
        *([("User id", player.user_id)] if player.user_id else []),
        ("Joined", spell_time(player.joined_at)),
        ("Entries", f"{len(history.entries)} in {rounds}, {hidden} hidden"),
        ("Open flags", ", ".join(f"{count} {kind}" for kind, count in kinds.items()) or "none"),
    )
    if history.entries:
        print()
        _print_table(
            ("Entry", "Round", "Score", "Notes"),
            *(
                (entry.id, entry.round, entry.score, ", ".join(_notes(history, entry)))
                for entry in history.entries[:LISTED_ENTRIES]
            ),
        )
    if history.actions:
        print()
        print_actions(history.actions, as_json=False)


def print_evidence(evidence: Evidence, *, as_json: bool) -> None:
    if as_json:
        _print_json([evidence.to_dict()])
        return
    entry, replay = evidence.entry, evidence.verdict.replay
    place = f"rank {evidence.rank}" if evidence.rank else "not on the board"
    state = place if entry.state == "ranked" else entry.state
    rows = [
        ("Entry", f"{entry.id} in {entry.round}, {state}"),
        ("Arrived", spell_time(entry.arrived_at)),
        ("Score", entry.score),
        ("Par", f"{evidence.par.score} in {counted(len(evidence.par.moves), 'move')}"),
        ("Verdict", f"{evidence.verdict.code}: {evidence.verdict.message}"),
    ]
    if replay:
        pace = f" in {_duration(replay.times[-1] / 1000)}" if replay.times else ", with no times"
        rows.append(("Played", counted(len(replay.moves), "move") + pace))
        if replay.meta:
            rows.append(("Meta", repr(replay.meta)[:SHOWN_META]))
    rows += [("Tickets", _tickets(evidence)), ("Nearest", _nearest(evidence))]
    rows += [
        (f"Flag {flag.id}", f"{_kind(flag)}: {flag.evidence.get('message', '')}")
        for flag in evidence.flags
    ] or [("Flags", "none" if evidence.screened else "not screened yet")]
    _print_table(*rows)
    print()
    print_history(evidence.history, as_json=False)


def print_cases(page: case_queue.Page, *, as_json: bool) -> None:
    if as_json:
        _print_json(case._asdict() for case in page.cases)
    elif page.cases:
        _print_table(
            ("Player", "Weight", "Rank", "Round", "Held", "Reports", "Signals"),
            *map(_case_row, page.cases),
        )
    output.note(f"{len(page.cases):,} of {counted(page.total, 'open case')}")
    _note_unscreened(page.unscreened)


def print_case_file(file: CaseFile, *, as_json: bool) -> None:
    if as_json:
        _print_json([file.to_dict()])
        return
    case = file.case
    rows: list[tuple[str, str]] = [("Case", "none is open")]
    if case:
        stake = f"rank {case.rank} in {case.round}" if case.rank else "no rank"
        rows = [("Case", f"weight {case.weight:.2f}, {stake} at stake, {case.held} held")]
    rows += [(f"Flag {flag.id}", _about(flag)) for flag in file.flags[:LISTED_ENTRIES]]
    if (more := len(file.flags) - LISTED_ENTRIES) > 0:
        rows.append(("", f"and {counted(more, 'more flag')}"))
    for report in file.reports:
        subject = f" on entry {report.entry}" if report.entry else ""
        reporter = _who(report.reporter, report.reporter_name)
        rows.append((f"Report {report.id}", f"by {reporter}{subject}: {report.reason}"))
    rows += [
        ("Copied by", f"{_who(flag.player, flag.name)}, {_about(flag)}")
        for flag in file.copied[:LISTED_ENTRIES]
    ]
    _print_table(*rows)
    print()
    print_history(file.history, as_json=False)


def print_record(record: Mapping[str, Any], *, as_json: bool) -> None:
    if as_json:
        _print_json([record])
    else:
        _print_table(*((_heading(key), value) for key, value in record.items()))


def print_records(rows: Sequence[Mapping[str, Any]], *, as_json: bool) -> None:
    if as_json:
        _print_json(rows)
    elif rows:
        _print_table(list(map(_heading, rows[0])), *(list(each.values()) for each in rows))


def _note_unscreened(waiting: int) -> None:
    if waiting:
        output.note(f"still to be screened: {waiting:,}")


def _case_row(case: case_queue.Case) -> tuple[object, ...]:
    who, weight = _who(case.player, case.name), f"{case.weight:.2f}"
    return who, weight, case.rank, case.round, case.held, case.reports, case.signals


def _about(flag: Flag) -> str:
    return f"{_kind(flag)} on entry {flag.entry}: {flag.evidence.get('message', '')}"


def _heading(key: str) -> str:
    return key.replace("_", " ").capitalize()


def _as_text(cell: object) -> str:
    if isinstance(cell, dict):
        return json.dumps(cell)
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return " ".join(cell) if isinstance(cell, list) else "-" if cell is None else str(cell)


def _flag_row(flag: Flag) -> tuple[object, ...]:
    who, evidence = _who(flag.player, flag.name), flag.evidence.get("message", "")
    return flag.id, flag.entry, flag.round or "erased", flag.score, who, _kind(flag), evidence


def _signal_row(found: Distribution) -> tuple[object, ...]:
    signal, figures = found.signal, [f"{it:.4g}" for it in found.percentiles.values()]
    return (
        signal.game,
        signal.kind,
        f"silent: {signal.limit}" if signal.silent else signal.limit,
        f"{found.measured} of {found.entries}",
        *(figures or [""] * len(PERCENTILES)),
        found.flagged,
        " ".join(str(reading.entry) for reading in found.farthest[:3]),
    )


def _tickets(evidence: Evidence) -> str:
    parts = [f"{len(evidence.tickets)} taken for this puzzle"]
    if evidence.entry.offline:
        parts.append("this game was sent offline, without one")
    if evidence.ticket_number:
        parts.append(f"this game used number {evidence.ticket_number}")
    if (seconds := evidence.seconds_since_first_ticket) is not None:
        parts.append(f"it arrived {_duration(seconds)} after the first")
    return "; ".join(parts)


def _nearest(evidence: Evidence) -> str:
    if evidence.nearest is None:
        return "no earlier entry by another player"
    entry, player, overlap = evidence.nearest
    return (
        f"entry {entry.id} by {_who(player.id, player.name)}, score {entry.score}: "
        f"{overlap.shared} of {counted(overlap.moves, 'move')} shared"
    )


def _notes(history: History, entry: Summary) -> list[str]:
    marks = [entry.state] * (entry.state != "ranked") + ["offline"] * entry.offline
    return marks + [_kind(flag) for flag in history.flags if flag.entry == entry.id]


def _who(id: int, name: str) -> str:
    return f"{name} (player {id})"


def _kind(flag: Flag) -> str:
    return f"{flag.kind} (dismissed)" if flag.dismissed else flag.kind


def _duration(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))


def _print_json(objects: Iterable[Mapping[str, Any]]) -> None:
    for each in objects:
        print(json.dumps(each))


def _print_table(*rows: Sequence[object]) -> None:
    """Pads the columns and never wraps or cuts them, so that the output suits grep too."""
    cells = [[output.escape(_as_text(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        print("  ".join(padded).rstrip())
