"""The commands that enter a score, and export a ranking or its replays."""

import codecs
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from plurisnake import ANY_PUZZLE, Replay, verify
from plurisnake.cli import options, output
from plurisnake.cli.admin.shared import Id, Json, Name, UserId, opened
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError, Status
from plurisnake.cli.submit import print_receipt
from plurisnake.replay import atomic, files, forms


def score(
    id: Id,
    user: UserId,
    file: options.ReplayFile,
    name: Name = None,
    index: options.Index = None,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Enter a game that one of a backend's users played without a ticket.

    Examples:
      plurisnake admin score spring-1 u-1001 game.msgpack
    """
    from plurisnake.leaderboard.accounts.users import User
    from plurisnake.leaderboard.refusals import Refusal
    from plurisnake.leaderboard.scores import submissions

    data = options.load(file, index).to_bytes()
    with opened(db) as competition:
        try:
            game = submissions.offline(
                competition, User(user, name), data, verify(data, expect=ANY_PUZZLE), id
            )
            (outcome,) = submissions.commit(competition, [game])
        except Refusal as refusal:
            outcome = refusal
    if isinstance(outcome, Refusal):
        is_judged = outcome.code in ("rejected", "day_closed")
        raise CommandError(str(outcome), Status.REJECTED if is_judged else Status.WRONG_CALL)
    print_receipt(outcome, as_json=as_json)


def export(
    name: Annotated[
        str, typer.Argument(metavar="GAME|ID", help="A game, or the id of a round or a series.")
    ],
    day: Annotated[
        str | None, typer.Argument(metavar="[DAY]", help="The game's UTC date, today or all-time.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("-o", "--output", metavar="FILE", help="Write to this file.")
    ] = None,
    as_json: Json = False,
    replays: Annotated[
        bool, typer.Option("--replays", help="Write all of the round's replays to FILE instead.")
    ] = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Write a whole ranking as CSV or JSON Lines, or a round's replays.

    Examples:
      plurisnake admin export snake all-time -o board.csv
      plurisnake admin export spring-cup --json
      plurisnake admin export wipeout 2026-01-31 --replays -o day.msgpack.gz
    """
    from plurisnake.leaderboard.rounds import daily
    from plurisnake.leaderboard.scores import exports

    if replays and out is None:
        raise CommandError("--replays needs -o FILE")
    if day is None and name.lower() in options.GAMES:
        raise CommandError("a game needs its DAY: a UTC date, today or all-time")
    with opened(db) as competition:
        id = (
            name
            if day is None
            else daily.resolve(competition, name.lower(), day, or_all_time=not replays).id
        )
        own_file = competition.database.path
        if out and own_file and out.exists() and out.samefile(own_file):
            raise CommandError(f"{out} is the database itself")
        if out and replays:
            form = forms.form_of(out) or "msgpack"
            files.save_all(_fitting(exports.replays(competition, id), form), out)
            return
        as_json = as_json or (out is not None and out.suffix.lower() in (".json", ".jsonl"))
        lines = (exports.as_json_lines if as_json else exports.as_csv)(
            exports.rows(competition, id)
        )
        if out is None:
            for line in lines:
                output.write(line)
        else:
            with atomic.whole_file(out) as file:
                # Without the mark, Excel reads UTF-8 in the system's old code page.
                file.write(b"" if as_json else codecs.BOM_UTF8)
                file.writelines(lines)


def _fitting(entries: Iterable[tuple[int, Replay]], form: forms.Form) -> Iterator[Replay]:
    """One entry must not cost the others their export, whatever its player put beside the game."""
    for id, replay in entries:
        if fault := _fault_in(replay, form):
            replay, lost = replay.replace(meta=None), "its meta"
            if _fault_in(replay, form):
                game = {key: getattr(replay, key) for key in ("score", "times", "checks")}
                replay, lost = Replay(replay.puzzle, replay.moves, **game), "anything but its game"
            output.note(f"entry {id} is written without {lost}: {fault}")
        yield replay


def _fault_in(replay: Replay, form: forms.Form) -> str | None:
    try:
        list(forms.encode([replay], form))
    except ValueError as error:
        return str(error)
    return None
