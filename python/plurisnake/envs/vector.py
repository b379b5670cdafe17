"""Many games as one vector environment, whose step is one native call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from plurisnake._native import Replay
from plurisnake._signatures import shows_options
from plurisnake.envs import rendering
from plurisnake.envs.dealing import MAX_EPISODE_STEPS, Dealer, Observation, refuse_unknown


class _VectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    metadata = {  # noqa: RUF012 - Gymnasium declares it so
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": [*rendering.PICTURE_MODES],
        "render_fps": rendering.FRAMES_PER_SECOND,
    }

    def __init__(
        self,
        game: str,
        options: dict[str, Any],
        num_envs: int,
        max_episode_steps: int | None,
        puzzle_seed: int | None,
        render_mode: str | None,
    ) -> None:
        self.render_mode = rendering.checked_mode(render_mode, self.metadata["render_modes"])
        self.num_envs = num_envs
        self._dealer = Dealer(game, options, num_envs, max_episode_steps, puzzle_seed)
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

        The option `reset_mask` picks the games to start anew.
        """
        refuse_unknown(options, "reset_mask")
        picked = np.asarray((options or {}).get("reset_mask", self._every_game))
        if picked.dtype != np.bool_ or picked.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + self.num_envs)
        seeds = [None] * self.num_envs if seed is None else seed
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} games")
        self._dealer.deal(seeds, picked, self.np_random)
        observations, masks = self._episodes.view()
        return observations, self._info(masks)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Take one action in each game. One that ended in the last step is dealt anew instead."""
        (observations, masks), rewards, terminated, truncated = self._episodes.step(actions)
        return observations, rewards, terminated, truncated, self._info(masks)

    def render(self) -> tuple[Any, ...] | None:
        """Each game's position after its last finished move."""
        if self.render_mode is None:
            return None
        return tuple(rendering.draw(self.replay(i), self.render_mode) for i in range(self.num_envs))

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are allowed now, with a row for each game."""
        return self._episodes.view()[1]

    def replay(self, index: int) -> Replay:
        """One game's episode so far. An ended one lasts until the next step."""
        return self._episodes.replay(index)

    def _info(self, masks: NDArray[np.bool_]) -> dict[str, Any]:
        # The key with an underscore tells Gymnasium's wrappers which games have the other.
        return {"action_mask": masks.view(np.int8), "_action_mask": self._every_game.copy()}


class WipeoutVectorEnv(_VectorEnv):
    """`num_envs` games of `WipeoutEnv`."""

    @shows_options("wipeout")
    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        puzzle_seed: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__("wipeout", options, num_envs, max_episode_steps, puzzle_seed, render_mode)


class SnakeVectorEnv(_VectorEnv):
    """`num_envs` games of `SnakeEnv`."""

    @shows_options("snake")
    def __init__(
        self,
        num_envs: int = 1,
        *,
        max_episode_steps: int | None = MAX_EPISODE_STEPS,
        puzzle_seed: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__("snake", options, num_envs, max_episode_steps, puzzle_seed, render_mode)
