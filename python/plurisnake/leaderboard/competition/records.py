"""What a moderator may look up: flags, the log, and a player's history."""

from typing import Any, NamedTuple

from plurisnake import screening
from plurisnake.leaderboard.competition import days, moderator, names, rounds
from plurisnake.leaderboard.competition.context import Competition, spell_time
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.store import Transaction, backlog, entries, flags, moderation, players
from plurisnake.store.entries import Entry, Summary
from plurisnake.store.flags import Flag
from plurisnake.store.moderation import Action
from plurisnake.store.players import Player
from plurisnake.store.reports import Report

ACTIONS_IN_HISTORY = 20


class History(NamedTuple):
    """Each list has the newest first."""

    player: Player
    entries: list[Summary]
    flags: list[Flag]
    actions: list[Action]


def history_of(tx: Transaction, player: Player) -> History:
    return History(
        player,
        entries.history(tx, player.id),
        flags.of_player(tx, player.id),
        moderation.logged(tx, limit=ACTIONS_IN_HISTORY, player=player.id),
    )


def find(
    tx: Transaction, *, id: int | None = None, name: str | None = None, user: str | None = None
) -> Player:
    if id is not None:
        return moderator.find_player(tx, id)
    if name is not None:
        player = players.with_name(tx, names.key(name))
    else:
        player = players.with_user_id(tx, user or "")
    if player is None:
        raise Refusal("not_found", f"no player has that {'name' if name else 'user id'}")
    return player


def look_up(
    competition: Competition, *, id: int | None, name: str | None, user: str | None
) -> History:
    with competition.database.read() as tx:
        return history_of(tx, find(tx, id=id, name=name, user=user))


def latest_flags(
    competition: Competition, limit: int, kind: str | None, round: str | None, *, settled: bool
) -> tuple[list[Flag], int]:
    """The flags, and how many entries are still to be screened."""
    if kind is not None and kind not in screening.KINDS:
        raise Refusal("bad_request", f"the kinds of flag are {', '.join(screening.KINDS)}")
    with competition.database.read() as tx:
        round = round and rounds.find(competition, tx, round).id
        found = flags.latest(tx, limit=limit, kind=kind, round=round, settled=settled)
        return found, backlog.size(tx)


def latest_actions(
    competition: Competition, limit: int, *, by: str | None = None, before: int | None = None
) -> list[Action]:
    by = by and names.storable(by)
    with competition.database.read() as tx:
        return moderation.logged(tx, limit=limit, moderator=by, before=before)


def describe_history(history: History) -> dict[str, Any]:
    player = history.player
    return {
        "id": player.id,
        "name": player.name,
        "user": player.user_id,
        "joined_at": spell_time(player.joined_at),
        "banned": player.banned,
        "entries": list(map(describe_entry, history.entries)),
        "flags": list(map(describe_flag, history.flags)),
        "actions": list(map(describe_action, history.actions)),
    }


def describe_entry(entry: Entry | Summary) -> dict[str, Any]:
    return {key: getattr(entry, key) for key in Summary._fields} | {
        "arrived_at": spell_time(entry.arrived_at),
        "board": days.spell(entry.round),
        "hidden": entry.state == "hidden",
    }


def describe_flag(flag: Flag) -> dict[str, Any]:
    return flag._asdict() | {"board": flag.round and days.spell(flag.round)}


def describe_action(action: Action) -> dict[str, Any]:
    return action._asdict() | {"at": spell_time(action.at)}


def describe_report(report: Report) -> dict[str, Any]:
    return report._asdict() | {"at": spell_time(report.at)}
