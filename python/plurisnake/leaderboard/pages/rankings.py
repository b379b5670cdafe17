"""The pages of rounds and series, each with its ranking: of everyone, or of some friends."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from plurisnake.leaderboard.competition import careers, par, profiles, results, rounds, series
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.sessions import Credential
from plurisnake.leaderboard.pages.rendering import Reader, render
from plurisnake.leaderboard.routes.parameters import (
    Around,
    Cursor,
    DayOrAllTime,
    Friends,
    TheCompetition,
)

router = APIRouter(include_in_schema=False)

PAGE = 50
ONE_DAY = timedelta(days=1)


@dataclass
class _Part:
    """The part of a ranking that the address asks for."""

    friends: Friends
    cursor: Cursor = None
    around: Around = None

    def of(self, competition: Competition, id: str) -> dict[str, Any]:
        page = results.page(competition, id, PAGE, self.cursor, self.around, self.friends)
        return {"part": self, "page": page, "players": results.population(competition, id)}


Part = Annotated[_Part, Depends()]


@router.get("/boards/{game}/{day}")
def board_page(
    request: Request, competition: TheCompetition, reader: Reader, board: DayOrAllTime, part: Part
) -> Response:
    return (round_page if board.day else series_page)(request, competition, reader, board.id, part)


@router.get("/rounds/{id}")
def round_page(
    request: Request, competition: TheCompetition, reader: Reader, id: str, part: Part
) -> Response:
    round = rounds.read(competition, id)
    bins = results.spread(competition, id)
    day = round.day
    me = Credential(reader.id) if reader and round.attempts else None
    return render(
        request,
        "round.html",
        reader,
        round=round,
        bins=bins,
        par=par.find(competition, id).score if round.closed and bins else None,
        earlier=day - ONE_DAY if day and day > date.min else None,
        later=day + ONE_DAY if day and day < competition.today() else None,
        progress=me and profiles.progress(competition, me, id),
        form=reader and careers.form(competition, reader.id, [id]),
        **part.of(competition, id),
    )


@router.get("/series/{id}")
def series_page(
    request: Request, competition: TheCompetition, reader: Reader, id: str, part: Part
) -> Response:
    found = series.read(competition, id)
    ids = (found["rounds"] or [])[:PAGE]
    with competition.database.read() as tx:
        members = rounds.with_ids(competition, tx, ids)
    return render(
        request,
        "series.html",
        reader,
        series=found,
        rounds=[members[each] for each in ids if each in members],
        form=reader and careers.form(competition, reader.id, [id, *ids]),
        **part.of(competition, id),
    )
