"""Learns one PluriSnake board with MaskablePPO. Needs the `rl` extra and `sb3-contrib`.

python examples/maskable_ppo.py [STEPS]
"""

import sys

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv, VecMonitor, VecNormalize

import plurisnake.envs  # noqa: F401 - registers the environments


def encode(observations):
    """Five yes-or-no planes, the finger and the energy."""
    squares, circles, links, held = np.split(observations[:, :196], 4, axis=1)
    planes = [squares == 7, squares == circles, links > 0, held > 0, held == 1]
    rest = [observations[:, [197]] == [0, 1, 2], observations[:, [196]] / 10]
    return np.hstack(planes + rest, dtype=np.float32)


class Adapter(VecEnv):
    """Stable-Baselines3 has a vector interface of its own."""

    def __init__(self, envs):
        self.envs = envs
        space = gymnasium.spaces.Box(0, 5, (5 * 49 + 4,))
        super().__init__(envs.num_envs, space, envs.single_action_space)

    def reset(self):
        return encode(self.envs.reset(seed=self._seeds[0])[0])

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        ended, infos = terminated | truncated, [{"TimeLimit.truncated": cut} for cut in truncated]
        for index in ended.nonzero()[0]:
            infos[index]["terminal_observation"] = encode(info["final_obs"][index][None])[0]
        return encode(observations), rewards, ended, infos

    def env_method(self, name, indices=None):
        masks = self.envs.action_masks()  # the one method that MaskablePPO asks for
        masks[:, -1] = ~masks[:, :-1].any(axis=1)  # stop only when nothing else is left
        return list(masks)

    def get_attr(self, name, indices=None):
        return [getattr(self.envs, name)] * self.num_envs

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * self.num_envs

    set_attr = close = lambda self, *arguments: None


options = {"max_episode_steps": 200, "autoreset_mode": "SameStep", "replays": False}
envs = gymnasium.make_vec("plurisnake/Snake-v0", 256, puzzle_seed=7, **options)
envs = VecNormalize(VecMonitor(Adapter(envs)), norm_obs=False)
settings = {"learning_rate": 2e-3, "n_steps": 32, "batch_size": 1024, "n_epochs": 3}
model = MaskablePPO("MlpPolicy", envs, ent_coef=0.02, seed=0, verbose=1, **settings)
model.learn(int(sys.argv[1]) if sys.argv[1:] else 800_000)
