"""The commands that enter a score, and export a ranking or its replays."""

import codecs
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from plurisnake import ANY_PUZZLE, Replay, verify
from plurisnake.cli import options, output
from plurisnake.cli.admin.shared import Json, Name, UserId, opened, round_id
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError, Status
from plurisnake.cli.submit import print_receipt
from plurisnake.replay import atomic, files, forms
from plurisnake.replay.overwriting import check_overwrite


def score(
    id: Annotated[
        str, typer.Argument(metavar="ID", help="A round, or a day such as wipeout/today.")
    ],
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
        id = round_id(competition, id)
        try:
            game = submissions.offline(
                competition, User(user, name), data, verify(data, expect=ANY_PUZZLE), id
            )
            (outcome,) = submissions.commit(competition, [game])
        except Refusal as refusal:
            outcome = refusal
    if isinstance(outcome, Refusal):
        is_judged = outcome.code in ("rejected", "day_closed", "no_attempts_left")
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
        str | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="Write to this file, or to standard output for -.",
        ),
    ] = None,
    as_json: Json = False,
    replays: Annotated[
        bool, typer.Option("--replays", help="Write all of the round's replays to FILE instead.")
    ] = False,
    force: options.Force = False,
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
    if day is None and options.is_game(name):
        raise CommandError("a game needs its DAY: a UTC date, today or all-time")
    path = None if out in (None, options.STANDARD_STREAM) else Path(str(out))
    with opened(db) as competition, tempfile.TemporaryDirectory() as folder:
        id = (
            round_id(competition, name)
            if day is None
            else daily.resolve(competition, name, day, or_all_time=not replays).id
        )
        if path:
            own_file = competition.database.path
            if own_file and path.exists() and path.samefile(own_file):
                raise CommandError(f"{path} is the database itself")
            check_overwrite(path, force=force)
        # A slow reader of the output must not hold a snapshot open, which makes SQLite's log grow.
        draft = Path(folder, path.name if path else "export.jsonl")
        if replays:
            form = forms.form_to_save(draft)
            files.save_all(_fitting(exports.replays(competition, id), form), draft)
        else:
            as_json = as_json or (path is not None and forms.form_of(path) in ("json", "jsonl"))
            encode = exports.as_json_lines if as_json else exports.as_csv
            with open(draft, "wb") as raw, files.packed(raw, draft) as file:
                # Without the mark, Excel reads UTF-8 in the system's old code page.
                file.write(codecs.BOM_UTF8 if path and not as_json else b"")
                file.writelines(encode(exports.rows(competition, id)))
        _deliver(draft, path)


def _deliver(draft: Path, path: Path | None) -> None:
    with open(draft, "rb") as source:
        if path is None:
            for piece in iter(partial(source.read, 2**16), b""):
                output.write(piece)
        else:
            with atomic.whole_file(path, private=True) as target:
                shutil.copyfileobj(source, target)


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
