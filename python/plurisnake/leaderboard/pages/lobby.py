"""What there is to play: today's puzzles, the rounds and the series."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from plurisnake import api
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition, end_of
from plurisnake.leaderboard.http.parameters import LARGEST_PAGE, TheCompetition, cursor_like
from plurisnake.leaderboard.pages.rendering import Reader, render
from plurisnake.leaderboard.rounds import catalog, daily, series
from plurisnake.leaderboard.rounds.stored import Round, Selection
from plurisnake.leaderboard.scores import own_history, public_profile, rankings
from plurisnake.leaderboard.site import settings

router = APIRouter(include_in_schema=False)

LEADERS = 5
FEATURED = 5
PAGE = 50


@router.get("/")
def today_page(request: Request, competition: TheCompetition, reader: Reader) -> Response:
    today = competition.today()
    ids = daily.todays_ids(competition, settings.read(competition).games)
    dailies = [catalog.read(competition, id) for id in ids]
    limited = [round.id for round in dailies if round.attempts]
    featured = [*_not_daily(competition, "open"), *_not_daily(competition, "upcoming")]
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
        leaders={id: rankings.page(competition, id, LEADERS).entries for id in ids},
        players={id: rankings.population(competition, id) for id in ids},
        progress={id: me and own_history.progress(competition, me, id) for id in limited},
        results=reader
        and public_profile.results(competition, reader.id, ids + [each.id for each in featured]),
    )


@router.get("/rounds")
def rounds_page(
    request: Request,
    competition: TheCompetition,
    reader: Reader,
    state: api.RoundState | None = None,
    within: Annotated[str | None, Query(alias="series", pattern=api.ID_PATTERN)] = None,
    cursor: Annotated[str | None, cursor_like(catalog.CURSOR_PATTERN)] = None,
) -> Response:
    state = state or (None if within else "open")
    page, following = catalog.listed(competition, Selection(None, within, state), PAGE, cursor)
    return render(
        request,
        "rounds.html",
        reader,
        state=state,
        within=within and series.read(competition, within),
        rounds=page,
        cursor=following,
        all_series=[] if within else series.listed(competition, LARGEST_PAGE).series,
        results=reader
        and public_profile.results(competition, reader.id, [round.id for round in page]),
    )


@router.get("/fair-play")
def fair_play_page(request: Request, reader: Reader) -> Response:
    return render(request, "fair_play.html", reader)


def _not_daily(competition: Competition, state: api.RoundState) -> list[Round]:
    found, _ = catalog.listed(competition, Selection(state=state), FEATURED + len(api.GAMES))
    return [round for round in found if round.day is None]
