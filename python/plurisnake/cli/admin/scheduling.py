"""The commands that say what there is to play: rounds, series and the days."""

import time
from collections.abc import Iterator
from typing import Annotated, Any

import typer

from plurisnake.cli import options, output
from plurisnake.cli.admin.shared import (
    DEFAULT_LIMIT,
    By,
    Day,
    Id,
    Json,
    Limit,
    Reason,
    deciding,
    opened,
)
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError

NONE = "none"
_TERMS = ("attempts", "time_limit", "hold_top")


def _text(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


Title = Annotated[str | None, _text("--title", "TEXT", "The title; by default, the id.")]
GameOption = Annotated[str | None, _text("--game", "GAME", f"{options.ANY_GAME}.")]
Attempts = Annotated[str | None, _text("--attempts", "N", f"Tickets for each player, or {NONE}.")]
TimeLimit = Annotated[
    str | None, _text("--time-limit", "SECONDS", f"How long a ticket lasts, or {NONE}.")
]
HoldTop = Annotated[
    str | None, _text("--hold-top", "N", f"Hold suspect entries that rank this high, or {NONE}.")
]


def rounds(
    id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this round alone.")] = None,
    limit: Limit = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List the rounds, the last to open first, or show one with its puzzle.

    Examples:
      plurisnake admin rounds
      plurisnake admin rounds spring-1 --json
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import rounds, scheduling
    from plurisnake.store.rounds import Selection

    with opened(db) as competition:
        if id is None:
            found, _ = rounds.listed(competition, Selection(), limit)
        else:
            found = [scheduling.read_round(competition, id)]
        described = [
            rounds.describe(each, competition.clock(), for_operator=True) for each in found
        ]
    if id is None:
        # Today's may not be stored, and so its puzzle may still change with the pattern.
        for each in described:
            del each["puzzle"]
        tables.print_records(described, as_json=as_json)
    else:
        tables.print_record(described[0], as_json=as_json)


@options.takes_puzzle
def set_round(
    id: Id,
    *,
    game: GameOption = None,
    flags: options.PuzzleFlags,
    title: Title = None,
    opens_at: Annotated[
        str | None, _text("--opens-at", "TIME", "Such as 2026-04-01T18:00:00Z; by default, now.")
    ] = None,
    closes_at: Annotated[
        str | None, _text("--closes-at", "TIME", f"Such a time, now or {NONE}, the default.")
    ] = None,
    attempts: Attempts = None,
    time_limit: TimeLimit = None,
    hold_top: HoldTop = None,
    as_json: Json = False,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Make a round, or change what is given of one. With no seed or board, its own is secret.

    Examples:
      plurisnake admin set-round spring-1 --game wipeout --attempts 1 --time-limit 900
      plurisnake admin set-round spring-1 --closes-at 2030-04-08T18:00:00Z
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import rounds, scheduling

    given = _terms(attempts, time_limit, hold_top) | dict(_times(opens_at, closes_at))
    if title is not None:
        given["title"] = title
    if game is not None:
        given["puzzle"] = _keys(game, flags)
    elif flags:
        raise CommandError(f"{flags} cannot go without --game")
    with deciding(db, by, reason, create=game is not None) as (competition, decision):
        round = scheduling.define_round(competition, id, given, decision, amend=True)
        described = rounds.describe(round, competition.clock(), for_operator=True)
    tables.print_record(described, as_json=as_json)


def remove_round(
    id: Id, reason: Reason = "removed", by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Remove a round that has had no ticket and no entry.

    Examples:
      plurisnake admin remove-round spring-1
    """
    from plurisnake.leaderboard.competition import scheduling

    with deciding(db, by, reason) as (competition, decision):
        scheduling.remove_round(competition, id, decision)
    print(f"round {id} is removed")


def series(
    id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this one alone.")] = None,
    limit: Limit = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List the series, or show one.

    Examples:
      plurisnake admin series
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import series

    with opened(db) as competition:
        if id is None:
            tables.print_records(series.listed(competition, limit)[0], as_json=as_json)
        else:
            tables.print_record(series.read(competition, id), as_json=as_json)


def set_series(
    id: Id,
    rounds: Annotated[
        list[str] | None, typer.Argument(metavar="[ROUND]...", help="The rounds to sum.")
    ] = None,
    game: GameOption = None,
    first: Annotated[str | None, _text("--from", "DAY", "The season's first day.")] = None,
    last: Annotated[str | None, _text("--to", "DAY", "The season's last day.")] = None,
    title: Title = None,
    as_json: Json = False,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Make or replace a series: of rounds, or of a game's days. It counts earlier entries too.

    Examples:
      plurisnake admin set-series spring spring-1 spring-2 --title "Spring Cup"
      plurisnake admin set-series march --game snake --from 2030-03-01 --to 2030-03-31
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import days, series

    game = game and game.lower()
    with deciding(db, by, reason, create=game is not None) as (competition, decision):
        if not game and (first or last):
            raise CommandError("--from and --to cannot go without --game")
        ends = (
            days.named(competition, game or "", day, daily=True).day if day is not None else None
            for day in (first, last)
        )
        members = series.members_of(rounds or None, game, *ends)
        described = series.define(competition, id, title, members, decision)
    tables.print_record(described, as_json=as_json)


def remove_series(
    id: Id, reason: Reason = "removed", by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Remove a series and its ranking. Its rounds stay.

    Examples:
      plurisnake admin remove-series spring
    """
    from plurisnake.leaderboard.competition import series

    with deciding(db, by, reason) as (competition, decision):
        series.remove(competition, id, decision)
    print(f"series {id} is removed")


@options.takes_puzzle
def daily(
    game: options.Game,
    *,
    flags: options.PuzzleFlags,
    attempts: Attempts = None,
    time_limit: TimeLimit = None,
    hold_top: HoldTop = None,
    as_json: Json = False,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Show or change the pattern for a game's days that have no puzzle stored yet.

    Any option of the puzzle replaces all of the pattern's options.

    Examples:
      plurisnake admin daily wipeout --attempts 1 --time-limit 1800
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import scheduling

    changes = _terms(attempts, time_limit, hold_top)
    if flags:
        changes["puzzle"] = _keys(game, flags)
    with deciding(db, by, reason, create=bool(changes)) as (competition, decision):
        pattern = scheduling.read_pattern(competition, game.lower())
        if changes:
            changed = pattern._replace(**changes)
            pattern = scheduling.set_pattern(competition, game.lower(), changed, decision)
    tables.print_record(pattern._asdict(), as_json=as_json)


@options.takes_puzzle
def schedule(
    game: options.Game,
    day: Day,
    *,
    flags: options.PuzzleFlags,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Set the puzzle of a day that has had no ticket and no entry.

    Examples:
      plurisnake admin schedule wipeout 2030-01-01 --seed 7 --move-limit 60
    """
    from plurisnake.leaderboard.competition import days, scheduling

    puzzle = flags.puzzle(game)
    with deciding(db, by, reason, create=True) as (competition, decision):
        daily = days.named(competition, puzzle.game, day, daily=True)
        scheduling.set_days_puzzle(competition, daily, puzzle, decision)
        print(output.escape(f"{daily} is scheduled in {competition.database.name}"))


def _keys(game: str, flags: options.PuzzleFlags) -> dict[str, Any]:
    """The puzzle's keys, with no seed unless the flags name one."""
    keys = flags.puzzle(game, random_seed=True).to_dict()
    if not flags.given.keys() & {"seed", "board"}:
        del keys["seed"]
    return keys


def _terms(*texts: str | None) -> dict[str, Any]:
    from plurisnake.leaderboard.competition.scheduling import MAX_TERM

    terms: dict[str, Any] = {}
    for key, text in zip(_TERMS, texts, strict=True):
        least = 0 if key == "hold_top" else 1
        if text is None:
            continue
        if text.lower() == NONE:
            terms[key] = None
        elif text.isdecimal() and least <= float(text) <= MAX_TERM:
            terms[key] = int(text)
        else:
            flag = options.flag_of(key)
            raise CommandError(f"{flag} is a whole number from {least} to {MAX_TERM:,}, or {NONE}")
    return terms


def _times(opens_at: str | None, closes_at: str | None) -> Iterator[tuple[str, float | None]]:
    from plurisnake.leaderboard.competition.context import parse_time

    words = {NONE: None, "now": time.time() // 1}
    for key, text in {"opens_at": opens_at, "closes_at": closes_at}.items():
        try:
            if text is not None:
                yield key, words[text.lower()] if text.lower() in words else parse_time(text)
        except ValueError as error:
            raise CommandError(f"{options.flag_of(key)}: {error}") from None
