"""Stepping games, beside engines for other games of a like size."""

import contextlib
import os
import random

import chess
import gymnasium
import numpy as np
import pyspiel
import pytest

import plurisnake as ps
from benches.engine.workloads import games, random_slide

GAMES = 500
MOVES = 100
VECTOR_GAMES = 1024
VECTOR_STEPS = 200


def play_out(plays):
    for play, moves in plays:
        for move in moves:
            play(move)


def random_2048(game, chance):
    """Actions of a game of 2048, with the chance ones, as its engine takes them."""
    while True:
        state = game.new_initial_state()
        while len(state.history()) < MOVES and not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
        if len(state.history()) == MOVES:
            return state.history()


def bench_wipeout_play(compare):
    ours = [(game.puzzle, game.moves) for game in games("wipeout")[:GAMES]]
    peer, chance = pyspiel.load_game("2048"), random.Random(0)
    theirs = [random_2048(peer, chance) for _ in range(GAMES)]

    def prepare():
        return (
            ([(puzzle.start().play, moves) for puzzle, moves in ours],),
            ([(peer.new_initial_state().apply_action, actions) for actions in theirs],),
        )

    compare(
        "Wipeout.play(code)",
        play_out,
        ("OpenSpiel apply_action on 2048", play_out),
        prepare=prepare,
        units=GAMES * MOVES,
        at_least=8,
    )


def six_step_slides(seed, count):
    """A game with its links made, and that many slides to play on it; or None."""
    game, chance = ps.Snake(seed=seed), random.Random(seed)
    while game.energy < count and (links := game.links()):
        game.play(max(links, key=len))
    trial, slides = game.copy(), []
    for _ in range(10 * count):
        end = chance.choice(trial.snakes)[chance.choice((0, -1))]
        slide = random_slide(trial, end, 6, chance)
        if len(slide) == 8 and trial.energy:
            trial.play(slide)
            slides.append(slide)
    return (game, slides[:count]) if len(slides) >= count else None


def random_chess(chance, count):
    board = chess.Board()
    while len(board.move_stack) < count:
        moves = list(board.legal_moves)
        if not moves:
            return random_chess(chance, count)
        board.push(chance.choice(moves))
    return board.move_stack


def bench_snake_play(compare):
    count, chance = 12, random.Random(0)
    ours = [found for seed in range(GAMES) if (found := six_step_slides(seed, count))]
    theirs = [random_chess(chance, count) for _ in ours]

    def restarted(game):
        again = game.puzzle.start()
        again.play_all(game.moves)
        return again

    def prepare():
        return (
            ([(restarted(game).play, slides) for game, slides in ours],),
            ([(chess.Board().push, moves) for moves in theirs],),
        )

    compare(
        "Snake.play, a six-step slide",
        play_out,
        ("python-chess push", play_out),
        prepare=prepare,
        units=len(ours) * count,
        at_least=15,
    )


@contextlib.contextmanager
def one_core():
    """Threads that start in here stay on that core, so JAX must be imported in here."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def random_actions(envs, stops):
    """Allowed ones. Tile Wipeout then deals 40 boards a step, or 10 without stops."""
    chance, steps = np.random.default_rng(0), []
    envs.reset(seed=0)
    for _ in range(VECTOR_STEPS):
        weights = envs.action_masks() * chance.random(envs.action_masks().shape)
        weights[:, -1] *= 1 if stops else 1e-9
        steps.append(weights.argmax(axis=1))
        envs.step(steps[-1])
    return steps


@pytest.mark.parametrize("replays", [True, False], ids=["default", "without replays"])
@pytest.mark.parametrize(
    ("game", "stops", "target"),
    [("Wipeout", True, 25), ("Wipeout", False, 25), ("Snake", False, 10)],
)
def bench_vector_environment(compare, game, stops, target, replays):
    with one_core():
        import jax
        import pgx

        chance = np.random.default_rng(0)
        ours = gymnasium.make_vec(
            f"plurisnake.envs:plurisnake/{game}-v0", VECTOR_GAMES, replays=replays
        )
        our_actions = random_actions(ours, stops)

        peer = pgx.make("2048")
        step = jax.jit(jax.vmap(peer.step))
        keys = jax.random.split(jax.random.PRNGKey(0), (VECTOR_STEPS, VECTOR_GAMES))
        start = jax.jit(jax.vmap(peer.init))(keys[0])
        actions = jax.numpy.asarray(chance.integers(4, size=(VECTOR_STEPS, VECTOR_GAMES)))
        their_inputs = list(zip(actions, keys, strict=True))

        def deal():
            ours.reset(seed=0)
            return (), ()

        def step_ours():
            for actions in our_actions:
                ours.step(actions)

        def step_theirs():
            state = start
            for actions, keys in their_inputs:
                state = step(state, actions, keys)
            jax.block_until_ready(state)

        compare(
            f"{game} vector environment{', random stops' * stops}, {replays=}, a game's step",
            step_ours,
            ("pgx 2048 under jit and vmap", step_theirs),
            units=VECTOR_STEPS * VECTOR_GAMES,
            at_least=target,
            prepare=deal,
            rounds=10,
        )
