"""The pages that run the engine: ranked play, practice and replays.

While a round is open, its pages get neither its par nor permission to start the solver.
"""

from base64 import b64encode

from fastapi import APIRouter, Request, Response

from plurisnake.api import GAMES
from plurisnake.leaderboard import serialize
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.http.parameters import TheCompetition, parse_id
from plurisnake.leaderboard.pages import solving
from plurisnake.leaderboard.pages.parameters import TypedId
from plurisnake.leaderboard.pages.rendering import (
    WITH_ENGINE,
    WITH_SOLVER,
    Reader,
    path_of,
    render,
)
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import catalog, par
from plurisnake.leaderboard.rounds.daily import GameDay
from plurisnake.leaderboard.scores import public_profile, rankings

router = APIRouter(include_in_schema=False)


@router.get("/play/{id}")
def play_page(
    request: Request, competition: TheCompetition, reader: Reader, id: TypedId
) -> Response:
    """`id` is a round, or a game for its round of today."""
    round = catalog.read(competition, GameDay(id, competition.today()).id if id in GAMES else id)
    data = {
        "round": serialize.to_dict(round.for_players(competition.clock())),
        "ranking": path_of(round.id),
        "isToday": id in GAMES,
    }
    return render(request, "play.html", reader, policy=WITH_ENGINE, data=data, round=round)


@router.get("/practice/{id}")
def practice_page(
    request: Request, competition: TheCompetition, reader: Reader, id: TypedId
) -> Response:
    """`id` is a game, or a round that has closed."""
    round = None if id in GAMES else catalog.read(competition, id)
    if round and not round.closed:
        raise Refusal("day_open", "this round can be played unranked once it has closed")
    game = round.puzzle.game if round else id
    data = {
        "game": game,
        "puzzle": round and round.puzzle.to_dict(),
        "maySolve": round and solving.may_solve(competition, round),
    }
    return render(request, "practice.html", reader, policy=WITH_SOLVER, data=data, round=round)


@router.get("/replays/{id}")
def replay_page(
    request: Request, competition: TheCompetition, reader: Reader, id: TypedId, beside: str = "own"
) -> Response:
    """Another player's game opens beside the reader's best in that round, or else beside par."""
    entry, player = rankings.replay(
        competition, parse_id(id, "replay"), reader and Credential(reader.id)
    )
    round = catalog.read(competition, entry.round)
    may_solve = solving.may_solve(competition, round)
    solution = par.find(competition, round.id).to_bytes() if may_solve else None
    own = None
    if reader and reader.id != player.id and round.closed:
        own = public_profile.results(competition, reader.id, [round.id]).places.get(round.id)
    data = {
        "entry": entry.id,
        "label": player.name,
        "own": own.entry if own and not (may_solve and beside == "par") else None,
        "par": solution and b64encode(solution).decode(),
        "puzzle": round.puzzle.to_dict(),
        "ranking": path_of(round.id),
    }
    policy = WITH_SOLVER if may_solve else WITH_ENGINE
    values = {"title": round.title, "round": round, "owner": player, "entry": entry, "own": own}
    return render(request, "replay.html", reader, policy=policy, data=data, **values)


@router.get("/view")
def view_page(request: Request, reader: Reader) -> Response:
    """Opens a file, or a game in the address's fragment, which never reaches the server."""
    return render(request, "replay.html", reader, policy=WITH_SOLVER, title="Open a replay")
