"""Puts entries straight into a database, past every rule, so that tests can plant forgeries."""

import secrets

import plurisnake as ps
from plurisnake.leaderboard.competition import names
from plurisnake.leaderboard.competition.context import end_of
from plurisnake.store import Board, Database, entries, players, puzzles


def seed_entries(url, items, *, puzzle, day):
    """Stores items of a name, a replay or bytes, and perhaps a score. Gives their ids."""
    board = Board.of(puzzle.game, day)
    noon = end_of(day) - 12 * 3600
    with Database(url, create=True) as database, database.write() as tx:
        puzzles.put(tx, board, puzzle)
        puzzles.fix(tx, board, end_of(day) + 3600)
        new = []
        for name, replay, *stored_score in items:
            key = names.key(name)
            player = players.with_name(tx, key) or players.add(tx, name, key, now=noon)
            data = replay.to_bytes() if isinstance(replay, ps.Replay) else replay
            verdict = ps.verify(data)
            new.append(
                entries.NewEntry(
                    player=player.id,
                    board=board,
                    attempt=secrets.token_hex(),
                    fingerprint=verdict.fingerprint or "",
                    score=stored_score[0] if stored_score else verdict.score or 0,
                    arrived_at=noon,
                    offline=False,
                    data=data,
                )
            )
        return list(entries.add(tx, new))
