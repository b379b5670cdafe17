"""Runs every signal but `copy` on a leaderboard's entries, for its server and for an audit."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from plurisnake._native import Replay, Trace
from plurisnake.screening import likeness, placings
from plurisnake.screening.copies import Entry
from plurisnake.screening.flag import Flag
from plurisnake.screening.signals import Thresholds
from plurisnake.screening.timing import timing_flags


class Arrival(NamedTuple):
    id: int
    round: str
    replay: Replay
    trace: Trace


class Records(Protocol):
    """What a leaderboard knows besides the replays. Entries are named by their ids."""

    def par(self, round: str) -> Replay | None: ...
    def spread(self, round: str) -> Mapping[int, int]: ...
    def past_bests(self, ids: Collection[int]) -> Mapping[int, Sequence[tuple[int, str, int]]]: ...
    def seconds_known(self, ids: Collection[int]) -> Mapping[int, float]: ...
    def replays(self, ids: Collection[int]) -> Iterator[tuple[int, Replay]]: ...


def flags_of(
    arrivals: Sequence[Arrival], records: Records | None, thresholds: Thresholds
) -> Iterator[tuple[int, Flag]]:
    """Each flag with its entry. Without records, a game is judged by itself alone."""

    @cache
    def par(round: str) -> Trace | None:
        replay = records.par(round) if records else None
        return None if replay is None else Trace(replay)

    for id, round, replay, trace in arrivals:
        solved = par(round)
        solution = solved if solved is not None and solved.puzzle == trace.puzzle else None
        flags = [
            *timing_flags(replay, thresholds=thresholds),
            likeness.solver_like(trace, solution, thresholds=thresholds),
        ]
        yield from ((id, flag) for flag in flags if flag)
    if records:
        yield from ((id, flag) for id, flag in _in_context(arrivals, records, thresholds) if flag)


def _in_context(
    arrivals: Sequence[Arrival], records: Records, thresholds: Thresholds
) -> Iterator[tuple[int, Flag | None]]:
    """A player's past is fetched only for the few entries that it could count against."""
    ranking = cache(lambda round: placings.Ranking(records.spread(round)))
    placed = {id: ranking(round).place(id, trace.score) for id, round, _, trace in arrivals}
    top = [each for each in arrivals if placed[each.id].is_top or each.trace.cleared]
    habitual = [each for each in arrivals if likeness.may_show_habit(each.trace, thresholds)]
    bests = records.past_bests({each.id for each in (*top, *habitual)})
    seconds = records.seconds_known([each.id for each in top])

    for id, _, replay, trace in top:
        latest = bests.get(id, ())[-placings.PAST_ROUNDS :]
        past = [ranking(round).place(entry, score) for entry, round, score in latest]
        yield id, placings.sudden_rise(replay.game, placed[id], past, thresholds=thresholds)
        if id in seconds:
            yield id, placings.too_soon(trace, placed[id], seconds[id], thresholds=thresholds)
    for id, _, _, trace in habitual:
        ids = [entry for entry, _, _ in bests.get(id, ())[1 - likeness.HABIT_ROUNDS :]]
        games = [Entry(entry, None, Trace(replay)) for entry, replay in records.replays(ids)]
        yield id, likeness.solver_habit(trace, games, thresholds=thresholds)
