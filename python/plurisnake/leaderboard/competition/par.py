"""Par is the solver's game on a round's puzzle. It is found once and stored, so it never moves."""

from plurisnake import Replay, solver
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.store import rounds


def stored(competition: Competition, round: str) -> Replay | None:
    with competition.database.read() as tx:
        data = rounds.par(tx, round)
    return Replay.from_bytes(data) if data else None


def find(competition: Competition, round: str) -> Replay:
    """Par for a round that has an entry. The first call takes the solver about a second."""
    if known := stored(competition, round):
        return known
    with competition.database.read() as tx:
        puzzle = rounds.with_ids(tx, [round])[round].puzzle
    solution = solver.solve(puzzle, competition.par_effort, threads=1)
    found = Replay(puzzle, solution.moves, score=solution.score).to_bytes()
    with competition.database.write() as tx:
        found = rounds.par(tx, round) or found
        rounds.set_par(tx, round, found)
    return Replay.from_bytes(found)
