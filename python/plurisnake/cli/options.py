"""The arguments that several commands share, and what they stand for."""

import sys
from typing import Annotated, BinaryIO

import typer

from plurisnake import Puzzle, Replay, ReplayError, Wipeout
from plurisnake.cli.errors import CommandError
from plurisnake.replay import files

GAMES = ("snake", "wipeout")
STANDARD_STREAM = "-"

Game = Annotated[str, typer.Argument(metavar="GAME", help="snake or wipeout.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The seed to deal from.")]
Board = Annotated[
    str | None, typer.Option("--board", metavar="TEXT", help="A start board, in place of a seed.")
]
MoveLimit = Annotated[
    int | None,
    typer.Option("--move-limit", metavar="N", help="wipeout: the moves allowed; 100 by default."),
]
Crossing = Annotated[
    bool, typer.Option("--crossing", help="snake: let a slide cross another snake's link.")
]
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
Expect = Annotated[
    str | None, typer.Option("--expect", metavar="FILE", help="Expect the puzzle of this replay.")
]
ExpectedGame = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help="Expect this game, on --seed or --board."),
]


def puzzle(
    game: str,
    seed: int | None,
    board: str | None,
    move_limit: int | None,
    crossing: bool,
    *,
    random_seed: bool = False,
) -> Puzzle:
    """The puzzle that these options name. With `random_seed`, they may name none."""
    name = game.lower()
    if name not in GAMES:
        raise CommandError(f"there is no game {game!r}: choose {' or '.join(GAMES)}")
    if move_limit is not None and name != "wipeout":
        raise CommandError("--move-limit is for wipeout only")
    if crossing and name != "snake":
        raise CommandError("--crossing is for snake only")
    if seed is None and board is None:
        if not random_seed:
            raise CommandError("name the puzzle with --seed or --board")
        seed = _fresh_seed()
    if board is not None:
        # `--board "$(cat board.txt)"` brings along the BOM that Notepad wrote.
        board = board.removeprefix("\ufeff")
    try:
        return Puzzle(
            name, seed=seed, board=board, move_limit=move_limit, crossing=crossing or None
        )
    except ReplayError as error:
        raise CommandError(str(error)) from None


def _fresh_seed() -> int | None:
    dealt = Wipeout().puzzle
    return dealt.seed if dealt else None


def expected_puzzle(
    expect: str | None,
    game: str | None,
    seed: int | None,
    board: str | None,
    move_limit: int | None,
    crossing: bool,
) -> Puzzle | None:
    """The puzzle of `--expect` or `--game`. A check that was asked for is never dropped."""
    described = crossing or (seed, board, move_limit) != (None, None, None)
    if expect is not None:
        if game is not None or described:
            raise CommandError("name the expected puzzle with --expect or with --game, not both")
        try:
            return load(expect).puzzle
        except ReplayError as error:
            raise CommandError(f"--expect: {error}") from None
    if game is not None:
        return puzzle(game, seed, board, move_limit, crossing)
    if described:
        raise CommandError("--seed, --board, --move-limit and --crossing need --game")
    return None


def source(file: str) -> str | BinaryIO:
    """The path, or standard input for `-`."""
    return sys.stdin.buffer if file == STANDARD_STREAM else file


def load(file: str, index: int | None = None) -> Replay:
    """The file's only replay, or the one at `index`."""
    return files.load(source(file), index=index)
