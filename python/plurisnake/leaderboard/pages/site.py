"""Today's puzzles, ranked play, the boards and the replays of closed days."""

from datetime import date, timedelta

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard.competition import days, par, results, rounds
from plurisnake.leaderboard.competition.context import GAMES, end_of, spell_time
from plurisnake.leaderboard.pages.large_replays import fit_to_show
from plurisnake.leaderboard.pages.rendering import html, render, root_of
from plurisnake.leaderboard.routes.parameters import (
    Around,
    Cursor,
    DayOrAllTime,
    EntryId,
    TheCompetition,
    service_of,
)
from plurisnake.render.html import viewer_html

router = APIRouter(include_in_schema=False)

LEADERS = 5
PAGE = 50
ONE_DAY = timedelta(days=1)
READING = ["GET", "HEAD"]


@router.api_route("/", methods=READING)
def today_page(request: Request, competition: TheCompetition) -> Response:
    today = competition.today()
    boards = [days.GameDay(game, today) for game in GAMES]
    return render(
        request,
        "today.html",
        today=today,
        yesterday=today - ONE_DAY,
        next_day_at=spell_time(end_of(today)),
        leaders={board: results.page(competition, board.id, LEADERS).rows for board in boards},
        players={board: results.population(competition, board.id) for board in boards},
    )


@router.api_route("/play/{game}", methods=READING)
def play_page(request: Request, competition: TheCompetition, game: str) -> Response:
    board = days.named(competition, game, "today")
    return render(request, "play.html", game=board.game, service=service_of(request))


@router.api_route("/account", methods=READING)
def account_page(request: Request) -> Response:
    return render(request, "account.html", service=service_of(request))


@router.api_route("/boards/{game}/{day}", methods=READING)
def board_page(
    request: Request,
    competition: TheCompetition,
    board: DayOrAllTime,
    cursor: Cursor = None,
    around: Around = None,
) -> Response:
    page = results.page(competition, board.id, PAGE, cursor, around)
    today = competition.today()
    day = board.day
    closed = day is not None and rounds.read(competition, board.id).closed
    solution = par.find(competition, board.id) if closed and page.rows else None
    return render(
        request,
        "board.html",
        board=board,
        rows=page.rows,
        players=results.population(competition, board.id),
        is_first_page=cursor is None and around is None,
        cursor=page.next_cursor,
        around=around,
        closed=closed,
        par=solution and solution.score,
        day=day,
        today=today,
        earlier=day - ONE_DAY if day and day > date.min else None,
        later=day + ONE_DAY if day and day < today else None,
    )


@router.api_route("/replays/{id}", methods=READING)
def replay_page(request: Request, competition: TheCompetition, id: EntryId) -> Response:
    entry, player = results.replay(competition, id)
    solution = par.find(competition, entry.round)
    daily = days.of_round(entry.round)
    page = viewer_html(
        fit_to_show(entry.data),
        solution,
        expect=solution.puzzle,
        labels=(player.name, "Par: the solver's game"),
        title=rounds.read(competition, entry.round).title,
        par=solution,
        back=("Leaderboard", root_of(request) + (f"boards/{daily}" if daily else "")),
    )
    # The viewer is one file, and carries a strict policy of its own.
    return html(page, policy="frame-ancestors 'self'")
