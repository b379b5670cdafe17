"""Lays out flags, cases and the log for a terminal. Every cell is escaped text."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from rich.cells import cell_len

from plurisnake.cli import output
from plurisnake.leaderboard.competition.cases import Case
from plurisnake.leaderboard.competition.context import spell_time
from plurisnake.leaderboard.competition.records import History
from plurisnake.store.entries import Summary
from plurisnake.store.flags import Flag
from plurisnake.store.moderation import Action

LISTED_ENTRIES = 10
SHOWN_META = 200


def print_flags(flags: Sequence[Flag], waiting: int, *, as_json: bool) -> None:
    if as_json:
        _print_json(flag._asdict() for flag in flags)
    elif flags:
        _print_table(
            ("Flag", "Entry", "Board", "Score", "Player", "Kind", "Evidence"),
            *map(_flag_row, flags),
        )
    else:
        output.note("no flags")
    if waiting:
        output.note(f"still to be screened: {waiting:,}")


def print_actions(actions: Sequence[Action], *, as_json: bool) -> None:
    if as_json:
        _print_json(map(_action_data, actions))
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


def print_history(history: History, *, as_json: bool) -> None:
    if as_json:
        _print_json([_history_data(history)])
        return
    player = history.player
    kinds = Counter(flag.kind for flag in history.flags if not flag.dismissed)
    hidden = sum(entry.hidden for entry in history.entries)
    boards = output.count(len({entry.board for entry in history.entries}), "board")
    _print_table(
        ("Player", _who(player.id, player.name) + (", banned" if player.banned else "")),
        *([("User id", player.user_id)] if player.user_id else []),
        ("Joined", spell_time(player.joined_at)),
        ("Entries", f"{len(history.entries)} on {boards}, {hidden} hidden"),
        ("Open flags", ", ".join(f"{count} {kind}" for kind, count in kinds.items()) or "none"),
    )
    if history.entries:
        print()
        _print_table(
            ("Entry", "Board", "Score", "Notes"),
            *(
                (entry.id, entry.board, entry.score, ", ".join(_notes(history, entry)))
                for entry in history.entries[:LISTED_ENTRIES]
            ),
        )
    if history.actions:
        print()
        print_actions(history.actions, as_json=False)


def print_case(case: Case, *, as_json: bool) -> None:
    if as_json:
        _print_json([_case_data(case)])
        return
    entry, replay = case.entry, case.verdict.replay
    state = "hidden" if entry.hidden else f"rank {case.rank}" if case.rank else "not on the board"
    rows = [
        ("Entry", f"{entry.id} on {entry.board}, {state}"),
        ("Arrived", spell_time(entry.arrived_at)),
        ("Score", entry.score),
        ("Par", f"{case.par.score} in {output.count(len(case.par.moves), 'move')}"),
        ("Verdict", f"{case.verdict.code}: {case.verdict.message}"),
    ]
    if replay:
        pace = f" in {_duration(replay.times[-1] / 1000)}" if replay.times else ", with no times"
        rows.append(("Played", output.count(len(replay.moves), "move") + pace))
        if replay.meta:
            rows.append(("Meta", repr(replay.meta)[:SHOWN_META]))
    rows += [("Tickets", _tickets(case)), ("Nearest", _nearest(case))]
    rows += [
        (f"Flag {flag.id}", f"{_kind(flag)}: {flag.evidence.get('message', '')}")
        for flag in case.flags
    ] or [("Flags", "none" if case.screened else "not screened yet")]
    _print_table(*rows)
    print()
    print_history(case.history, as_json=False)


def _flag_row(flag: Flag) -> tuple[object, ...]:
    who, evidence = _who(flag.player, flag.name), flag.evidence.get("message", "")
    return flag.id, flag.entry, flag.board, flag.score, who, _kind(flag), evidence


def _tickets(case: Case) -> str:
    parts = [f"{len(case.tickets)} taken for this puzzle"]
    if case.entry.offline:
        parts.append("this game was sent offline, without one")
    if case.ticket_number:
        parts.append(f"this game used number {case.ticket_number}")
    if (seconds := case.seconds_since_first_ticket) is not None:
        parts.append(f"it arrived {_duration(seconds)} after the first")
    return "; ".join(parts)


def _nearest(case: Case) -> str:
    if case.nearest is None:
        return "no earlier entry by another player"
    entry, player, overlap = case.nearest
    return (
        f"entry {entry.id} by {_who(player.id, player.name)}, score {entry.score}: "
        f"{overlap.shared} of {output.count(overlap.moves, 'move')} shared"
    )


def _notes(history: History, entry: Summary) -> list[str]:
    marks = [name for name in ("hidden", "offline") if getattr(entry, name)]
    return marks + [_kind(flag) for flag in history.flags if flag.entry == entry.id]


def _case_data(case: Case) -> dict[str, Any]:
    entry, nearest = case.entry, case.nearest
    return {
        "id": entry.id,
        "board": entry.board,
        "score": entry.score,
        "rank": case.rank,
        "arrived_at": spell_time(entry.arrived_at),
        "offline": entry.offline,
        "hidden": entry.hidden,
        "screened": case.screened,
        "verdict": case.verdict.to_dict(),
        "par": case.par.score,
        "tickets": len(case.tickets),
        "ticket_number": case.ticket_number,
        "seconds_since_first_ticket": case.seconds_since_first_ticket,
        "nearest": nearest
        and {"id": nearest.entry.id, "player": nearest.player.id, **nearest.overlap.evidence()},
        "flags": [flag._asdict() for flag in case.flags],
        "player": _history_data(case.history),
    }


def _history_data(history: History) -> dict[str, Any]:
    player = history.player
    return {
        "id": player.id,
        "name": player.name,
        "user": player.user_id,
        "joined_at": spell_time(player.joined_at),
        "banned": player.banned,
        "entries": [entry._asdict() for entry in history.entries],
        "flags": [flag._asdict() for flag in history.flags],
        "actions": list(map(_action_data, history.actions)),
    }


def _action_data(action: Action) -> dict[str, Any]:
    return action._asdict() | {"at": spell_time(action.at)}


def _who(id: int, name: str) -> str:
    return f"{name} (player {id})"


def _kind(flag: Flag) -> str:
    return f"{flag.kind} (dismissed)" if flag.dismissed else flag.kind


def _duration(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))


def _print_json(objects: Iterable[dict[str, Any]]) -> None:
    for each in objects:
        print(json.dumps(each))


def _print_table(*rows: Sequence[object]) -> None:
    """Pads the columns and never wraps or cuts them, so that the output suits grep too."""
    cells = [[output.escape(str(cell)) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        print("  ".join(padded).rstrip())
