"""A ticket is an attempt. It binds a player, a round's puzzle and the server's clock."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from plurisnake.leaderboard.competition import accounts, rounds
from plurisnake.leaderboard.competition.allowances import Allowance
from plurisnake.leaderboard.competition.context import Competition, day_of, spell_time
from plurisnake.leaderboard.competition.days import GameDay
from plurisnake.leaderboard.competition.refusals import Code, Refusal, outcome_of
from plurisnake.leaderboard.competition.sessions import Claims, Credential
from plurisnake.store import Transaction, quotas, tickets
from plurisnake.store.rounds import Round
from plurisnake.store.tickets import Ticket

RANDOM_BYTES = 12
CODE = re.compile("[0-9a-f]{1,64}")


class Request(NamedTuple):
    credential: Credential
    round: str | None
    """None is today's, of the game that is `expected`."""
    expected: Mapping[str, Any]
    """The `day` and the puzzle's keys, as far as the request names them."""


class Issued(NamedTuple):
    code: str
    round: Round
    expires_at: float | None
    created: bool


def issue(competition: Competition, requests: Sequence[Request]) -> list[Issued | Refusal]:
    """Gives a ticket or a refusal for each request, all in one transaction."""
    with competition.database.write() as tx:
        group = _Group(competition, tx, requests)
        outcomes = [outcome_of(group.grant, request) for request in requests]
        group.save()
    return outcomes


def new_code(now: float) -> str:
    # The time in front keeps new tickets together at the end of the database's indexes.
    return f"{int(now * 1000):012x}{secrets.token_hex(RANDOM_BYTES)}"


def expiry(ticket: Ticket, round: Round) -> float | None:
    ends = [round.closes_at, round.time_limit and ticket.issued_at + round.time_limit]
    return min((end for end in ends if end is not None), default=None)


def is_live(ticket: Ticket, round: Round, now: float) -> bool:
    end = expiry(ticket, round)
    return not round.closed and (end is None or now < end)


def unused(tx: Transaction, player: int, round: Round, now: float) -> Ticket | None:
    """The player's latest ticket that can still bring a score."""
    ticket = tickets.latest_unused(tx, player, round.id)
    return ticket if ticket and is_live(ticket, round, now) else None


class _Group:
    def __init__(
        self, competition: Competition, tx: Transaction, requests: Sequence[Request]
    ) -> None:
        self.tx = tx
        self.now = competition.clock()
        self.today = day_of(self.now)
        self.claims = Claims(tx, [request.credential for request in requests])
        self.rounds = rounds.with_ids(competition, tx, set(map(self._round_id, requests)))
        self.allowance = Allowance(competition, tx, "tickets", self.claims.players)
        limited = [round.id for round in self.rounds.values() if round.attempts]
        self.used = tickets.used(tx, self.claims.players, limited) if limited else Counter()
        self.new: list[Ticket] = []

    def grant(self, request: Request) -> Issued:
        player = self.claims.confirm(request.credential)
        accounts.refuse_if_banned(player)
        round = rounds.required(self.rounds.get(self._round_id(request)))
        self._check_open(round, request)
        self._check_expected(round, request.expected)
        if round.attempts and self.used[player.id, round.id] >= round.attempts:
            return self._again(player.id, round)
        self.allowance.take(player.id)
        self.used[player.id, round.id] += 1
        self.rounds[round.id] = rounds.fix(self.tx, round)
        self.new.append(ticket := Ticket(new_code(self.now), player.id, round.id, self.now))
        return Issued(ticket.code, round, expiry(ticket, round), created=True)

    def save(self) -> None:
        self._store_new()
        self.allowance.save()
        quotas.forget_before(self.tx, self.today)

    def _store_new(self) -> None:
        tickets.add(self.tx, self.new)
        self.new = []

    def _round_id(self, request: Request) -> str:
        return request.round or GameDay(request.expected["game"], self.today).id

    def _check_open(self, round: Round, request: Request) -> None:
        state = rounds.state_of(round, self.now)
        if state == "upcoming":
            raise Refusal("round_not_open", f"{round.id} opens at {spell_time(round.opens_at)}")
        if state != "open":
            code: Code = "round_not_open" if request.round else "day_closed"
            raise Refusal(code, f"{round.id} gives no more tickets")

    def _check_expected(self, round: Round, expected: Mapping[str, Any]) -> None:
        for key, value in expected.items():
            if key == "day":
                is_met = round.day is not None and value in ("today", str(round.day))
            else:
                is_met = value == getattr(round.puzzle, key)
            if not is_met:
                message = f"a ticket cannot choose its {key}, and {round.id} has another"
                raise Refusal("bad_request", message)

    def _again(self, player: int, round: Round) -> Issued:
        # The unused ticket may be of this very group.
        self._store_new()
        if ticket := unused(self.tx, player, round, self.now):
            return Issued(ticket.code, round, expiry(ticket, round), created=False)
        message = f"every attempt at {round.id} is used: it allows {round.attempts:,}"
        raise Refusal("no_attempts_left", message)
