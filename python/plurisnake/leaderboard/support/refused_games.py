"""Keeps players' refused games, within bounds of age, number, space and time under the lock."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby, takewhile
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, select

from plurisnake.leaderboard.accounts.sessions import Claims, Credential
from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition
from plurisnake.leaderboard.db import StoreError, Transaction, settings
from plurisnake.leaderboard.db.bulk import Insert, among
from plurisnake.leaderboard.db.group_commit import GroupCommit
from plurisnake.leaderboard.db.schema import refused_games as table
from plurisnake.leaderboard.db.values import storable
from plurisnake.leaderboard.refusals import Refusal, outcome_of
from plurisnake.leaderboard.scores import daily_counts, tickets
from plurisnake.leaderboard.scores.submissions import Submission

logger = logging.getLogger(__name__)

KEPT_FOR_EACH_PLAYER = 20
KEPT_SECONDS = 30 * SECONDS_IN_DAY
LARGEST_REPLAY = 64 * 1024
# For all players together, since accounts are cheap. An honest game takes about 1 KiB.
TOTAL_BYTES = 64 * 2**20
# What a row and its indexes take, apart from its message and replay.
ROW_BYTES = 256
# What one transaction may write or delete while scores wait.
BATCH_BYTES = 2**19
# After a commit, the writers' lock is left free for this many times as long.
REST = 5
LONGEST_REST_SECONDS = 0.25
STATS_PREFIX = "refused/"

_ADD = Insert(table)
_OF_PLAYERS = select(table.c.player, table.c.id).where(among(table.c.player, "players"))
_EXPIRED = select(table.c.id, table.c.size).where(table.c.at < bindparam("oldest"))
_EXPIRED = _EXPIRED.order_by(table.c.at).limit(BATCH_BYTES // ROW_BYTES)
_LARGEST = (
    select(table.c.id, table.c.size).order_by(table.c.size.desc()).limit(BATCH_BYTES // ROW_BYTES)
)
_SPACE = "refused games' bytes"


class Refused(NamedTuple):
    credential: Credential | None
    """None for a backend's user who has no player yet."""
    ticket: str
    offline_round: str | None
    code: str
    message: str
    move: int | None
    data: bytes | None

    @property
    def size(self) -> int:
        return ROW_BYTES + len(self.message) + len(self.data or b"")


class Recorder:
    """Stores refusals in groups of their own. In a flood it is their senders who wait."""

    def __init__(self, competition: Competition) -> None:
        self._competition = competition
        self._groups = GroupCommit[Refused, None](self._commit)
        self._rest_until = 0.0

    async def record(self, refusal: Refusal, game: Submission | None) -> None:
        told = refusal.to_dict()
        reason = (told["code"], storable(told["message"]), told.get("move"))
        if game is None:
            return await self._groups.submit(Refused(None, "", None, *reason, None))
        data = game.data if len(game.data) <= LARGEST_REPLAY else None
        refused = Refused(game.credential, game.attempt, game.offline_round, *reason, data)
        return await self._groups.submit(refused)

    def _commit(self, group: Sequence[Refused]) -> list[None]:
        counts = Counter(STATS_PREFIX + each.code for each in group)
        try:
            for batch in _batches(_latest_of_each_sender(group)):
                self._store(counts, batch)
                counts.clear()
        except StoreError as error:
            # The players are still told why their games were refused.
            logger.warning("refusals were not kept: %s", error)
        return [None] * len(group)

    def _store(self, counts: Counter[str], batch: Sequence[Refused]) -> None:
        time.sleep(max(self._rest_until - time.monotonic(), 0))
        with self._competition.database.write() as tx:
            started, now = time.monotonic(), self._competition.clock()
            daily_counts.add(tx, now, counts)
            _add(tx, batch, now)
        worked = time.monotonic() - started
        self._rest_until = time.monotonic() + min(worked * REST, LONGEST_REST_SECONDS)


def _latest_of_each_sender(group: Sequence[Refused]) -> list[Refused]:
    sent = defaultdict(list)
    for each in group:
        sent[each.credential].append(each)
    return [each for theirs in sent.values() for each in theirs[-KEPT_FOR_EACH_PLAYER:]]


def _batches(refused: Sequence[Refused]) -> list[list[Refused]]:
    ends = zip(refused, accumulate(each.size for each in refused), strict=True)
    batches = groupby(ends, key=lambda pair: pair[1] // BATCH_BYTES)
    return [[each for each, _ in batch] for _, batch in batches]


def _add(tx: Transaction, batch: Sequence[Refused], now: float) -> None:
    """Keeps the refusals of players who were logged in."""
    claims = Claims(tx, [each.credential for each in batch if each.credential])
    kept = [
        (each.credential.player, each)
        for each in batch
        if each.credential and not isinstance(outcome_of(claims.confirm, each.credential), Refusal)
    ]
    if not kept:
        return
    issued = tickets.with_codes(tx, {each.ticket for _, each in kept})
    ids = settings.next_ids(tx, "refused_games", len(kept))
    rows = []
    for id, (player, each) in zip(ids, kept, strict=True):
        ticket = issued.get(each.ticket)
        round = ticket.round if ticket and ticket.player == player else each.offline_round
        reason = each.code, each.message, each.move
        rows.append((id, player, now, round, *reason, each.size, each.data))
    _ADD(tx, rows)
    _trim_players(tx, {player for player, _ in kept})
    _keep_within_space(tx, sum(each.size for _, each in kept))


def prune(competition: Competition) -> bool:
    """Deletes a batch of what is too old. Gives whether there was any."""
    oldest = {"oldest": competition.clock() - KEPT_SECONDS}
    with competition.database.read() as tx:
        expired = _first_bytes(tx.execute(_EXPIRED, oldest).all(), BATCH_BYTES)
    if expired:
        with competition.database.write() as tx:
            _delete(tx, expired)
    return bool(expired)


def is_current(now: float) -> ColumnElement[bool]:
    return table.c.at >= now - KEPT_SECONDS


def _trim_players(tx: Transaction, players: set[int]) -> None:
    of_player = defaultdict(list)
    for player, id in tx.execute(_OF_PLAYERS, {"players": players}):
        of_player[player].append(id)
    _delete(tx, [id for ids in of_player.values() for id in sorted(ids)[:-KEPT_FOR_EACH_PLAYER]])


def _keep_within_space(tx: Transaction, added: int) -> None:
    """The largest go first, so that padded junk does not push out real games.

    The running total ignores deletions, so it is summed again before anything goes.
    """
    total = int(settings.get(tx, _SPACE) or 0) + added
    if total > TOTAL_BYTES:
        total = int(tx.execute(select(func.sum(table.c.size))).scalar_one())
        # With room to spare, the sum is not needed at every commit.
        if (excess := total - TOTAL_BYTES + BATCH_BYTES) > 0:
            sizes = dict(tx.execute(_LARGEST).all())
            going = _first_bytes(list(sizes.items()), excess + LARGEST_REPLAY)
            _delete(tx, going)
            total -= sum(sizes[id] for id in going)
    settings.put(tx, _SPACE, str(total))


def _first_bytes(sized: Sequence[Sequence[int]], limit: int) -> list[int]:
    """The ids of the first pairs of id and size that fit within a limit."""
    ends = zip(sized, accumulate(size for _, size in sized), strict=True)
    return [id for (id, _), _ in takewhile(lambda pair: pair[1] <= limit, ends)]


def _delete(tx: Transaction, ids: Sequence[int]) -> None:
    if ids:
        tx.execute(delete(table).where(among(table.c.id, "ids")), {"ids": ids})
