"""The commands that change something, each with a reason for the log."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from plurisnake.cli.admin.shared import LARGEST_ID, By, PlayerId, Reason, deciding, opened, who
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl

if TYPE_CHECKING:
    from plurisnake.leaderboard.competition.moderator import Moderator, Verb

Flags = Annotated[
    list[int], typer.Argument(metavar="FLAG...", min=1, max=LARGEST_ID, help="Flags' ids.")
]
Entries = Annotated[
    list[int], typer.Argument(metavar="ID...", min=1, max=LARGEST_ID, help="Entries' ids.")
]

Reports = Annotated[
    list[int], typer.Argument(metavar="REPORT...", min=1, max=LARGEST_ID, help="Reports' ids.")
]


@contextmanager
def _moderator(db: str, by: str | None, reason: str) -> Iterator[Moderator]:
    from plurisnake.leaderboard.competition.moderator import moderating

    with opened(db) as competition, moderating(competition, who(by), reason) as moderator:
        yield moderator


def _apply(
    verb: Verb, noun: str, ids: Sequence[int], state: str, call: tuple[str, str | None, str]
) -> None:
    from plurisnake.leaderboard.competition.moderator import Step

    with _moderator(*call) as moderator:
        changes = moderator.act([Step(verb, id) for id in ids])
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
    """Take entries off the boards; the player's next best counts. To undo: restore.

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
    player: PlayerId, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Take a player off the boards, and refuse their games. To undo: unban.

    Examples:
      plurisnake admin ban 5 --reason "third copy this week"
    """
    _apply("ban", "player", [player], "banned", (db, by, reason))


def unban(
    player: PlayerId, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Lift a ban, and put the player's entries back.

    Examples:
      plurisnake admin unban 5 --reason "appeal upheld"
    """
    _apply("unban", "player", [player], "free to play", (db, by, reason))


def reset_token(
    player: PlayerId, reason: Reason, by: By = None, db: DatabaseUrl = DEFAULT_DATABASE
) -> None:
    """Print a new token for a player. All of their sessions and codes end.

    Examples:
      plurisnake admin reset-token 5 --reason "lost their phone"
    """
    with _moderator(db, by, reason) as moderator:
        token = moderator.reset_token(player)
    print(token)


def erase(
    player: PlayerId,
    reason: Reason,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Erase a player and their replays. This cannot be undone.

    Examples:
      plurisnake admin erase 5 --reason "asked by letter"
    """
    from plurisnake.leaderboard.competition import moderator

    if not yes:
        typer.confirm(f"Erase player {player} and their replays for good?", abort=True, err=True)
    with deciding(db, by, reason) as (competition, decision):
        moderator.erase(competition, player, decision)
    print(f"player {player} is erased")
