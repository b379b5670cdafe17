"""One game as an environment. It is a native vector of one, so that touches have one reading."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from plurisnake._native import Replay, Snake, Wipeout
from plurisnake._signatures import shows_options
from plurisnake.envs import rendering
from plurisnake.envs.dealing import Dealer, Observation, Start, refuse_unknown


class _Env(gymnasium.Env[Observation, Any]):
    metadata = {  # noqa: RUF012 - Gymnasium declares it so
        "render_modes": ["human", *rendering.PICTURE_MODES],
        "render_fps": rendering.FRAMES_PER_SECOND,
    }

    def __init__(
        self,
        game: str,
        options: dict[str, Any],
        puzzle_seed: int | None,
        start: Start | None,
        render_mode: str | None,
    ) -> None:
        self.render_mode = rendering.checked_mode(render_mode, self.metadata["render_modes"])
        # `gymnasium.make` sets the step cap, with its TimeLimit wrapper.
        self._dealer = Dealer(game, options, 1, None, puzzle_seed, start)
        self._episodes = self._dealer.episodes
        self._has_ended = False
        self.observation_space, self.action_space = self._dealer.spaces()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal the board of `seed`, or else the next one; or begin at the option `start`."""
        refuse_unknown(options, "start")
        super().reset(seed=seed)
        self._dealer.deal([seed], np.array([True]), self.np_random, (options or {}).get("start"))
        self._has_ended = False
        return self._shown(*self._episodes.view())

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action. A masked one changes nothing, nor does any once the episode has ended."""
        if self._has_ended:
            view, reward = self._episodes.view(), 0.0
        else:
            view, rewards, terminated, _ = self._episodes.step(np.array([action]))
            reward, self._has_ended = float(rewards[0]), bool(terminated[0])
        observation, info = self._shown(*view)
        # Any step may be the last, since a wrapper cuts episodes.
        info |= {"score": self._episodes.score(0), "replay": self._episodes.replay(0)}
        return observation, reward, self._has_ended, False, info

    def render(self) -> Any:
        """The position after the last finished move."""
        return rendering.draw(self.game, self.render_mode) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are allowed now."""
        return self._episodes.view()[1].ravel()

    def replay(self) -> Replay:
        """The episode so far, as a replay that verifies."""
        return self._dealer.replay(0)

    @property
    def game(self) -> Wipeout | Snake:
        """A copy of the game so far, to search from."""
        return self._episodes.game(0)

    def _shown(
        self, observations: Observation, masks: NDArray[np.bool_]
    ) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        # `Discrete.sample` takes a mask only as int8.
        return observations[0], {"action_mask": masks[0].view(np.int8)}


class WipeoutEnv(_Env):
    """Tile Wipeout. Actions 0 to 23 are the swipes, and 24 stops."""

    @shows_options("wipeout")
    def __init__(
        self,
        *,
        puzzle_seed: int | None = None,
        start: Start | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__("wipeout", options, puzzle_seed, start, render_mode)


class SnakeEnv(_Env):
    """PluriSnake. Actions 0 to 48 touch a cell, 49 lifts the finger, and 50 stops."""

    @shows_options("snake")
    def __init__(
        self,
        *,
        puzzle_seed: int | None = None,
        start: Start | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        super().__init__("snake", options, puzzle_seed, start, render_mode)
