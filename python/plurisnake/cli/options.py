"""The arguments that several commands share, and what they stand for."""

import sys
from collections.abc import Iterator
from inspect import Parameter
from typing import Annotated, Any, BinaryIO, ClassVar, Literal

import typer

from plurisnake import ANY_PUZZLE, Puzzle, Replay, ReplayError, Wipeout, _native, values
from plurisnake.cli.errors import CommandError
from plurisnake.replay import files
from plurisnake.replay.expect import Expect

GAMES = sorted(game["name"] for game in _native.GAMES)
ANY_GAME = " or ".join(GAMES)
STANDARD_STREAM = values.STANDARD_STREAM
NO_EXPECTED_PUZZLE = (
    "say which puzzle you expect, with --game GAME --seed N or with --expect FILE; "
    "or pass --any-puzzle to accept whatever puzzle a replay's author chose"
)

Game = Annotated[str, typer.Argument(metavar="GAME", help=f"{ANY_GAME}.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The seed to deal from.")]
Player = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="A display name for the replay.")
]
ReplayFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A replay in any form, or - for standard input.")
]
Index = Annotated[
    int | None,
    typer.Option("--index", metavar="N", min=0, help="Which replay of a file of many, from 0."),
]

Force = Annotated[
    bool, typer.Option("--force", help="Replace the file even if it holds a replay or a database.")
]

_GAME_OF_OPTION = {
    option["key"]: game["name"] for game in _native.GAMES for option in game["options"]
}
_PANEL = "The puzzle"


def flag_of(key: str, value: object = True) -> str:
    """The flag that gives a puzzle's key this value.

    >>> flag_of("tail_blocks", False), flag_of("rounding", "down")
    ('--no-tail-blocks', '--rounding down')
    """
    word = key.replace("_", "-")
    if isinstance(value, bool):
        return f"--{word}" if value else f"--no-{word}"
    return f"--{word} {value}"


def _flag(key: str, kind: Any, help: str, metavar: str | None = None) -> Parameter:
    """Its value is None unless it is given."""
    names = f"{flag_of(key)}/{flag_of(key, False)}" if kind is bool else flag_of(key)
    option = typer.Option(
        names, metavar=metavar, help=help, show_default=False, rich_help_panel=_PANEL
    )
    return Parameter(
        key, Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
    )


def _switch(key: str, help: str) -> Parameter:
    option = typer.Option(flag_of(key), help=help, rich_help_panel=_PANEL)
    return Parameter(key, Parameter.KEYWORD_ONLY, default=False, annotation=Annotated[bool, option])


def _flags_of_options() -> Iterator[Parameter]:
    for game in _native.GAMES:
        for option in game["options"]:
            key, default, schema = option["key"], option["default"], option["schema"]
            kind = type(default)
            usual = flag_of(key, default) if kind is bool else default
            metavar = {int: "N", str: "|".join(schema.get("enum", ()))}.get(kind)
            help = f"{game['name']}: {option['help']}; {usual} by default."
            yield _flag(key, Literal[*schema["enum"]] if kind is str else kind, help, metavar)


class PuzzleFlags:
    """What a command was told about a puzzle, apart from its game. False if that is nothing."""

    FLAGS: ClassVar = [
        _flag("seed", int, "The seed to deal from.", "N"),
        _flag("board", str, "A start board, in place of a seed.", "TEXT"),
        _flag(
            "rules", int, "The rules' revision; by default, the lowest that has the options.", "N"
        ),
        *_flags_of_options(),
    ]

    def __init__(self, **flags: Any) -> None:
        #: By their keys in a `Puzzle`.
        self.given = {key: value for key, value in flags.items() if value is not None}

    def __bool__(self) -> bool:
        return bool(self.given)

    def __str__(self) -> str:
        """The names of the flags, for a message."""
        return ", ".join(flag_of(key, value is not False) for key, value in self.given.items())

    def puzzle(self, game: str, *, random_seed: bool = False) -> Puzzle:
        """The puzzle of this game. With `random_seed`, the flags need not name a board."""
        name, keys = values.parse_game(game), dict(self.given)
        for key, owner in _GAME_OF_OPTION.items():
            if key in keys and owner != name:
                raise CommandError(f"{flag_of(key, keys[key])} is for {owner} only")
        if "board" in keys:
            # `--board "$(cat board.txt)"` brings along the BOM that Notepad wrote.
            keys["board"] = keys["board"].removeprefix("\ufeff")
        elif "seed" not in keys:
            if not random_seed:
                raise CommandError("name the puzzle with --seed or --board")
            keys["seed"] = fresh_seed()
        try:
            return Puzzle(name, **keys)
        except ReplayError as error:
            raise CommandError(str(error)) from None


class ExpectedFlags:
    """What a command was told about the puzzle that replays must be on."""

    FLAGS: ClassVar = [
        _flag("expect", str, "Expect the puzzle of this replay.", "FILE"),
        _flag("game", str, "Expect this game, on --seed or --board.", "GAME"),
        _switch("any_puzzle", "Accept the puzzle that each replay's author chose, however easy."),
        *PuzzleFlags.FLAGS,
    ]

    def __init__(
        self, expect: str | None, game: str | None, any_puzzle: bool, **flags: Any
    ) -> None:
        self.file = expect
        self.any_puzzle = any_puzzle
        self._game = game
        self._flags = PuzzleFlags(**flags)

    def required(self) -> Expect:
        """For a command whose verdicts are its result, and so cannot go without an expectation."""
        if (puzzle := self.puzzle()) is None and not self.any_puzzle:
            raise CommandError(NO_EXPECTED_PUZZLE)
        return puzzle or ANY_PUZZLE

    def puzzle(self) -> Puzzle | None:
        """The puzzle of `--expect` or `--game`. A check that was asked for is never dropped."""
        if self.any_puzzle and (self.file is not None or self._game is not None or self._flags):
            raise CommandError("name the expected puzzle or say --any-puzzle, not both")
        if self.file is not None:
            if self._game is not None or self._flags:
                raise CommandError(
                    "name the expected puzzle with --expect or with --game, not both"
                )
            try:
                return load_puzzle(self.file)
            except ReplayError as error:
                raise CommandError(f"--expect: {error}") from None
        if self._game is not None:
            return self._flags.puzzle(self._game)
        if self._flags:
            raise CommandError(f"{self._flags} cannot go without --game")
        return None


def is_game(text: str) -> bool:
    try:
        values.parse_game(text)
    except ValueError:
        return False
    return True


def fresh_seed() -> int | None:
    dealt = Wipeout().puzzle
    return dealt.seed if dealt else None


def source(file: str) -> str | BinaryIO:
    """The path, or standard input for `-`."""
    return sys.stdin.buffer if file == STANDARD_STREAM else file


def load(file: str, index: int | None = None) -> Replay:
    """The file's only replay, or the one at `index`."""
    return files.load(source(file), index=index)


def load_puzzle(file: str) -> Puzzle:
    """The puzzle of a replay that others must match. A key that would be ignored is refused."""
    return load(file)._expected_puzzle()
