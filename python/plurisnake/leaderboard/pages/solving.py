"""Which boards the pages may run the solver on: those of closed rounds."""

from typing import Annotated

from fastapi import APIRouter, Query
from sqlalchemy import select

from plurisnake import api
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db.schema import rounds
from plurisnake.leaderboard.http.parameters import TheCompetition
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.rounds.stored import Round

router = APIRouter(include_in_schema=False)


@router.get("/solvable")
def is_solvable(
    competition: TheCompetition,
    game: api.Game,
    board: Annotated[str, Query(pattern="^[ -~]{1,1000}$")],
) -> bool:
    """An open round's board gets the same answer as an unknown one, so no search finds it."""
    found = _rounds_on(competition, game, board)
    return bool(found) and all(round.closed for round in found)


def may_solve(competition: Competition, round: Round) -> bool:
    """Whether the round has closed, and no open one has the same board."""
    return round.closed and all(
        each.closed for each in _rounds_on(competition, round.game, round.puzzle.board)
    )


def _rounds_on(competition: Competition, game: str, board: str) -> list[Round]:
    """Upcoming rounds are left out, or the answer would give their board away."""
    query = select(rounds.c.id).where(
        rounds.c.game == game, rounds.c.start == board, rounds.c.opens_at <= competition.clock()
    )
    with competition.database.read() as tx:
        found = catalog.with_ids(competition, tx, tx.execute(query).scalars().all())
    return catalog.close_if_due(competition, list(found.values()))
