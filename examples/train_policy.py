"""Learns one PluriSnake board by policy gradient (REINFORCE), with NumPy. Needs the `rl` extra.

python examples/train_policy.py [ROUNDS]
"""

import sys

import gymnasium
import numpy as np

import plurisnake.envs  # noqa: F401 - registers the environments

GAMES, STEPS, LEARNING_RATE = 128, 120, 0.3
ACTIONS, STOP = 51, 50
random = np.random.default_rng(0)


def encode(observations):
    """Yes-or-no features: the squares destroyed, the snakes, and what the finger holds."""
    squares, _, links, held = np.split(observations[:, :196], 4, axis=1)
    finger = observations[:, [197]] == [0, 1, 2]
    return np.hstack([squares == 7, links > 0, held > 0, held == 1, finger], dtype=np.float32)


def play(envs, weights):
    """One episode in each game. Returns the scores, and each game's gradient in two factors."""
    observations, _ = envs.reset()
    scores, features, surprises = np.zeros(GAMES), [], []
    playing = np.ones(GAMES, dtype=bool)
    for _ in range(STEPS):
        masks = envs.action_masks()
        masks[:, STOP] = False
        playing &= masks.any(axis=1) & (scores < 49)
        masks[~playing] = True
        features.append(encode(observations))
        logits = np.where(masks, features[-1] @ weights, -np.inf)
        actions = np.argmax(logits + random.gumbel(size=logits.shape), axis=1)
        chances = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        surprises.append((np.eye(ACTIONS)[actions] - chances) * playing[:, None])
        observations, rewards, *_ = envs.step(actions)
        scores += rewards * playing
    return scores, np.array(features), np.array(surprises, dtype=np.float32)


envs = gymnasium.make_vec("plurisnake/Snake-v0", GAMES, puzzle_seed=7)
weights = np.zeros((4 * 49 + 3, ACTIONS), dtype=np.float32)
for number in range(int(sys.argv[1]) if sys.argv[1:] else 200):
    scores, features, surprises = play(envs, weights)
    advantages = ((scores - scores.mean()) / (scores.std() + 1e-6)).astype(np.float32)
    gradient = np.tensordot(features, surprises * advantages[:, None], axes=([0, 1], [0, 1]))
    weights += LEARNING_RATE * gradient / GAMES
    print(f"round {number}: mean {scores.mean():.1f}, best {scores.max():.0f}")

max(map(envs.replay, range(GAMES)), key=lambda replay: replay.score).save("learnt.msgpack")
