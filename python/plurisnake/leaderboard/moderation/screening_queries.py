"""What screening asks of the database besides replays, and the operator's thresholds."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from plurisnake._native import Replay, ReplayError
from plurisnake.leaderboard.db import settings
from plurisnake.leaderboard.db.bulk import among
from plurisnake.leaderboard.db.schema import entries, rounds, standings, tickets
from plurisnake.leaderboard.rounds import par
from plurisnake.leaderboard.scores import rank_index


class Setting(NamedTuple):
    """How one signal runs in one game. With no threshold it has the default."""

    threshold: float | None = None
    silent: bool = False


_THESE = among(entries.c.id, "ids")
_OTHER_ROUNDS = rounds.alias()
_PAST_BESTS = (
    select(entries.c.id, standings.c.entry, standings.c.ranking, standings.c.score)
    .join_from(entries, rounds, rounds.c.id == entries.c.round)
    .join(standings, standings.c.player == entries.c.player)
    .join(_OTHER_ROUNDS, _OTHER_ROUNDS.c.id == standings.c.ranking)
    .where(_THESE, standings.c.entry < entries.c.id, standings.c.ranking != entries.c.round)
    .where(_OTHER_ROUNDS.c.game == rounds.c.game)
    .order_by(standings.c.entry)
)
_FIRST_TICKET = select(func.min(tickets.c.issued_at)).where(
    tickets.c.player == entries.c.player, tickets.c.round == entries.c.round
)
_SECONDS_KNOWN = select(entries.c.id, entries.c.arrived_at - _FIRST_TICKET.scalar_subquery()).where(
    _THESE, ~entries.c.offline
)
_REPLAYS = select(entries.c.id, entries.c.data).where(_THESE).order_by(entries.c.id)


class Records:
    """A round's results and its players' past, as `screening.arrivals` wants them."""

    def __init__(self, tx: Connection) -> None:
        self._tx = tx

    def par(self, round: str) -> Replay | None:
        return par.if_known(self._tx, round)

    def spread(self, round: str) -> dict[int, int]:
        return rank_index.spread(self._tx, round)

    def past_bests(self, ids: Collection[int]) -> dict[int, list[tuple[int, str, int]]]:
        """For each entry, its player's earlier bests in the game's other rounds, in order."""
        found = defaultdict(list)
        for id, entry, round, score in self._tx.execute(_PAST_BESTS, {"ids": ids}) if ids else ():
            found[id].append((entry, round, score))
        return found

    def seconds_known(self, ids: Collection[int]) -> dict[int, float]:
        """For each entry with a ticket, the time from its player's first ticket to its arrival."""
        rows = self._tx.execute(_SECONDS_KNOWN, {"ids": ids}).all() if ids else []
        return {id: max(seconds, 0) for id, seconds in rows if seconds is not None}

    def replays(self, ids: Collection[int]) -> Iterator[tuple[int, Replay]]:
        """Those that are not damaged."""
        for id, data in self._tx.execute(_REPLAYS, {"ids": ids}).all() if ids else ():
            try:
                yield id, Replay.from_bytes(data)
            except ReplayError:
                continue


def first_entries(tx: Connection, round: str, limit: int) -> Sequence[int]:
    query = select(entries.c.id).where(entries.c.round == round).order_by(entries.c.id)
    return tx.execute(query.limit(limit)).scalars().all()


def latest_entries(tx: Connection, game: str, round: str | None, limit: int) -> Sequence[int]:
    """The ids of a game's latest entries, or of one round's, in order of arrival."""
    of_game = select(rounds.c.id).where(rounds.c.game == game)
    query = select(entries.c.id).where(entries.c.round.in_(of_game))
    if round is not None:
        query = query.where(entries.c.round == round)
    return tx.execute(query.order_by(entries.c.id.desc()).limit(limit)).scalars().all()[::-1]


def chosen(tx: Connection) -> defaultdict[str, dict[str, Setting]]:
    """What the operator has set, by game and by signal."""
    found: defaultdict[str, dict[str, Setting]] = defaultdict(dict)
    for game, values in json.loads(settings.get(tx, "signals") or "{}").items():
        found[game] = {kind: Setting(*value) for kind, value in values.items()}
    return found


def choose(tx: Connection, game: str, kind: str, setting: Setting) -> None:
    current = chosen(tx)
    current[game][kind] = setting
    settings.put(tx, "signals", json.dumps(current))


def in_force(tx: Connection) -> dict[str, dict[str, float | None]]:
    """The thresholds that are not the defaults. That of a silent signal is None."""
    return {
        game: {
            kind: None if silent else threshold
            for kind, (threshold, silent) in values.items()
            if silent or threshold is not None
        }
        for game, values in chosen(tx).items()
    }
