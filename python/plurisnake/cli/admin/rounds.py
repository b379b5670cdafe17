"""The commands that say what there is to play: rounds, series and the days."""

from collections.abc import Callable
from copy import copy
from dataclasses import Field, fields
from functools import partial
from inspect import Parameter
from typing import Annotated, Any, ClassVar, Literal, get_args, get_origin

import typer

from plurisnake import api, values
from plurisnake.cli import options, output, parameters
from plurisnake.cli.admin import tables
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
    round_id,
)
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError
from plurisnake.cli.flag_groups import with_flag_groups

NONE = "none"
SCALES = get_args(api.Scale)


def _text(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False)


def _metavar(term: Field[Any]) -> str:
    kind = get_args(term.type)[0]
    if get_origin(kind) is Literal:
        return "|".join((*get_args(kind), NONE))
    unit = term.metadata.get("json_schema_extra", {}).get("x-unit", "n")
    return f"{unit.upper()}|{NONE}"


Title = Annotated[
    str | None, _text("--title", "TEXT", f"The title; by default or for {NONE}, the id.")
]
GameOption = Annotated[str | None, _text("--game", "GAME", f"{options.ANY_GAME}.")]


def _is_none(text: str) -> bool:
    return text.strip().lower() == NONE


def _resettable(flag: Parameter) -> Parameter:
    """The same flag of a puzzle, which also takes the word that resets it."""
    kind, option = get_args(flag.annotation)
    if bool in get_args(kind):
        return flag
    read, option = parameters.reader(kind, option) or str, copy(option)
    option.metavar += f"|{NONE}"
    option.parser = parameters.parser(lambda text: NONE if _is_none(text) else read(text))
    return flag.replace(annotation=Annotated[str | None, option])


class KeyFlags:
    """A flag for each of a puzzle's keys. False if none is given."""

    FLAGS: ClassVar = list(map(_resettable, options.PuzzleFlags.FLAGS))

    def __init__(self, **typed: Any) -> None:
        self._reset = {key: None for key, value in typed.items() if value == NONE}
        self._flags = options.PuzzleFlags(**typed | self._reset)

    def __bool__(self) -> bool:
        return bool(self._flags or self._reset)

    def changes(self, game: str | None) -> dict[str, Any]:
        """The keys that were typed. With a game, the engine checks them first."""
        if game is None:
            return self._flags.given | self._reset
        checked = self._flags.puzzle(game, random_seed=True).to_dict()
        return {key: checked[key] for key in ("game", *self._flags.given)} | self._reset


class TermFlags:
    """A flag for each of a round's terms."""

    FLAGS: ClassVar = [
        Parameter(
            term.name,
            Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                str | None,
                _text(options.flag_of(term.name), _metavar(term), term.metadata["description"]),
            ],
        )
        for term in fields(api.OperatorTerms)
    ]

    def __init__(self, **typed: str | None) -> None:
        self.given = {
            key: _read(key, text, partial(_term, key))
            for key, text in typed.items()
            if text is not None
        }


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
    from plurisnake.leaderboard.rounds import catalog, scheduling, stored

    with opened(db) as competition:
        now = competition.clock()
        if id is not None:
            round = scheduling.read_round(competition, round_id(competition, id))
            tables.show(round.for_operator(now), as_json=as_json)
            return
        found, _ = catalog.listed(competition, stored.Selection(), limit)
    # Today's may not be stored, and so its puzzle may still change with the pattern.
    tables.show_all([each.for_operator(now) for each in found], as_json=as_json, without="puzzle")


@with_flag_groups
def set_round(
    id: Id,
    *,
    game: GameOption = None,
    flags: KeyFlags,
    title: Title = None,
    opens_at: Annotated[
        str | None, _text("--opens-at", "TIME", "Such as 2026-04-01T18:00:00Z; by default, now.")
    ] = None,
    closes_at: Annotated[
        str | None, _text("--closes-at", "TIME", f"Such a time, now or {NONE}, the default.")
    ] = None,
    terms: TermFlags,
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
    from plurisnake.leaderboard.rounds import scheduling

    given = terms.given | {"puzzle": flags.changes(game)}
    for key, text in {"opens_at": opens_at, "closes_at": closes_at}.items():
        if text is not None:
            given[key] = _read(key, text, api.time_or_now)
    if title is not None:
        given["title"] = _read("title", title, str)
    with deciding(db, by, reason) as (competition, decision):
        round = scheduling.set_round(competition, id, given, decision)
        described = round.for_operator(competition.clock())
    tables.show(described, as_json=as_json)


def remove_round(
    id: Id, reason: Reason = "removed", by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Remove a round that has had no ticket and no entry.

    Examples:
      plurisnake admin remove-round spring-1
    """
    from plurisnake.leaderboard.rounds import scheduling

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
    from plurisnake.leaderboard.rounds import series

    with opened(db) as competition:
        if id is None:
            listed = series.listed(competition, limit).series
            tables.show_all(listed, as_json=as_json, last="rounds")
        else:
            tables.show(series.read(competition, values.parse_slug(id)), as_json=as_json)


def set_series(
    id: Id,
    rounds: Annotated[
        list[str] | None, typer.Argument(metavar="[ROUND]...", help="The rounds to sum.")
    ] = None,
    game: GameOption = None,
    first: Annotated[
        str | None, _text("--from", "DAY", f"The season's first day, or {NONE}.")
    ] = None,
    last: Annotated[str | None, _text("--to", "DAY", f"The season's last day, or {NONE}.")] = None,
    scale: Annotated[
        str | None,
        _text("--scale", "SCALE", f"score, percent, or {NONE} for percent if it has both games."),
    ] = None,
    best: Annotated[
        str | None, _text("--best", "N", f"Count each player's best N rounds, or {NONE} for all.")
    ] = None,
    title: Title = None,
    as_json: Json = False,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Make or change a series: of rounds, or of a game's days. It counts earlier entries too.

    Examples:
      plurisnake admin set-series spring spring-1 spring-2 --title "Spring Cup"
      plurisnake admin set-series march --game snake --from 2030-03-01 --to 2030-03-31 --best 20
    """
    from plurisnake.leaderboard.rounds import daily, scheduling

    with deciding(db, by, reason) as (competition, decision):
        ids = [round_id(competition, each) for each in rounds or ()]
        typed = {"rounds": ids or None, "game": game}
        changes: dict[str, Any] = {key: value for key, value in typed.items() if value is not None}
        if title is not None:
            changes["title"] = _read("title", title, str)
        for key, flag, day in (("first_day", "from", first), ("last_day", "to", last)):
            if day is not None:
                changes[key] = _read(flag, day, partial(daily.resolve_day, competition))
        if scale is not None:
            changes["scale"] = _read("scale", scale, lambda it: values.parse_choice(it, SCALES))
        if best is not None:
            changes["best"] = _read("best", best, lambda it: values.parse_int(it, 1, api.MAX_TERM))
        described = scheduling.set_series(competition, id, changes, decision)
    tables.show(described, as_json=as_json)


def remove_series(
    id: Id, reason: Reason = "removed", by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Remove a series and its ranking. Its rounds stay.

    Examples:
      plurisnake admin remove-series spring
    """
    from plurisnake.leaderboard.rounds import scheduling

    with deciding(db, by, reason) as (competition, decision):
        scheduling.remove_series(competition, id, decision)
    print(f"series {id} is removed")


@with_flag_groups
def daily(
    game: options.Game,
    *,
    flags: KeyFlags,
    terms: TermFlags,
    as_json: Json = False,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Show or change the pattern for a game's days that have no puzzle stored yet.

    Examples:
      plurisnake admin daily wipeout --attempts 1 --time-limit 1800
    """
    from plurisnake.leaderboard.rounds import scheduling

    changes = terms.given
    if flags:
        changes["options"] = flags.changes(game)
    with deciding(db, by, reason) as (competition, decision):
        if changes:
            scheduling.set_pattern(competition, game, changes, decision)
        pattern = scheduling.read_pattern(competition, game)
    tables.show(pattern, as_json=as_json)


@with_flag_groups
def schedule(
    game: options.Game,
    day: Day,
    *,
    flags: KeyFlags,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Change what is given of the puzzle of a day that has had no ticket and no entry.

    Examples:
      plurisnake admin schedule wipeout 2030-01-01 --seed 7 --move-limit 60
    """
    from plurisnake.leaderboard.rounds import daily, scheduling

    if not flags:
        raise CommandError("name the puzzle with --seed or --board, or give an option to change")
    changes = flags.changes(game)
    with deciding(db, by, reason) as (competition, decision):
        resolved = daily.resolve(competition, game, day)
        scheduling.set_daily_puzzle(competition, resolved, changes, decision)
        print(output.escape(f"{resolved} is scheduled in {competition.database.name}"))


def _read(key: str, text: str, read: Callable[[str], Any]) -> Any:
    """A flag's value, which is None for the word that resets it."""
    try:
        return None if _is_none(text) else read(text)
    except ValueError as error:
        raise CommandError(f"{options.flag_of(key)}: {error}") from None


def _term(key: str, text: str) -> Any:
    """Reads a term as its declaration in `api` says."""
    from pydantic import TypeAdapter

    declared = TypeAdapter(api.OperatorTerms).json_schema()["properties"][key]
    schema = declared["anyOf"][0]
    if schema["type"] == "string":
        return values.parse_choice(text, schema.get("enum") or [schema["const"]])
    number = values.parse_seconds(text) if declared.get("x-unit") == "seconds" else text
    return values.parse_int(number, schema["minimum"], schema["maximum"])
