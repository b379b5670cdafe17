"""Measures whether a top score came out of nowhere, or too soon."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from plurisnake._native import Trace
from plurisnake.screening.likeness import PAST_ROUNDS
from plurisnake.screening.reading import Reading

_FEWEST_PLAYERS = 20
_TOP_BEATS = 0.95


class Placing(NamedTuple):
    """How many of a round's `players` have more than an entry, and how many have less."""

    entry: int
    above: int
    below: int
    players: int

    @property
    def is_top(self) -> bool:
        """Whether it beats nineteen in twenty. A tie beats nobody."""
        return self.players >= _FEWEST_PLAYERS and self.below >= _TOP_BEATS * self.players


class Ranking:
    """Places scores in a round, given how many of its players have each."""

    def __init__(self, spread: Mapping[int, int]) -> None:
        self._scores = sorted(spread)
        self._below = [0, *accumulate(spread[score] for score in self._scores)]

    def above(self, score: int) -> int:
        return self._below[-1] - self._below[bisect_right(self._scores, score)]

    def place(self, entry: int, score: int) -> Placing:
        below = self._below[bisect_left(self._scores, score)]
        return Placing(entry, self.above(score), below, self._below[-1])


def rise(placing: Placing, past: Iterable[Placing]) -> Reading | None:
    """The share of the field that a top entry's player has overtaken since their last rounds."""
    latest = sorted(each for each in past if each.players >= _FEWEST_PLAYERS)[-PAST_ROUNDS:]
    if not placing.is_top or len(latest) < PAST_ROUNDS:
        return None
    now = placing.below / placing.players
    before = max(1 - each.above / each.players for each in latest)
    return Reading(
        now - before,
        f"it beats {now:.0%} of {placing.players} players, and in the player's last "
        f"{PAST_ROUNDS} rounds they never beat more than {before:.0%}",
        {
            "rise": round(now - before, 3),
            "beaten": round(now, 3),
            "beaten_before": round(before, 3),
            "entries": [each.entry for each in latest],
        },
    )


def seconds_a_move(game: Trace, placing: Placing, seconds: float) -> Reading | None:
    """How long a clear or a top score can have been thought about, by the server's clock."""
    if not (game.cleared or placing.is_top) or not (moves := len(game)):
        return None
    return Reading(
        seconds / moves,
        f"a score of {game.score} in {moves} moves arrived {seconds:.0f} s after the "
        "player first fetched the round",
        {
            "seconds_a_move": round(seconds / moves, 2),
            "seconds": round(seconds, 1),
            "moves": moves,
        },
    )
