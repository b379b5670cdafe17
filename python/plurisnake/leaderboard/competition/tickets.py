"""A ticket binds a player, today's puzzle and the server's clock."""

import re
import secrets
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from plurisnake import Puzzle
from plurisnake.leaderboard.competition import accounts, days
from plurisnake.leaderboard.competition.accounts import Credential
from plurisnake.leaderboard.competition.allowances import Allowance
from plurisnake.leaderboard.competition.context import Competition, day_of
from plurisnake.leaderboard.competition.refusals import Refusal, outcome_of
from plurisnake.store import Board, players, quotas, tickets
from plurisnake.store.puzzles import DailyPuzzle

RANDOM_BYTES = 12
CODE = re.compile("[0-9a-f]{1,64}")


class Issued(NamedTuple):
    code: str
    day: date
    expires_at: float
    puzzle: Puzzle


def issue(
    competition: Competition, requests: Sequence[tuple[Credential, str]]
) -> list[Issued | Refusal]:
    """Gives a ticket or a refusal for each player and game, all in one transaction."""
    with competition.database.write() as tx:
        now = competition.clock()
        today = day_of(now)
        known = players.with_ids(tx, {credential.player for credential, _ in requests})
        allowance = Allowance(competition, tx, "tickets", known)
        new = []

        @cache
        def puzzle_of(game: str) -> DailyPuzzle:
            return days.fix(competition, tx, days.give_out(tx, Board.of(game, today)))

        def grant(credential: Credential, game: str) -> Issued:
            player = accounts.confirm(credential, known.get(credential.player))
            accounts.refuse_if_banned(player)
            if (daily := puzzle_of(game)).closed:
                raise days.day_closed(daily.board)
            allowance.take(player.id)
            new.append(tickets.Ticket(new_code(now), player.id, daily.board, now))
            return Issued(new[-1].code, today, days.closing_time(competition, daily), daily.puzzle)

        outcomes = [outcome_of(grant, *request) for request in requests]
        tickets.add(tx, new)
        allowance.save()
        quotas.forget_before(tx, today)
    return outcomes


def new_code(now: float) -> str:
    # The time in front keeps new tickets together at the end of the database's indexes.
    return f"{int(now * 1000):012x}{secrets.token_hex(RANDOM_BYTES)}"
