"""The commands that say what there is to play."""

from plurisnake.cli import options, output
from plurisnake.cli.admin.shared import By, Day, Reason, opened, who
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl


@options.takes_puzzle
def schedule(
    game: options.Game,
    day: Day,
    *,
    flags: options.PuzzleFlags,
    reason: Reason = "scheduled",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Set the puzzle of a day that has had no ticket and no entry.

    Examples:
      plurisnake admin schedule wipeout 2030-01-01 --seed 7 --move-limit 60
    """
    from plurisnake.leaderboard.competition import days, moderator

    puzzle = flags.puzzle(game)
    with opened(db, create=True) as competition:
        target = days.board_named(competition, puzzle.game, day, daily=True)
        days.schedule(competition, target, puzzle, moderator.decide(competition, who(by), reason))
        print(output.escape(f"{target} is scheduled in {competition.database.name}"))
