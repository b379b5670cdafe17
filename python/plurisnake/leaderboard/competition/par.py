"""Par is the solver's game on a day's puzzle. It is found once and stored, so it never moves."""

from plurisnake import Replay, solver
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.store import Board, puzzles


def stored(competition: Competition, board: Board) -> Replay | None:
    with competition.database.read() as tx:
        data = puzzles.par(tx, board)
    return Replay.from_bytes(data) if data else None


def find(competition: Competition, board: Board) -> Replay:
    """Par for a board that has an entry. The first call takes the solver about a second."""
    if known := stored(competition, board):
        return known
    with competition.database.read() as tx:
        puzzle = puzzles.on_boards(tx, [board])[board].puzzle
    solution = solver.solve(puzzle, competition.par_effort, threads=1)
    found = Replay(puzzle, solution.moves, score=solution.score).to_bytes()
    with competition.database.write() as tx:
        found = puzzles.par(tx, board) or found
        puzzles.set_par(tx, board, found)
    return Replay.from_bytes(found)
