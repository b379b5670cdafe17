"""Puts entries straight into a database, past every rule, so that tests can plant forgeries."""

import secrets

import plurisnake as ps
from plurisnake.leaderboard.competition import names, rounds
from plurisnake.leaderboard.competition.context import Competition, end_of
from plurisnake.leaderboard.competition.days import GameDay
from plurisnake.store import Database, entries, players


def seed_entries(url, items, *, puzzle, day):
    """Stores items of a name, a replay or bytes, and perhaps a score. Gives their ids."""
    round = GameDay(puzzle.game, day).id
    noon = end_of(day) - 12 * 3600
    with Database(url, create=True) as database, database.write() as tx:
        rounds.fix(tx, rounds.find(Competition(database), tx, round)._replace(puzzle=puzzle))
        new = []
        for name, replay, *stored_score in items:
            key = names.key(name)
            player = players.with_name(tx, key) or players.add(tx, name, key, now=noon)
            data = replay.to_bytes() if isinstance(replay, ps.Replay) else replay
            verdict = ps.verify(data)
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
                )
            )
        return list(entries.add(tx, new))
