"""What there is to play: today's puzzles, the rounds and the series."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from plurisnake import api
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition, end_of
from plurisnake.leaderboard.http.parameters import LARGEST_PAGE, TheCompetition, cursor_like
from plurisnake.leaderboard.pages.parameters import TYPED_ID, TypedState
from plurisnake.leaderboard.pages.rendering import Reader, render, site_of
from plurisnake.leaderboard.rounds import catalog, daily, series
from plurisnake.leaderboard.rounds.daily import GameDay
from plurisnake.leaderboard.rounds.stored import Round, Selection
from plurisnake.leaderboard.scores import own_history, public_profile, rankings

router = APIRouter(include_in_schema=False)

LEADERS = 5
FEATURED = 5
PAGE = 50


@router.get("/")
def today_page(request: Request, competition: TheCompetition, reader: Reader) -> Response:
    today, games = competition.today(), site_of(request).games
    yesterday = today - timedelta(days=1)
    dailies = [catalog.read(competition, id) for id in daily.todays_ids(competition, games)]
    yesterdays = [catalog.read(competition, GameDay(game, yesterday).id) for game in games]
    featured = [*_not_daily(competition, "open"), *_not_daily(competition, "upcoming")][:FEATURED]
    running = series.running(competition, games, FEATURED)
    ranked = [each.id for each in (*dailies, *yesterdays)] + [each.id for each in running]
    leaders = {id: rankings.page(competition, id, LEADERS).entries for id in ranked}
    limited = [round.id for round in dailies if round.attempts]
    me = reader and Credential(reader.id)
    shown = ranked + [each.id for each in featured]
    results = public_profile.results(competition, reader.id, shown) if reader else None
    unranked = results.held | results.hidden if results else set()
    return render(
        request,
        "today.html",
        reader,
        today=today,
        yesterday=yesterday,
        next_day_at=end_of(today),
        dailies=dailies,
        yesterdays=[each for each in yesterdays if leaders[each.id] or each.id in unranked],
        featured=featured,
        running=running,
        leaders=leaders,
        players={each.id: rankings.population(competition, each.id) for each in dailies},
        progress={id: me and own_history.progress(competition, me, id) for id in limited},
        results=results,
    )


@router.get("/rounds")
def rounds_page(
    request: Request,
    competition: TheCompetition,
    reader: Reader,
    state: TypedState = None,
    within: Annotated[str | None, Query(alias="series", pattern=api.ID_PATTERN), TYPED_ID] = None,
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
