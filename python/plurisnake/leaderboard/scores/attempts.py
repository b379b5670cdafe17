"""Issues tickets, a group at a time, within each round's limit on attempts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple

from plurisnake import api
from plurisnake.api.times import format_rfc3339, to_time
from plurisnake.leaderboard import quotas
from plurisnake.leaderboard.accounts.sessions import Claims, Credential
from plurisnake.leaderboard.context import Competition, day_of
from plurisnake.leaderboard.db import Transaction
from plurisnake.leaderboard.refusals import Refusal, outcome_of
from plurisnake.leaderboard.rounds import catalog, daily
from plurisnake.leaderboard.rounds.daily import GameDay
from plurisnake.leaderboard.rounds.stored import Round
from plurisnake.leaderboard.scores import daily_counts, tickets
from plurisnake.leaderboard.scores.tickets import Ticket

_EXPECTABLE = ("day", *(field.name for field in fields(api.PuzzleKeys)))


class Request(NamedTuple):
    credential: Credential
    round: str
    asked_for_today: bool
    arrived_at: float
    """Which decides the round's state, so that "today" cannot end while the request waits."""
    expected: dict[str, Any]
    """The `day` and the puzzle's keys, as far as the request names them."""


def request_of(credential: Credential, body: api.TicketRequest, now: float) -> Request:
    if body.round is None and body.game is None:
        raise Refusal("bad_request", "name a round, or a game for today's puzzle")
    outer = vars(body)
    if not isinstance(inner := outer.get("puzzle") or {}, dict):
        raise Refusal("bad_request", "a ticket cannot choose its puzzle: name a round")
    expected: dict[str, Any] = {}
    for key in _EXPECTABLE:
        for value in (outer.get(key), inner.get(key)):
            if value is not None and expected.setdefault(key, value) != value:
                raise Refusal("bad_request", f"the request gives two values for {key}")
    round = body.round or GameDay(expected["game"], day_of(now)).id
    return Request(credential, round, body.round is None, now, expected)


def issue(competition: Competition, requests: Sequence[Request]) -> list[api.Ticket | Refusal]:
    """Gives a ticket or a refusal for each request, all in one transaction."""
    with competition.database.write() as tx:
        group = _Group(competition, tx, requests)
        outcomes = [outcome_of(group.grant, request) for request in requests]
        group.save()
    return outcomes


class _Group:
    def __init__(
        self, competition: Competition, tx: Transaction, requests: Sequence[Request]
    ) -> None:
        self.tx = tx
        self.now = competition.clock()
        self.claims = Claims(tx, [request.credential for request in requests])
        self.rounds = catalog.with_ids(competition, tx, {request.round for request in requests})
        self.daily_games = daily.games(tx)
        self.quota = quotas.Quota(competition, tx, "tickets", self.claims.players)
        limited = [round.id for round in self.rounds.values() if round.attempts]
        self.used = (
            tickets.attempts_used(tx, self.claims.players, limited) if limited else Counter()
        )
        self.new: list[Ticket] = []

    def grant(self, request: Request) -> api.Ticket:
        (player := self.claims.confirm(request.credential)).refuse_if_banned()
        daily.check_offered(request.round, self.daily_games)
        round = catalog.required(self.rounds.get(request.round))
        _check_open(round, request)
        _check_expected(round, request.expected)
        if round.attempts and self.used[player.id, round.id] >= round.attempts:
            return _describe(self._unused(player.id, round), round, created=False)
        self.quota.take(player.id)
        self.used[player.id, round.id] += 1
        self.rounds[round.id] = catalog.lock_terms(self.tx, round)
        self.new.append(ticket := Ticket(tickets.new_code(self.now), player.id, round.id, self.now))
        return _describe(ticket, round, created=True)

    def save(self) -> None:
        self._store_new()
        self.quota.save()
        quotas.forget_before(self.tx, day_of(self.now))

    def _store_new(self) -> None:
        tickets.add(self.tx, self.new)
        players = {ticket.player for ticket in self.new}
        daily_counts.add(self.tx, self.now, {"tickets": len(self.new)}, players)
        self.new = []

    def _unused(self, player: int, round: Round) -> Ticket:
        # The unused ticket may be of this very group.
        self._store_new()
        if ticket := tickets.unused(self.tx, player, round, self.now):
            return ticket
        raise tickets.no_attempts_left(round)


def _check_open(round: Round, request: Request) -> None:
    state = round.state(request.arrived_at)
    if state == "upcoming":
        raise Refusal("round_not_open", f"{round.id} opens at {format_rfc3339(round.opens_at)}")
    if state != "open":
        code = "day_closed" if request.asked_for_today else "round_not_open"
        raise Refusal(code, f"{round.id} gives no more tickets")


def _check_expected(round: Round, expected: dict[str, Any]) -> None:
    for key, value in expected.items():
        if key == "day":
            is_met = round.day is not None and value in ("today", str(round.day))
        else:
            is_met = value == getattr(round.puzzle, key)
        if not is_met:
            message = f"a ticket cannot choose its {key}, and {round.id} has another"
            raise Refusal("bad_request", message)


def _describe(ticket: Ticket, round: Round, *, created: bool) -> api.Ticket:
    expires_at = None if (end := ticket.expiry(round)) is None else to_time(end)
    return api.Ticket(ticket.code, round.id, round.day, expires_at, round.puzzle, created)
