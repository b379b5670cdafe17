"""Puzzles, verdicts and stateless play."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

from plurisnake import _native
from plurisnake._native import Puzzle
from plurisnake.api.records import ABSENT, Json, Natural, closed_record, doc, record, whole_number

GAMES = tuple(sorted(game["name"] for game in _native.GAMES))


def _game_name(given: Any) -> Any:
    """The engine knows a game's other spellings, such as its title."""
    with suppress(ValueError, TypeError):
        return Puzzle(given, seed=0).game
    return given


def _option_fields() -> Iterator[tuple[str, Any, Any]]:
    """Ranges are only documented here. It is the engine that enforces them."""
    revisions = {"type": "integer", "minimum": 1, "maximum": _native.LATEST_RULES}
    lowest = "By default, the lowest revision that has the options given."
    yield (
        "rules",
        Annotated[int, whole_number(schema=revisions)] | None,
        doc(lowest, default=ABSENT),
    )
    for game in _native.GAMES:
        for option in game["options"]:
            kind, schema = type(option["default"]), option["schema"]
            form = (
                whole_number(schema=schema)
                if kind is int
                else Json(kind, strict=True, schema=schema)
            )
            text = (
                f"{game['name']} only, from revision {option['since']}: {option['help']}. "
                f"By default {json.dumps(option['default'])}."
            )
            yield option["key"], Annotated[kind, form] | None, doc(text, default=ABSENT)


def _with_board(game: tuple[str, Any, Any]) -> list[tuple[str, Any, Any]]:
    rules, *options = _option_fields()
    seed = ("seed", Natural | None, doc(default=ABSENT))
    return [game, rules, seed, ("board", str | None, doc(default=ABSENT)), *options]


if TYPE_CHECKING:
    Game: TypeAlias = str
    PuzzleKeys: TypeAlias = Any
    PuzzleChange: TypeAlias = Any
    PuzzleOptions: TypeAlias = Any
else:
    Game = Annotated[str, Json(Literal[GAMES], before=_game_name)]
    PuzzleKeys = closed_record(
        "PuzzleKeys",
        "The replay keys that name a puzzle. It needs a seed or a board.",
        _with_board(("game", Game, doc(examples=["wipeout"]))),
    )
    PuzzleChange = closed_record(
        "PuzzleChange",
        "A puzzle's keys. One that is left out keeps its value, and null resets it.",
        _with_board(("game", Game | None, doc(default=ABSENT, examples=["wipeout"]))),
    )
    PuzzleOptions = closed_record(
        "PuzzleOptions",
        "A puzzle's keys, without a seed or a board.",
        [("game", Game | None, doc(default=ABSENT)), *_option_fields()],
    )

PuzzleAsKeys = Annotated[Puzzle, Json(PuzzleKeys, write=lambda it: PuzzleKeys(**it.to_dict()))]


@record
class Verdict:
    """What a replay proves."""

    ok: bool
    code: str = doc("ok, or why the replay proves nothing.")
    message: str
    score: int | None = doc("Computed by the server.")
    move: int | None = doc("The move at fault, counted from 1.")
    rule: str | None
    cell: str | None
    empty: int | None
    moves_left: int | None
    puzzle: PuzzleAsKeys | None
    fingerprint: str | None = doc("Covers the puzzle and the moves alone.")
    index: int | None = doc("Null here. In a file of many, the replay's number.")
    offset: int | None = doc("Null here. In a file of many, the replay's first byte.")


# The engine reads moves, and stops at the first bad one. Pydantic would list every error.
_MOVE_FORMS = [{"type": name} for name in ("string", "integer", "array")]
_Move = Annotated[Any, Json(Any, schema={"anyOf": _MOVE_FORMS})]


@record
class PlayRequest:
    """Moves to play on a puzzle."""

    puzzle: PuzzleKeys = doc(examples=[{"game": "wipeout", "seed": 7}])
    moves: list[_Move] = doc("Text or codes.", default=[])
    first: Natural = doc("The number of the first frame wanted.", default=0)


@record
class IllegalMove:
    """A move that the rules forbid."""

    move: int
    rule: str
    cell: str | None
    message: str


@record
class Played:
    """The frames, up to the first illegal move."""

    frames: list[dict[str, Any]] = doc("Their layout may change.")
    refusal: IllegalMove | None


@record
class Health:
    """The server is ready."""

    status: Literal["ok"]
