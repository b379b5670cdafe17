"""Each game's puzzle of the day, and the day's closing."""

import re
from datetime import date

from plurisnake import Puzzle
from plurisnake.leaderboard.competition.context import (
    GAMES,
    Competition,
    end_of,
    keyed_hash,
)
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Board, Transaction, moderation, puzzles
from plurisnake.store.boards import ALL_TIME
from plurisnake.store.puzzles import DailyPuzzle

SEEDS = 2**53
DATE = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


def board_named(competition: Competition, game: str, day: str, *, daily: bool = False) -> Board:
    """Reads a game, and a date, `today` or, unless the board must be `daily`, `all-time`."""
    if game not in GAMES:
        raise Refusal("not_found", f"the games are {' and '.join(GAMES)}")
    if day == "today":
        return Board.of(game, competition.today())
    if day == ALL_TIME and not daily:
        return Board.of(game, None)
    try:
        return Board.of(game, date.fromisoformat(day if DATE.fullmatch(day) else ""))
    except ValueError:
        others = "today" if daily else f"today or {ALL_TIME}"
        raise Refusal("not_found", f"a day is a date such as 2026-01-31, or {others}") from None


def give_out(tx: Transaction, board: Board) -> DailyPuzzle:
    """The day's puzzle, dealt from the secret and stored whole if this is its first showing."""
    if daily := puzzles.on_board(tx, board):
        return daily
    puzzle = Puzzle(board.game, seed=int.from_bytes(keyed_hash(tx, "seed", board)) % SEEDS)
    puzzles.put(tx, board, puzzle)
    return DailyPuzzle(board, puzzle, closes_at=None, closed=False)


def closing_time(competition: Competition, daily: DailyPuzzle) -> float:
    return daily.closes_at or end_of(daily.board.day) + competition.grace


def is_over(competition: Competition, daily: DailyPuzzle) -> bool:
    """Whether the day has closed, in the database or by this process's clock."""
    return daily.closed or competition.clock() >= closing_time(competition, daily)


def fix(competition: Competition, tx: Transaction, daily: DailyPuzzle) -> DailyPuzzle:
    """Settles the puzzle and its closing time for good, before its first ticket or entry."""
    if daily.fixed:
        return daily
    closes_at = closing_time(competition, daily)
    puzzles.fix(tx, daily.board, closes_at)
    return daily._replace(closes_at=closes_at)


def day_closed(board: Board) -> Refusal:
    return Refusal("day_closed", f"{board.period} has closed")


def has_closed(competition: Competition, board: Board) -> bool:
    """Whether the day's replays may be shown.

    The closing is written down before it is acted on. So once any process has said yes, none
    accepts another score, however slow its clock.
    """
    with competition.database.read() as tx:
        daily = puzzles.on_board(tx, board)
    if daily is None or not is_over(competition, daily):
        return False
    if not daily.closed:
        with competition.database.write() as tx:
            puzzles.close(tx, board)
    return True


def read_puzzle(competition: Competition, board: Board) -> DailyPuzzle:
    with competition.database.write() as tx:
        return give_out(tx, board)


def schedule(
    competition: Competition, board: Board, puzzle: Puzzle, decision: moderation.Decision
) -> DailyPuzzle:
    """Sets a day's puzzle. Setting the one that it already has changes nothing."""
    if puzzle.game != board.game:
        raise Refusal("bad_puzzle", f"this is a {puzzle.game} puzzle, not a {board.game} one")
    with competition.database.write() as tx:
        daily = puzzles.on_board(tx, board)
        if daily and daily.puzzle == puzzle:
            return daily
        if daily and daily.fixed:
            raise Refusal("puzzle_fixed", f"{board} has had a ticket or an entry: it cannot change")
        puzzles.put(tx, board, puzzle)
        moderation.log(tx, decision, "schedule", board, None)
        return give_out(tx, board)
