"""Gymnasium environments. Importing this package registers them.

>>> import gymnasium, plurisnake.envs
>>> env = gymnasium.make("plurisnake/Wipeout-v0")
>>> observation, info = env.reset(seed=7)
>>> observation, reward, terminated, truncated, info = env.step(7)
>>> reward
3332.0
"""

from plurisnake import extras

with extras.explained():
    import gymnasium

from plurisnake.envs.dealing import MAX_EPISODE_STEPS
from plurisnake.envs.single import SnakeEnv, WipeoutEnv
from plurisnake.envs.vector import SnakeVectorEnv, WipeoutVectorEnv

__all__ = ["SnakeEnv", "SnakeVectorEnv", "WipeoutEnv", "WipeoutVectorEnv"]

for _game in ("Wipeout", "Snake"):
    gymnasium.register(
        f"plurisnake/{_game}-v0",
        entry_point=f"{__name__}:{_game}Env",
        vector_entry_point=f"{__name__}:{_game}VectorEnv",
        max_episode_steps=MAX_EPISODE_STEPS,
    )
