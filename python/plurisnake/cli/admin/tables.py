"""Lays out flags, cases, rounds and the log for a terminal. Every cell is escaped text."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from rich.cells import cell_len

from plurisnake.cli import output
from plurisnake.leaderboard.competition import days
from plurisnake.leaderboard.competition.cases import Case
from plurisnake.leaderboard.competition.context import spell_time
from plurisnake.leaderboard.competition.records import History
from plurisnake.store.entries import Entry, Summary
from plurisnake.store.flags import Flag
from plurisnake.store.moderation import Action

LISTED_ENTRIES = 10
SHOWN_META = 200


def print_flags(flags: Sequence[Flag], waiting: int, *, as_json: bool) -> None:
    if as_json:
        _print_json(map(_flag_data, flags))
    elif flags:
        _print_table(
            ("Flag", "Entry", "Round", "Score", "Player", "Kind", "Evidence"),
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
    hidden = sum(entry.state == "hidden" for entry in history.entries)
    rounds = output.count(len({entry.round for entry in history.entries}), "round")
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


def print_case(case: Case, *, as_json: bool) -> None:
    if as_json:
        _print_json([_case_data(case)])
        return
    entry, replay = case.entry, case.verdict.replay
    state = "hidden" if entry.hidden else f"rank {case.rank}" if case.rank else "not on the board"
    rows = [
        ("Entry", f"{entry.id} in {entry.round}, {state}"),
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


def print_record(record: Mapping[str, Any], *, as_json: bool) -> None:
    if as_json:
        _print_json([record])
    else:
        _print_table(*((_heading(key), value) for key, value in record.items()))


def print_records(records: Sequence[Mapping[str, Any]], *, as_json: bool) -> None:
    if as_json:
        _print_json(records)
    elif records:
        _print_table(list(map(_heading, records[0])), *(list(each.values()) for each in records))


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
    marks = [entry.state] * (entry.state != "ranked") + ["offline"] * entry.offline
    return marks + [_kind(flag) for flag in history.flags if flag.entry == entry.id]


def _case_data(case: Case) -> dict[str, Any]:
    entry, nearest = case.entry, case.nearest
    return {
        **_entry_data(entry),
        "rank": case.rank,
        "screened": case.screened,
        "verdict": case.verdict.to_dict(),
        "par": case.par.score,
        "tickets": len(case.tickets),
        "ticket_number": case.ticket_number,
        "seconds_since_first_ticket": case.seconds_since_first_ticket,
        "nearest": nearest
        and {"id": nearest.entry.id, "player": nearest.player.id, **nearest.overlap.evidence()},
        "flags": list(map(_flag_data, case.flags)),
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
        "entries": list(map(_entry_data, history.entries)),
        "flags": list(map(_flag_data, history.flags)),
        "actions": list(map(_action_data, history.actions)),
    }


def _entry_data(entry: Entry | Summary) -> dict[str, Any]:
    return {key: getattr(entry, key) for key in Summary._fields} | {
        "arrived_at": spell_time(entry.arrived_at),
        "board": days.spell(entry.round),
        "hidden": entry.state == "hidden",
    }


def _flag_data(flag: Flag) -> dict[str, Any]:
    return flag._asdict() | {"board": flag.round and days.spell(flag.round)}


def _action_data(action: Action) -> dict[str, Any]:
    return action._asdict() | {"at": spell_time(action.at)}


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
