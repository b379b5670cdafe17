"""Par is the solver's game on a round's puzzle. It is found once and stored, so it never moves."""

from sqlalchemy import select, update

from plurisnake import Replay, solver
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.db.schema import rounds
from plurisnake.leaderboard.rounds import stored


def if_known(tx: Transaction, round: str) -> Replay | None:
    data = tx.execute(select(rounds.c.par).where(rounds.c.id == round)).scalar()
    return Replay.from_bytes(data) if data else None


def find(competition: Competition, round: str) -> Replay:
    """Par for a round that has an entry. The first call takes the solver about a second."""
    with competition.database.read() as tx:
        if known := if_known(tx, round):
            return known
        puzzle = stored.with_ids(tx, [round])[round].puzzle
    solution = solver.solve(puzzle, competition.par_effort, threads=1)
    found = Replay(puzzle, solution.moves, score=solution.score)
    with competition.database.write() as tx:
        found = if_known(tx, round) or found
        tx.execute(update(rounds).where(rounds.c.id == round).values(par=found.to_bytes()))
    return found
