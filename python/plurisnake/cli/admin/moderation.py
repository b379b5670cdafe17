"""The moderators' commands that act on single things, each with a reason for the log."""

from collections.abc import Sequence
from typing import Annotated

import typer

from plurisnake import api
from plurisnake.cli.admin.shared import LARGEST_ID, By, Reason, deciding
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl

Flags = Annotated[
    list[int], typer.Argument(metavar="FLAG...", min=1, max=LARGEST_ID, help="Flags' ids.")
]
Entries = Annotated[
    list[int], typer.Argument(metavar="ID...", min=1, max=LARGEST_ID, help="Entries' ids.")
]
Players = Annotated[
    list[int], typer.Argument(metavar="PLAYER...", min=1, max=LARGEST_ID, help="Players' ids.")
]
Reports = Annotated[
    list[int], typer.Argument(metavar="REPORT...", min=1, max=LARGEST_ID, help="Reports' ids.")
]


def _apply(
    verb: api.Verb, noun: str, ids: Sequence[int], state: str, call: tuple[str, str | None, str]
) -> None:
    from plurisnake.leaderboard.moderation.actions import Moderator

    with deciding(*call) as (competition, decision), competition.database.write() as tx:
        changes = Moderator(tx, decision).apply([api.Step(verb, id) for id in ids])
    for id, changed in zip(ids, changes, strict=True):
        print(f"{noun} {id} {'is now' if changed else 'was already'} {state}")


def dismiss(
    flags: Flags, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Dismiss flags, and release what they hold. To undo: reopen.

    Examples:
      plurisnake admin dismiss 3 4 --reason "this client sends no times"
    """
    _apply("dismiss", "flag", flags, "dismissed", (db, by, reason))


def reopen(flags: Flags, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE) -> None:
    """Reopen dismissed flags.

    Examples:
      plurisnake admin reopen 3 --reason "dismissed by mistake"
    """
    _apply("reopen", "flag", flags, "open", (db, by, reason))


def close_report(
    reports: Reports, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Close players' reports. To undo: reopen-report.

    Examples:
      plurisnake admin close-report 2 --reason "a different game altogether"
    """
    _apply("close-report", "report", reports, "closed", (db, by, reason))


def reopen_report(
    reports: Reports, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Reopen closed reports.

    Examples:
      plurisnake admin reopen-report 2 --reason "closed by mistake"
    """
    _apply("reopen-report", "report", reports, "open", (db, by, reason))


def hide(ids: Entries, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE) -> None:
    """Take entries out of the rankings; the player's next best counts. To undo: restore.

    Examples:
      plurisnake admin hide 12 --reason "a copy of entry 7"
    """
    _apply("hide", "entry", ids, "hidden", (db, by, reason))


def restore(
    ids: Entries, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Put hidden entries back, in their old places.

    Examples:
      plurisnake admin restore 12 --reason "appeal upheld"
    """
    _apply("restore", "entry", ids, "visible", (db, by, reason))


def ban(
    players: Players, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Take players out of the rankings, and refuse their games. To undo: unban.

    Examples:
      plurisnake admin ban 5 --reason "third copy this week"
    """
    _apply("ban", "player", players, "banned", (db, by, reason))


def unban(
    players: Players, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Lift bans, and put the players' entries back.

    Examples:
      plurisnake admin unban 5 --reason "appeal upheld"
    """
    _apply("unban", "player", players, "free to play", (db, by, reason))
