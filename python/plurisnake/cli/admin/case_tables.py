"""Lays out flags, cases, evidence and the log for a terminal."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from plurisnake import Replay, api, verify
from plurisnake._plurals import counted
from plurisnake.api.times import format_rfc3339
from plurisnake.cli.admin.tables import print_table

LISTED_ENTRIES = 10
SHOWN_META = 200


def print_flags(flags: Sequence[api.Flag]) -> None:
    rows = (
        (it.id, it.entry, it.round or "erased", it.score, _who(it), _kind(it), _message(it))
        for it in flags
    )
    print_table(("Flag", "Entry", "Round", "Score", "Player", "Kind", "Evidence"), *rows)


def print_actions(actions: Sequence[api.Action]) -> None:
    rows = (
        (format_rfc3339(it.at), it.moderator, f"{it.verb} {it.subject}", it.reason)
        for it in actions
    )
    print_table(("When", "Who", "Did", "Why"), *rows)


def print_cases(cases: Sequence[api.Case]) -> None:
    rows = (
        (
            _who(it),
            len(it.group),
            f"{it.weight:.2f}",
            it.rank,
            it.round,
            it.held,
            it.reports,
            it.signals,
        )
        for it in cases
    )
    print_table(
        ("Player", "Others", "Weight", "Rank", "Round", "Held", "Reports", "Signals"), *rows
    )


def print_leaders(found: api.Leaders) -> None:
    rows = (
        (it.rank, _who(it), it.entry, it.score, it.points, it.times_the_field, it.signals)
        for it in found.leaders
    )
    print_table(
        ("Rank", "Player", "Entry", "Score", "Solver points", "Times the field", "Signals"), *rows
    )
    if field := found.field:
        print(
            f"\nNine in ten of the first {field.players} players have at most {field.high} solver "
            f"points. Their median is {field.median}."
        )
    else:
        print("\nThe round has too few players for a field.")


def print_signals(found: Sequence[api.Distribution]) -> None:
    percents = max((each.percentiles for each in found), key=len)
    rows = (
        (
            each.game,
            each.kind,
            f"silent: {each.limit}" if each.silent else each.limit,
            f"{each.measured} of {each.entries}",
            *(f"{each.percentiles[it]:.4g}" if each.percentiles else "" for it in percents),
            each.flagged,
            " ".join(str(reading.entry) for reading in each.farthest[:3]),
        )
        for each in found
    )
    figures = (f"{percent}%" for percent in percents)
    print_table(
        ("Game", "Signal", "Flags", "Measured", *figures, "Flagged", "Farthest entries"), *rows
    )


def print_history(history: api.History) -> None:
    kinds = Counter(flag.kind for flag in history.flags if not flag.dismissed)
    hidden = sum(entry.state == "hidden" for entry in history.entries)
    rounds = counted(len({entry.round for entry in history.entries}), "round")
    print_table(
        ("Player", f"{history.name} (player {history.id}){', banned' if history.banned else ''}"),
        *([("User id", history.user)] if history.user else []),
        ("Joined", format_rfc3339(history.joined_at)),
        ("Entries", f"{len(history.entries)} in {rounds}, {hidden} hidden"),
        ("Open flags", ", ".join(f"{count} {kind}" for kind, count in kinds.items()) or "none"),
    )
    if history.entries:
        print()
        print_table(
            ("Entry", "Round", "Score", "Notes"),
            *(
                (entry.id, entry.round, entry.score, ", ".join(_notes(history, entry)))
                for entry in history.entries[:LISTED_ENTRIES]
            ),
        )
    if history.actions:
        print()
        print_actions(history.actions)


def print_evidence(entry: api.Evidence, history: api.History) -> None:
    place = f"rank {entry.rank}" if entry.rank else "not in the ranking"
    par_moves = len(Replay.from_bytes(entry.par_replay).moves)
    rows = [
        (
            "Entry",
            f"{entry.id} in {entry.round}, {place if entry.state == 'ranked' else entry.state}",
        ),
        ("Arrived", format_rfc3339(entry.arrived_at)),
        ("Score", entry.score),
        ("Par", f"{entry.par} in {counted(par_moves, 'move')}"),
        ("Verdict", f"{entry.verdict.code}: {entry.verdict.message}"),
    ]
    if replay := verify(entry.replay, expect=entry.puzzle).replay:
        pace = f" in {_duration(replay.times[-1] / 1000)}" if replay.times else ", with no times"
        rows.append(("Played", counted(len(replay.moves), "move") + pace))
        if replay.meta:
            rows.append(("Meta", repr(replay.meta)[:SHOWN_META]))
    rows += [("Tickets", _tickets(entry)), ("Nearest", _nearest(entry.nearest))]
    rows += [(f"Flag {flag.id}", f"{_kind(flag)}: {_message(flag)}") for flag in entry.flags] or [
        ("Flags", "none" if entry.screened else "not screened yet")
    ]
    print_table(*rows)
    print()
    print_history(history)


def print_case_file(file: api.CaseFile) -> None:
    rows = [("Case", "none is open")]
    if case := file.case:
        stake = f"rank {case.rank} in {case.round}" if case.rank else "no rank"
        rows = [("Case", f"weight {case.weight:.2f}, {stake} at stake, {case.held} held")]
    rows += [(f"Flag {flag.id}", _about(flag)) for flag in file.flags[:LISTED_ENTRIES]]
    if (more := len(file.flags) - LISTED_ENTRIES) > 0:
        rows.append(("", f"and {counted(more, 'more flag')}"))
    for report in file.reports:
        subject = f" on entry {report.entry}" if report.entry else ""
        reporter = f"{report.reporter_name} (player {report.reporter})"
        rows.append((f"Report {report.id}", f"by {reporter}{subject}: {report.reason}"))
    for member in file.group:
        notes = ["sent it first"] * member.first + member.signals
        rows.append(("Same line", f"{_who(member)}: {', '.join(notes)}"))
    rows += [("Copied by", f"{_who(it)}, {_about(it)}") for it in file.copied[:LISTED_ENTRIES]]
    print_table(*rows)
    print()
    print_history(file.player)


def _tickets(entry: api.Evidence) -> str:
    parts = [f"{entry.tickets} taken for this puzzle"]
    if entry.offline:
        parts.append("this game was sent offline, without one")
    if entry.ticket_number:
        parts.append(f"this game used number {entry.ticket_number}")
    if (seconds := entry.seconds_since_first_ticket) is not None:
        parts.append(f"it arrived {_duration(seconds)} after the first")
    return "; ".join(parts)


def _nearest(nearest: api.Nearest | None) -> str:
    if nearest is None:
        return "no earlier entry by another player"
    shared = f"{nearest.shared} of {counted(nearest.moves, 'move')} shared"
    return f"entry {nearest.id} by {_who(nearest)}, score {nearest.score}: {shared}"


def _notes(history: api.History, entry: api.EntrySummary) -> list[str]:
    marks = [entry.state] * (entry.state != "ranked") + ["offline"] * entry.offline
    return marks + [_kind(flag) for flag in history.flags if flag.entry == entry.id]


def _about(flag: api.Flag) -> str:
    return f"{_kind(flag)} on entry {flag.entry}: {_message(flag)}"


def _who(record: api.Flag | api.Case | api.Nearest | api.GroupMember | api.Leader) -> str:
    return f"{record.name} (player {record.player})"


def _kind(flag: api.Flag) -> str:
    return f"{flag.kind} (dismissed)" if flag.dismissed else flag.kind


def _message(flag: api.Flag) -> str:
    return str(flag.evidence.get("message", ""))


def _duration(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))
