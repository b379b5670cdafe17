"""The commands that issue and revoke moderators' keys."""

import json
from typing import Annotated

import typer

from plurisnake.cli import output
from plurisnake.cli.admin.shared import By, Json, Reason, deciding, opened
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl

Name = Annotated[str, typer.Argument(metavar="NAME", help="What the log calls the moderator.")]


def moderators(as_json: Json = False, db: DatabaseUrl = DEFAULT_DATABASE) -> None:
    """List the moderators who have a key.

    Examples:
      plurisnake admin moderators
    """
    from plurisnake.cli.admin import tables
    from plurisnake.leaderboard.competition import moderator_keys
    from plurisnake.leaderboard.competition.context import spell_time

    with opened(db) as competition:
        holders = moderator_keys.listed(competition)
    rows = [{"name": name, "issued_at": spell_time(at)} for name, at in holders]
    tables.print_records(rows, as_json=as_json)
    if not (rows or as_json):
        output.note("no moderator has a key")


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
    from plurisnake.leaderboard.competition import moderator_keys

    with deciding(db, by, reason) as (competition, decision):
        name, key = moderator_keys.issue(competition, name, decision)
    print(json.dumps({"name": name, "key": key}) if as_json else key)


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
    from plurisnake.leaderboard.competition import moderator_keys

    with deciding(db, by, reason) as (competition, decision):
        moderator_keys.revoke(competition, name, decision)
    print(f"the key of {output.escape(name)} is revoked")
