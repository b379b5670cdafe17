"""What there is to play: today's puzzles, the rounds and the series."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from plurisnake.leaderboard.competition import careers, profiles, results, rounds, series
from plurisnake.leaderboard.competition.context import GAMES, Competition, end_of
from plurisnake.leaderboard.competition.days import GameDay
from plurisnake.leaderboard.competition.sessions import Credential
from plurisnake.leaderboard.pages.rendering import Reader, render
from plurisnake.leaderboard.routes.parameters import (
    ID_PATTERN,
    LARGEST_PAGE,
    TheCompetition,
    cursor_like,
)
from plurisnake.store.rounds import Round, Selection, State

router = APIRouter(include_in_schema=False)

LEADERS = 5
FEATURED = 5
PAGE = 50


@router.get("/")
def today_page(request: Request, competition: TheCompetition, reader: Reader) -> Response:
    today = competition.today()
    dailies = [rounds.read(competition, GameDay(game, today).id) for game in GAMES]
    ids = [round.id for round in dailies]
    limited = [round.id for round in dailies if round.attempts]
    featured = [*_beside_days(competition, "open"), *_beside_days(competition, "upcoming")]
    me = reader and Credential(reader.id)
    return render(
        request,
        "today.html",
        reader,
        today=today,
        yesterday=today - timedelta(days=1),
        next_day_at=end_of(today),
        dailies=dailies,
        featured=featured[:FEATURED],
        leaders={id: results.page(competition, id, LEADERS).rows for id in ids},
        players={id: results.population(competition, id) for id in ids},
        progress={id: me and profiles.progress(competition, me, id) for id in limited},
        form=reader and careers.form(competition, reader.id, ids + [each.id for each in featured]),
    )


@router.get("/rounds")
def rounds_page(
    request: Request,
    competition: TheCompetition,
    reader: Reader,
    state: State | None = None,
    within: Annotated[str | None, Query(alias="series", pattern=ID_PATTERN)] = None,
    cursor: Annotated[str | None, cursor_like(rounds.CURSOR_PATTERN)] = None,
) -> Response:
    state = state or (None if within else "open")
    page, following = rounds.listed(competition, Selection(None, within, state), PAGE, cursor)
    return render(
        request,
        "rounds.html",
        reader,
        state=state,
        within=within and series.read(competition, within),
        rounds=page,
        cursor=following,
        all_series=[] if within else series.listed(competition, LARGEST_PAGE)[0],
        form=reader and careers.form(competition, reader.id, [round.id for round in page]),
    )


@router.get("/fair-play")
def fair_play_page(request: Request, reader: Reader) -> Response:
    return render(request, "fair_play.html", reader)


def _beside_days(competition: Competition, state: State) -> list[Round]:
    found, _ = rounds.listed(competition, Selection(state=state), FEATURED + len(GAMES))
    return [round for round in found if round.day is None]
