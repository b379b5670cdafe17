"""Flags a top score that came out of nowhere, or too soon."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import NamedTuple

from plurisnake._native import Replay, Trace
from plurisnake.screening.copies import trace_of
from plurisnake.screening.flag import Flag
from plurisnake.screening.signals import DEFAULTS, Thresholds

PAST_ROUNDS = 4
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


def sudden_rise(
    game: str, placing: Placing, past: Iterable[Placing], *, thresholds: Thresholds = DEFAULTS
) -> Flag | None:
    """Flag a top entry by a player who was far down the field in each of their last four rounds.

    `past` has the placing of their best entry in each of their other rounds of this game.
    """
    latest = sorted(each for each in past if each.players >= _FEWEST_PLAYERS)[-PAST_ROUNDS:]
    if not placing.is_top or len(latest) < PAST_ROUNDS:
        return None
    now = placing.below / placing.players
    before = max(1 - each.above / each.players for each in latest)
    if now - before < (threshold := thresholds.of("sudden_rise", game)):
        return None
    return Flag(
        "sudden_rise",
        f"it beats {now:.0%} of {placing.players} players, and in the player's last "
        f"{PAST_ROUNDS} rounds they never beat more than {before:.0%}",
        {
            "rise": round(now - before, 3),
            "threshold": threshold,
            "beaten": round(now, 3),
            "beaten_before": round(before, 3),
            "entries": [each.entry for each in latest],
        },
    )


def too_soon(
    game: Replay | Trace, placing: Placing, seconds: float, *, thresholds: Thresholds = DEFAULTS
) -> Flag | None:
    """Flag a clear or a top score that left no time to think.

    `seconds` ran, by the server's clock, from the player's first fetch to the game's arrival.
    """
    played = trace_of(game)
    limit = thresholds.of("too_soon", played.puzzle.game)
    if not (played.cleared or placing.is_top) or not len(played) or seconds / len(played) >= limit:
        return None
    return Flag(
        "too_soon",
        f"a score of {played.score} in {len(played)} moves arrived {seconds:.0f} s after the "
        "player first fetched the round",
        {
            "seconds_a_move": round(seconds / len(played), 2),
            "limit_seconds": limit,
            "seconds": round(seconds, 1),
            "moves": len(played),
        },
    )
