"""Puts entries straight into a database, past every rule, so that tests can plant forgeries."""

import secrets
from dataclasses import replace

import plurisnake as ps
from plurisnake import api
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.action_log import Decision
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.context import end_of
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.moderation.actions import Moderator
from plurisnake.leaderboard.rounds import catalog, stored
from plurisnake.leaderboard.rounds.daily import GameDay
from plurisnake.leaderboard.scores import entries

DECISION = Decision(0.0, "mo", "a test")


def seed_entries(url, items, *, puzzle, day):
    """Stores items of a name, a replay or bytes, and perhaps a score. Gives their ids."""
    round = GameDay(puzzle.game, day).id
    noon = end_of(day) - 12 * 3600
    with Database(url, create=True) as database, database.write() as tx:
        drafted = catalog.find(competition_in(database), tx, round)
        catalog.lock_terms(tx, replace(drafted, puzzle=puzzle))
        new = []
        for name, replay, *stored_score in items:
            player = players.with_name(tx, name) or players.add(tx, name, now=noon)
            data = replay.to_bytes() if isinstance(replay, ps.Replay) else replay
            verdict = ps.verify(data, expect=ps.ANY_PUZZLE)
            new.append(
                entries.NewEntry(
                    player=player.id,
                    round=round,
                    attempt=secrets.token_hex(),
                    fingerprint=verdict.fingerprint or "",
                    score=stored_score[0] if stored_score else verdict.score or 0,
                    arrived_at=noon,
                    offline=False,
                    data=data,
                    moves=len(verdict.replay.moves) if verdict.replay else 0,
                )
            )
        return list(entries.add(tx, new))


def add_round(tx, id, puzzle, day=None, **terms):
    """One that has been open since 1970."""
    return catalog.save(tx, stored.Round(id, id, puzzle, 0.0, day=day, **api.DEFAULT_TERMS | terms))


def apply(tx, verb, id):
    return Moderator(tx, DECISION).apply([api.Step(verb, id)])
