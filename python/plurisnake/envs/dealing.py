"""Which boards an environment's episodes are played on, and what it sees of them."""

import operator
from collections.abc import Sequence
from copy import deepcopy
from itertools import compress
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from plurisnake._native import Episodes, Puzzle, Replay, Snake, SnakeBatch, Wipeout, WipeoutBatch

Observation: TypeAlias = NDArray[np.int16]
#: A board as text, a puzzle, or a game at any position.
Start: TypeAlias = str | Puzzle | Wipeout | Snake
#: One start for each game.
Starts: TypeAlias = Sequence[Start] | NDArray[Any] | SnakeBatch | WipeoutBatch

# No Tile Wipeout game is longer. A full PluriSnake game takes a few hundred touches.
MAX_EPISODE_STEPS = 1000
_UNCAPPED = 2**32 - 1
_SEEDS = 2**53


class Dealer:
    """Holds the native episodes, and turns Gymnasium's seeds into boards.

    A seed deals the board of that seed, and each later board follows from the one before. So one
    game in a vector plays the same boards as a single environment would.
    """

    #: Where `puzzle_seed` or `start` has each game begin. A pickle of release 0.1 lacks it.
    _own_starts: Sequence[Any] | None = None

    def __init__(
        self,
        game: str,
        options: dict[str, Any],
        games: int,
        max_steps: int | None,
        puzzle_seed: int | None,
        start: Start | Starts | None,
    ) -> None:
        if games < 1:
            raise ValueError(f"num_envs must be at least 1, not {games}")
        if max_steps is None or max_steps == -1:  # Gymnasium's two ways to ask for no cap
            max_steps = _UNCAPPED
        elif max_steps < 1:
            raise ValueError(f"max_episode_steps must be at least 1, not {max_steps}")
        if puzzle_seed is not None and start is not None:
            raise ValueError("give puzzle_seed or start, not both")
        self._is_fixed = puzzle_seed is not None or start is not None
        self._is_dealt = np.zeros(games, dtype=np.bool_)
        starts = _for_each(games, puzzle_seed or 0 if start is None else start)
        if len(starts) != games:
            raise ValueError(f"there are {len(starts)} starts for {games} games")
        self.episodes = Episodes(game, starts, min(max_steps, _UNCAPPED), self._is_fixed, **options)
        if self._is_fixed:
            self._own_starts = deepcopy(starts)  # The caller may play on in a game.

    def spaces(self) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
        """The observation space and the action space of one game."""
        highest = np.array(self.episodes.observation_limits, dtype=np.int16)
        return spaces.Box(0, highest, dtype=np.int16), spaces.Discrete(self.episodes.action_count)

    def deal(
        self,
        seeds: Sequence[int | None],
        picked: NDArray[np.bool_],
        chance: np.random.Generator,
        start: Start | Starts | None,
    ) -> None:
        """Start the picked games: from `start`, their seeds, their next boards or at random."""
        if start is not None:
            self.episodes.reset(picked, _for_each(len(picked), start))
            self._is_dealt |= picked
            return
        named = np.array([seed is not None for seed in seeds])
        if self._own_starts is not None and named.any():
            self.episodes.reset(picked & named, self._own_starts)
        afresh = picked & (named | ~self._is_dealt) & (not self._is_fixed)
        boards = [
            int(chance.integers(_SEEDS)) if seed is None else operator.index(seed) % _SEEDS
            for seed in compress(seeds, afresh)
        ]
        if boards:
            self.episodes.reset(afresh, boards)
        self.episodes.reset(picked & ~afresh)
        self._is_dealt |= picked

    def replay(self, index: int) -> Replay:
        # The game knows why there is none.
        return self.episodes.replay(index) or self.episodes.game(index).replay()


def _for_each(games: int, start: int | Start | Starts) -> Sequence[Any]:
    many = (Sequence, np.ndarray, SnakeBatch, WipeoutBatch)
    is_one = isinstance(start, str) or not isinstance(start, many)
    starts: Any = [start] * games if is_one else start
    return list(starts)


def refuse_unknown(options: dict[str, Any] | None, *known: str) -> None:
    if unknown := sorted(set(options or ()) - set(known)):
        raise ValueError(f"reset has no option {unknown[0]!r}")
