"""The pages of rounds and series, each with its ranking: of everyone, or of some friends."""

from datetime import date, timedelta
from typing import Any

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.http.parameters import TheCompetition
from plurisnake.leaderboard.pages.parameters import TypedId
from plurisnake.leaderboard.pages.rendering import Reader, render, site_of
from plurisnake.leaderboard.rounds import catalog, daily, par, series
from plurisnake.leaderboard.rounds.stored import Selection
from plurisnake.leaderboard.scores import own_history, public_profile, rankings
from plurisnake.leaderboard.scores.parameters import TypedRankingPart as Part

router = APIRouter(include_in_schema=False)

PAGE = 50
COLUMNS = 12
ONE_DAY = timedelta(days=1)


@router.get("/boards/{game}/{day}")
def day_page(
    request: Request,
    competition: TheCompetition,
    reader: Reader,
    game: str,
    day: TypedId,
    part: Part,
) -> Response:
    found = daily.resolve(competition, game, day, or_all_time=True)
    return (round_page if found.day else series_page)(request, competition, reader, found.id, part)


@router.get("/rounds/{id}")
def round_page(
    request: Request, competition: TheCompetition, reader: Reader, id: TypedId, part: Part
) -> Response:
    round = catalog.read(competition, id)
    bins = rankings.spread(competition, id).bins
    day = round.day if round.game in site_of(request).games else None
    with competition.database.read() as tx:
        its_series = series.with_ids(tx, series.of_round(tx, round) - {_all_time(round.game)})
    me = Credential(reader.id) if reader and round.attempts else None
    return render(
        request,
        "round.html",
        reader,
        round=round,
        its_series=its_series,
        leaders=rankings.page(competition, id, 2).entries,
        bins=bins,
        par=par.find(competition, id).score if round.closed and bins else None,
        earlier=day - ONE_DAY if day and day > date.min else None,
        later=day + ONE_DAY if day and day < competition.today() else None,
        progress=me and own_history.progress(competition, me, id),
        results=reader and public_profile.results(competition, reader.id, [id]),
        **_ranking(competition, id, part),
    )


@router.get("/series/{id}")
def series_page(
    request: Request, competition: TheCompetition, reader: Reader, id: TypedId, part: Part
) -> Response:
    found = series.read(competition, id)
    ids = (found.rounds or [])[:PAGE]
    with competition.database.read() as tx:
        members = catalog.with_ids(competition, tx, ids)
    rounds = columns = [members[each] for each in ids if each in members]
    if found.game and id == _all_time(found.game):
        columns = []
    elif found.game or len(ids) > COLUMNS:
        columns = catalog.listed(competition, Selection(series=id), COLUMNS)[0][::-1]
    ranking = _ranking(competition, id, part)
    listed = [row.player for row in ranking["page"].entries]
    return render(
        request,
        "series.html",
        reader,
        series=found,
        rounds=rounds,
        columns=columns,
        numbers={each: number for number, each in enumerate(found.rounds or [], 1)},
        winners=found.final and rankings.page(competition, id, 2).entries,
        breakdown=columns and rankings.breakdown(competition, id, listed),
        results=reader and public_profile.results(competition, reader.id, [id, *ids]),
        **ranking,
    )


def _all_time(game: str) -> str:
    return daily.GameDay(game, None).id


def _ranking(competition: Competition, id: str, part: Part) -> dict[str, Any]:
    page = rankings.page(competition, id, PAGE, *part)
    return {"part": part, "page": page, "players": rankings.population(competition, id)}
