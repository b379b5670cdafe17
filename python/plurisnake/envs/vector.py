"""Many games as one vector environment, whose step is one native call."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from plurisnake._native import Replay, Snake, Wipeout
from plurisnake._signatures import shows_options
from plurisnake.envs import rendering
from plurisnake.envs.dealing import (
    MAX_EPISODE_STEPS,
    Dealer,
    Observation,
    Start,
    Starts,
    refuse_unknown,
)
from plurisnake.envs.info import Info


class _VectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    metadata = {  # noqa: RUF012 - Gymnasium declares it so
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": [*rendering.PICTURE_MODES],
        "render_fps": rendering.FRAMES_PER_SECOND,
    }

    _game: ClassVar[str]
    # A pickle of release 0.1 has none of these.
    _with_replays = True
    _needs_reset: NDArray[np.bool_] | None = None

    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        puzzle_seed: int | None = None,
        start: Start | Starts | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        replays: bool = True,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.metadata = self.metadata | {"autoreset_mode": AutoresetMode(autoreset_mode)}
        self.render_mode = rendering.checked_mode(render_mode, self.metadata["render_modes"])
        self.num_envs, self._with_replays = num_envs, replays
        self._dealer = Dealer(self._game, options, num_envs, max_episode_steps, puzzle_seed, start)
        self._episodes = self._dealer.episodes
        self._every_game = np.ones(num_envs, dtype=np.bool_)
        self.single_observation_space, self.single_action_space = self._dealer.spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal the boards of `seed`, `seed + 1` and so on, or of one seed for each game.

        The option `reset_mask` picks the games to start anew. The option `start` is where they
        begin: one board, puzzle or game for all, or a list or a batch of them.
        """
        refuse_unknown(options, "reset_mask", "start")
        picked = np.asarray((options or {}).get("reset_mask", self._every_game))
        if picked.dtype != np.bool_ or picked.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} games")
        self._dealer.deal(seeds, picked, self.np_random, (options or {}).get("start"))
        if self._needs_reset is not None:
            self._needs_reset &= ~picked
        observations, masks = self._episodes.view()
        return observations, self._info(masks)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Take one action in each game. `autoreset_mode` says what follows an episode's end."""
        if self._needs_reset is not None and self._needs_reset.any():
            raise ResetNeeded(
                f"game {self._needs_reset.argmax()} has ended: reset it by reset_mask"
            )
        (observations, masks), rewards, terminated, truncated = self._episodes.step(actions)
        info: dict[str, Any] = self._episodes.results(self._with_replays)
        if "replay" in info:
            info = Info(info)
        mode = self.metadata["autoreset_mode"]
        if info and mode is AutoresetMode.DISABLED:
            self._needs_reset = terminated | truncated
        elif info and mode is AutoresetMode.SAME_STEP:
            ended = terminated | truncated
            info = self._final(
                ended, observations, info | self._info(masks * ended[:, None], ended)
            )
            self._episodes.reset(ended)
            observations, masks = self._episodes.view()
        info |= self._info(masks)
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """Each game's position after its last finished move."""
        if self.render_mode is None:
            return None
        return tuple(rendering.draw(self.game(i), self.render_mode) for i in range(self.num_envs))

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are allowed now, with a row for each game."""
        return self._episodes.view()[1]

    def replay(self, index: int) -> Replay:
        """One game's episode so far. An ended one lasts until the next step."""
        return self._dealer.replay(index)

    def game(self, index: int) -> Wipeout | Snake:
        """A copy of one game so far, to search from."""
        return self._episodes.game(index)

    def _final(
        self, ended: NDArray[np.bool_], observations: Observation, info: dict[str, Any]
    ) -> dict[str, Any]:
        last = np.full(self.num_envs, None)
        for index in np.flatnonzero(ended):
            last[index] = observations[index]
        return {"final_obs": last, "_final_obs": ended, "final_info": info, "_final_info": ended}

    def _info(
        self, masks: NDArray[np.bool_], games: NDArray[np.bool_] | None = None
    ) -> dict[str, Any]:
        # The key with an underscore tells Gymnasium's wrappers which games have the other.
        games = self._every_game if games is None else games
        return {"action_mask": masks.view(np.int8), "_action_mask": games.copy()}


class WipeoutVectorEnv(_VectorEnv):
    """`num_envs` games of `WipeoutEnv`."""

    _game = "wipeout"
    __init__ = shows_options(_game)(_VectorEnv.__init__)


class SnakeVectorEnv(_VectorEnv):
    """`num_envs` games of `SnakeEnv`."""

    _game = "snake"
    __init__ = shows_options(_game)(_VectorEnv.__init__)
