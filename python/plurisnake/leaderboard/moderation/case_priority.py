"""A case's priority: the strength of its evidence, times the rank at stake."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

REPORT = "report"
# However many accounts report a player, they weigh less than one strong signal.
MOST_COUNTED_REPORTERS = 3
# A tenfold rank halves the stake.
STAKE_EXPONENT = 0.3
RANK_OF_UNRANKED = 10_000


class Suspicion(NamedTuple):
    """An open flag, or an open report, whose `kind` is REPORT."""

    player: int
    kind: str
    weight: float
    round: str | None
    rank: int | None
    """The player's in that round, with their held entries counted."""


class Weighed(NamedTuple):
    player: int
    weight: float
    round: str | None
    rank: int | None
    """The round and the rank of the weightiest suspicion."""
    signals: list[str]
    """The kinds of flag, the weightiest first."""


def weight_of_reports(reporters: int) -> float:
    return min(reporters, MOST_COUNTED_REPORTERS)


def weigh(suspicions: Iterable[Suspicion]) -> list[Weighed]:
    """A case for each player, the weightiest first.

    Of each kind only a player's weightiest suspicion counts, so that junk does not add up.
    """
    of_player: defaultdict[int, dict[str, Suspicion]] = defaultdict(dict)
    for suspicion in sorted(suspicions, key=_at_stake, reverse=True):
        of_player[suspicion.player].setdefault(suspicion.kind, suspicion)
    cases = [_case(list(kinds.values())) for kinds in of_player.values()]
    return sorted(cases, key=order)


def order(case: Weighed) -> tuple[float, int]:
    return -case.weight, case.player


def _at_stake(suspicion: Suspicion) -> float:
    return suspicion.weight / float((suspicion.rank or RANK_OF_UNRANKED) ** STAKE_EXPONENT)


def _case(counted: list[Suspicion]) -> Weighed:
    first = counted[0]
    signals = [each.kind for each in counted if each.kind != REPORT]
    weight = round(sum(map(_at_stake, counted)), 4)
    return Weighed(first.player, weight, first.round, first.rank, signals)
