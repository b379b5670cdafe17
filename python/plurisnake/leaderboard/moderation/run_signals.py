"""Runs every signal on stored entries. It only reads."""

import logging
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, cast

from plurisnake import Replay, ReplayError, screening
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.moderation import backlog, screening_queries
from plurisnake.leaderboard.scores import entries
from plurisnake.leaderboard.scores.entries import Entry
from plurisnake.screening import arrivals

logger = logging.getLogger(__name__)

CACHED_FIELDS = 8


class Examined(NamedTuple):
    flags: list[tuple[int, screening.Flag]]
    """Each with its entry's id."""
    postings: list[tuple[int, int, int]]
    """The rows that the index of copies lacks."""


class Examiner:
    def __init__(self) -> None:
        self._fields = lru_cache(CACHED_FIELDS)(_RoundField)

    def examine(
        self, tx: Transaction, batch: Sequence[Entry], thresholds: screening.Thresholds
    ) -> Examined:
        """The entries must be in order of arrival."""
        arrived, games = [], {}
        for entry in batch:
            if replay := _load(entry):
                games[entry.id] = screening.Entry(entry.id, entry.player, screening.Trace(replay))
                arrived.append(
                    arrivals.Arrival(entry.id, entry.round, replay, games[entry.id].trace)
                )
        found = list(arrivals.flags_of(arrived, screening_queries.Records(tx), thresholds))

        shortlists, postings = _look_up(tx, games.values())
        wanted = {id for shortlist in shortlists.values() for id in shortlist}
        known = games | {game.id: game for game in load_games(tx, wanted - games.keys())}
        compared = [each for each in arrived if shortlists.get(each.id)]
        rounds = {each.round for each in compared}
        fields = {round: self._fields(round).up_to_date(tx) for round in rounds}
        for id, round, _, _ in compared:
            earlier = [known[other] for other in shortlists[id] if other in known]
            if flag := screening.copy(games[id], earlier, fields[round], thresholds=thresholds):
                found.append((id, flag))
        return Examined(sorted(found, key=lambda pair: pair[0]), postings)


class _RoundField:
    """A round's field is not stored, but made again from its first entries."""

    def __init__(self, round: str) -> None:
        self._round = round
        self._field = screening.Field()
        self._last = 0

    def up_to_date(self, tx: Transaction) -> screening.Field:
        if len(self._field) < screening.FIELD_SIZE:
            first = screening_queries.first_entries(tx, self._round, screening.FIELD_SIZE)
            for game in load_games(tx, (id for id in first if id > self._last)):
                self._field.add(game)
                self._last = game.id
        return self._field


def _look_up(
    tx: Transaction, games: Collection[screening.Entry]
) -> tuple[dict[int, list[int]], list[tuple[int, int, int]]]:
    """For each game, the earlier ones worth comparing; and the rows that file the games."""
    keys = {game.id: game.trace.keys for game in games}
    index = backlog.postings(tx, {key for own in keys.values() for key in own})
    shortlists, new = {}, []
    for id, owner, _ in games:
        own, player = keys[id], cast(int, owner)
        if shared := [[each for each in index[key] if each[0] < id] for key in own if key in index]:
            shortlists[id] = screening.shortlist(shared, player)
        for key in own:
            if len(index[key]) < screening.ENTRIES_PER_KEY and (id, player) not in index[key]:
                index[key].append((id, player))
                new.append((key, id, player))
    return shortlists, new


def load_games(tx: Transaction, ids: Iterable[int]) -> list[screening.Entry]:
    """These entries as screening compares them. Only their traces stay in memory."""
    return [
        screening.Entry(entry.id, entry.player, screening.Trace(replay))
        for page in entries.pages(tx, ids)
        for entry in page
        if (replay := _load(entry))
    ]


def _load(entry: Entry) -> Replay | None:
    try:
        return Replay.from_bytes(entry.data)
    except ReplayError as error:
        # It loaded when it was accepted, so it is damaged; it must not hold up the rest.
        logger.error("entry %d cannot be screened: it is %s", entry.id, error.code)
        return None
