"""The moderators' commands that show cases, flags, evidence and the log, and judge a case."""

import json
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated

import typer

from plurisnake import Replay, api, values
from plurisnake._plurals import counted
from plurisnake.cli import browsing, output
from plurisnake.cli.admin import case_tables, tables
from plurisnake.cli.admin.shared import (
    DEFAULT_LIMIT,
    LARGEST_ID,
    By,
    Json,
    Limit,
    PlayerId,
    Reason,
    deciding,
    opened,
    round_id,
)
from plurisnake.cli.database import DEFAULT_DATABASE, DatabaseUrl
from plurisnake.cli.errors import CommandError


def cases(
    limit: Annotated[
        int, typer.Option("--limit", metavar="N", min=1, max=LARGEST_ID, help="Show the first N.")
    ] = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List the players who wait for a moderator, the weightiest case first.

    Examples:
      plurisnake admin cases --limit 25
    """
    from plurisnake.leaderboard.moderation import case_queue

    with opened(db) as competition:
        page = case_queue.page(competition, "", limit, patience=math.inf)
    tables.show_all(page.cases, case_tables.print_cases, as_json=as_json)
    output.note(f"{len(page.cases):,} of {counted(page.total, 'open case')}")
    _note_unscreened(page.unscreened)


def case(player: PlayerId, as_json: Json = False, db: DatabaseUrl = DEFAULT_DATABASE) -> None:
    """Show a player's open flags, the reports on them and their history.

    Examples:
      plurisnake admin case 5
    """
    from plurisnake.leaderboard.moderation import decisions

    with opened(db) as competition:
        file = decisions.case_file(competition, player)
    tables.show(file, case_tables.print_case_file, as_json=as_json)


def judge(
    player: PlayerId,
    outcome: Annotated[
        api.Outcome,
        typer.Argument(metavar="OUTCOME", help="clear, hide or ban."),
    ],
    reason: Reason,
    round: Annotated[
        list[str] | None,
        typer.Option("--round", metavar="ID", help="Where to hide; by default, the case's round."),
    ] = None,
    group: Annotated[
        bool, typer.Option("--group", help="Also for the others who sent the line, the first too.")
    ] = False,
    spare: Annotated[
        list[int] | None,
        typer.Option("--spare", metavar="PLAYER", help="Leave this player out of --group."),
    ] = None,
    by: By = None,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Clear a case, hide all of the player's entries in its round, or ban the player.

    Examples:
      plurisnake admin judge 5 clear --reason "a strong player, on every day"
      plurisnake admin judge 5 hide --round spring-1 --reason "the solver's moves"
      plurisnake admin judge 5 clear --group --reason "a well-known method"
      plurisnake admin judge 5 ban --group --spare 3 --reason "all copied entry 7"
    """
    from plurisnake.leaderboard.moderation import decisions

    if spare and not group:
        raise CommandError("--spare goes with --group")
    with deciding(db, by, reason) as (competition, decision):
        rounds = [round_id(competition, each) for each in round or ()]
        others = _chosen(decisions.case_file(competition, player, 0), spare or ()) if group else []
        ids = [member.player for member in others]
        request = api.JudgementRequest(reason, outcome, rounds, group=ids)
        done = decisions.decide_case(competition, player, request, decision)
    left = "a case that is still open" if done.case else "no open case now"
    print(f"done: player {player} has {left}")
    if others:
        print(f"the same is decided for {counted(len(others), 'other player')}")
    for member in others:
        if member.first and outcome != "clear":
            print(f"one is player {member.player}, who sent the line first and may be honest")
    _print_undo(done.undo)


def leaders(
    round: Annotated[str, typer.Argument(metavar="ROUND", help="An id, or a day: snake/today.")],
    limit: Annotated[
        int, typer.Option("--limit", metavar="N", min=1, max=api.MAX_LEADERS, help="The first N.")
    ] = api.DEFAULT_LEADERS,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List a round's leaders, with their solver points against those of its field.

    Examples:
      plurisnake admin leaders wipeout/today
    """
    from plurisnake.leaderboard.moderation import leaders

    with opened(db) as competition:
        found = leaders.of_round(competition, round_id(competition, round), limit)
    tables.show(found, case_tables.print_leaders, as_json=as_json)


def flags(
    kind: Annotated[
        str | None, typer.Option("--kind", metavar="KIND", help="Only this kind, such as copy.")
    ] = None,
    round: Annotated[
        str | None,
        typer.Option("--round", metavar="ID", help="Only this round, or a day: snake/today."),
    ] = None,
    settled: Annotated[
        bool, typer.Option("--all", help="Also those dismissed, or whose entry is hidden.")
    ] = False,
    limit: Limit = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List the flags that wait for a moderator, the newest first.

    Examples:
      plurisnake admin flags --kind copy --round wipeout/today
    """
    from plurisnake.leaderboard.moderation import backlog, flags
    from plurisnake.leaderboard.rounds import catalog
    from plurisnake.screening import KINDS

    kind = None if kind is None else values.parse_choice(kind, KINDS)
    with opened(db) as competition, competition.database.read() as tx:
        round = round and catalog.find(competition, tx, round_id(competition, round)).id
        found = flags.latest(tx, limit=limit, kind=kind, round=round, settled=settled)
        unscreened = backlog.size(tx)
    tables.show_all(found, case_tables.print_flags, as_json=as_json, or_else="no flags")
    _note_unscreened(unscreened)


def show(
    id: Annotated[int, typer.Argument(metavar="ID", min=1, max=LARGEST_ID, help="An entry's id.")],
    view: Annotated[
        bool,
        typer.Option("--view", help="Open it in the viewer, beside the nearest earlier replay."),
    ] = False,
    port: browsing.Port = 0,
    no_browser: browsing.NoBrowser = False,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """Lay out the evidence on any entry, flagged or not.

    Examples:
      plurisnake admin show 12
      plurisnake admin show 12 --view
    """
    from plurisnake.leaderboard import serialize
    from plurisnake.leaderboard.accounts import players
    from plurisnake.leaderboard.moderation import evidence, history
    from plurisnake.local.server import LoopbackServer, Site

    with opened(db) as competition:
        found = evidence.gather(competition, id)
        with competition.database.read() as tx:
            past = history.of(tx, players.find(tx, found.player))
    if as_json:
        print(json.dumps(serialize.to_dict(found) | {"player": serialize.to_dict(past)}))
    else:
        case_tables.print_evidence(found, past)
    if view:
        with LoopbackServer(Site(lambda: _beside_nearest(found)), port) as server:
            browsing.serve(server, no_browser=no_browser)


def log(
    by: Annotated[
        str | None, typer.Option("--by", metavar="NAME", help="Only what this moderator did.")
    ] = None,
    limit: Limit = DEFAULT_LIMIT,
    as_json: Json = False,
    db: DatabaseUrl = DEFAULT_DATABASE,
) -> None:
    """List what moderators have done and why, the newest first.

    Examples:
      plurisnake admin log --limit 10
    """
    from plurisnake.leaderboard import action_log

    with opened(db) as competition, competition.database.read() as tx:
        found = action_log.latest(tx, limit, moderator=by)
    tables.show_all(found, case_tables.print_actions, as_json=as_json, or_else="nothing is logged")


def _chosen(file: api.CaseFile, spared: Sequence[int]) -> list[api.GroupMember]:
    if file.case is None:
        raise CommandError(f"player {file.player.id} has no open case, and so no group")
    if strangers := set(spared) - set(file.case.group):
        raise CommandError(f"player {min(strangers)} is not in this case's group")
    return [member for member in file.group if member.player not in spared]


def _print_undo(steps: Sequence[api.Step]) -> None:
    by_verb = defaultdict(list)
    for step in steps:
        by_verb[step.verb].append(step.id)
    for verb, ids in by_verb.items():
        print("to undo: plurisnake admin", verb, *ids)
    if not steps:
        print("nothing was changed")


def _note_unscreened(waiting: int) -> None:
    if waiting:
        output.note(f"still to be screened: {waiting:,}")


def _beside_nearest(evidence: api.Evidence) -> str:
    from plurisnake.render.html import viewer_html

    shown = [each for each in (evidence, evidence.nearest) if each]
    return viewer_html(
        *(entry.replay for entry in shown),
        expect=evidence.puzzle,
        labels=[f"Entry {entry.id} by {entry.name}" for entry in shown],
        par=Replay.from_bytes(evidence.par_replay),
        solver=True,
    )
