"""The commands that issue and revoke moderators' keys."""

from typing import Annotated

import typer

from plurisnake.cli import output
from plurisnake.cli.admin import tables
from plurisnake.cli.admin.shared import LARGEST_ID, By, Json, Reason, deciding, opened
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl

Name = Annotated[str, typer.Argument(metavar="NAME", help="What the log calls the moderator.")]


def moderators(as_json: Json = False, db: DatabaseUrl = DEFAULT_DATABASE) -> None:
    """List the moderators who have a key.

    Examples:
      plurisnake admin moderators
    """
    from plurisnake.leaderboard.accounts import moderator_keys

    with opened(db) as competition:
        holders = moderator_keys.listed(competition, LARGEST_ID).moderators
    tables.show_all(holders, as_json=as_json, or_else="no moderator has a key")


def issue_key(
    name: Name,
    reason: Reason = "a key for the console",
    by: By = None,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Print a moderator's new key, for the console at /moderation. Their last one ends.

    Examples:
      plurisnake admin issue-key mo
    """
    from plurisnake.leaderboard.accounts import moderator_keys

    with deciding(db, by, reason) as (competition, decision):
        issued = moderator_keys.issue(competition, name, decision)
    print(tables.json_line(issued) if as_json else issued.key)


def revoke_key(
    name: Name,
    reason: Reason = "no longer a moderator",
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Revoke a moderator's key, at once. The log keeps what they did.

    Examples:
      plurisnake admin revoke-key mo
    """
    from plurisnake.leaderboard.accounts import moderator_keys

    with deciding(db, by, reason) as (competition, decision):
        moderator_keys.revoke(competition, name, decision)
    print(f"the key of {output.escape(name)} is revoked")
