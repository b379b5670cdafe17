"""`plurisnake deal`."""

import sys

from plurisnake.cli import options, output


def deal(game: options.Game, seed: options.Seed = None) -> None:
    """Print a start board.

    A terminal gets a picture too. A pipe gets only the board's text, as --board
    takes it. Without --seed, a fresh one is dealt and named.

    Examples:
      plurisnake deal wipeout --seed 7
      plurisnake deal snake > board.txt
    """
    puzzle = options.PuzzleFlags(seed=seed).puzzle(game, random_seed=True)
    if seed is None:
        output.note(f"seed: {puzzle.seed}")
    if sys.stdout.isatty() or output.use_colour():
        from plurisnake.render.terminal import print_board

        print_board(puzzle.start().frame)
        print()
    print(puzzle.board)
