"""Which suspects share a case, and its priority: the evidence times the rank at stake.

Nothing here touches the database, so a benchmark can count cases as the leaderboard does.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from plurisnake.screening import LEADERS

REPORT = "report"
NO_TIMES = "no_times"
# However many accounts report a player, they weigh less than one strong signal.
MOST_COUNTED_REPORTERS = 3
# A tenfold rank halves the stake.
STAKE_EXPONENT = 0.3
RANK_OF_UNRANKED = 10_000


class Stake(NamedTuple):
    """A player's best result in a round, with their held entries counted."""

    rank: int
    score: int = 0
    penalty: int = 0


class Suspicion(NamedTuple):
    """An open flag, or an open report, whose `kind` is REPORT."""

    player: int
    kind: str
    weight: float
    round: str | None
    stake: Stake | None
    line: str | None = None
    """Of a copy."""


class Suspect(NamedTuple):
    player: int
    line: str
    """That of their weightiest copy, or else the one that others would have copied from them."""
    weight: float
    round: str | None
    stake: Stake | None
    """The round and the stake of the weightiest suspicion."""
    signals: list[str]
    """The kinds of flag, the weightiest first."""


class Copy(NamedTuple):
    entry: int
    round: str
    source: int | None
    source_player: int


def line_name(first_player: int, round: str | None) -> str:
    """A line of play is named by the player who sent it first, and by its round."""
    return f"{first_player} {round or ''}"


def first_player(line: str) -> int:
    return int(line.partition(" ")[0])


def round_of(line: str) -> str:
    return line.partition(" ")[2]


def trace_lines(copies: Iterable[Copy], known: Mapping[int, str] | None = None) -> dict[int, str]:
    """Each copy's line, by entry. A copy of a copy is on the same line, which may be `known`."""
    lines = dict(known or {})
    for entry, round, source, source_player in sorted(copies, key=lambda copy: copy.entry):
        first = first_player(lines[source]) if source in lines else source_player
        lines[entry] = line_name(first, round)
    return lines


def weight_of_reports(reporters: int) -> float:
    return min(reporters, MOST_COUNTED_REPORTERS)


def share_at_stake(rank: int | None) -> float:
    return float((rank or RANK_OF_UNRANKED) ** -STAKE_EXPONENT)


def opens_case(kinds: Iterable[str], rank: int | None) -> bool:
    """Missing times open one by themselves only among the leaders."""
    return any(kind != NO_TIMES for kind in kinds) or (rank or RANK_OF_UNRANKED) <= LEADERS


def weigh(suspicions: Iterable[Suspicion]) -> list[Suspect]:
    """The players who need a moderator, the weightiest first.

    Of each kind only a player's weightiest suspicion counts, so that junk does not add up.
    """
    of_player: defaultdict[int, dict[str, Suspicion]] = defaultdict(dict)
    # Lines break ties, so that players who share several choose the same one.
    for suspicion in sorted(suspicions, key=lambda it: (-_priority(it), it.line or "")):
        of_player[suspicion.player].setdefault(suspicion.kind, suspicion)
    suspects = (_suspect(list(kinds.values())) for kinds in of_player.values())
    return sorted(filter(None, suspects), key=lambda it: (-it.weight, it.player))


def cases(suspicions: Iterable[Suspicion]) -> list[list[Suspect]]:
    """The queue: a case for each line, led by its weightiest suspect."""
    of_line = defaultdict(list)
    for suspect in weigh(suspicions):
        of_line[suspect.line].append(suspect)
    return list(of_line.values())


def _priority(suspicion: Suspicion) -> float:
    return suspicion.weight * share_at_stake(suspicion.stake and suspicion.stake.rank)


def _suspect(counted: list[Suspicion]) -> Suspect | None:
    player, _, _, at, stake, _ = counted[0]
    if not opens_case((each.kind for each in counted), stake and stake.rank):
        return None
    line = next((each.line for each in counted if each.line), line_name(player, at))
    signals = [each.kind for each in counted if each.kind != REPORT]
    return Suspect(player, line, round(sum(map(_priority, counted)), 4), at, stake, signals)
