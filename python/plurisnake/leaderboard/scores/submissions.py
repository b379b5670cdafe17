"""Accepts or refuses scores, a group at a time, with one transaction and one sync for each."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, cast

from plurisnake import Puzzle, Replay, Verdict, api, verify
from plurisnake.api.times import format_rfc3339
from plurisnake.leaderboard.accounts import users
from plurisnake.leaderboard.accounts.sessions import Claims, Credential
from plurisnake.leaderboard.accounts.users import User
from plurisnake.leaderboard.context import SECONDS_IN_DAY, Competition
from plurisnake.leaderboard.db import Transaction, batches
from plurisnake.leaderboard.quotas import Quota
from plurisnake.leaderboard.refusals import Refusal, Rejected, outcome_of
from plurisnake.leaderboard.rounds import catalog
from plurisnake.leaderboard.rounds.stored import Round
from plurisnake.leaderboard.scores import best_scores, daily_counts, entries, rank_index, tickets
from plurisnake.leaderboard.scores.entries import NewEntry, UsedAttempt
from plurisnake.leaderboard.scores.tickets import Ticket

CLOCK_SLACK_SECONDS = 5

_Accepted: TypeAlias = tuple[UsedAttempt, bool]
"""An entry, and whether this submission made it. Otherwise it is a retry."""


class Submission(NamedTuple):
    credential: Credential
    data: bytes
    verdict: Verdict
    """Reached before the writers' lock is taken, and so without knowing the round's puzzle."""
    attempt: str
    """The ticket's code, or for an offline game a name made from its player and moves."""
    offline_round: str | None = None


def with_ticket(
    credential: Credential, data: bytes, verdict: Verdict, ticket: str | None
) -> Submission:
    """A game played on a ticket, which comes beside the replay or in it."""
    if not ticket and (replay := verdict.replay):
        ticket = replay.ticket
    code = ticket if ticket and tickets.CODE.fullmatch(ticket) else ""
    return Submission(credential, data, verdict, code)


def offline(
    competition: Competition, user: User, data: bytes, verdict: Verdict, id: str
) -> Submission:
    """A game that a backend's user played in round `id`. One that is refused makes no player."""
    if (player := users.player_of(competition, user)) is None:
        with competition.database.read() as tx:
            round = catalog.find(competition, tx, id)
        _refuse_if_over(round, competition.clock())
        _proven_score(data, verdict, round.puzzle)
    credential = users.credential_for(competition, user, player)
    attempt = f"offline/{credential.player}/{id}/{verdict.fingerprint}"
    return Submission(credential, data, verdict, attempt, id)


def commit(
    competition: Competition, submissions: Sequence[Submission]
) -> list[api.Receipt | Refusal]:
    """Gives an outcome for each submission. When it returns, every receipt's entry is on disk."""
    with competition.database.write() as tx:
        group = _Group(competition, tx, submissions)
        outcomes = [outcome_of(group.accept, submission) for submission in submissions]
        group.save()
        entries.rank_early(tx, group.now, batches.SMALLEST_BATCH)
        return _receipts(tx, outcomes, group.ids)


class _Group:
    """Reads at once all that the rules will ask about, and writes at once all that they accept."""

    def __init__(
        self, competition: Competition, tx: Transaction, submissions: Sequence[Submission]
    ) -> None:
        self.tx = tx
        self.now = competition.clock()
        attempts = {submission.attempt for submission in submissions}
        self.claims = Claims(tx, [submission.credential for submission in submissions])
        self.tickets = tickets.with_codes(tx, attempts)
        self.used = entries.for_attempts(tx, attempts)
        named = {ticket.round for ticket in self.tickets.values()}
        named |= {entry.round for entry in self.used.values()}
        named |= {each.offline_round for each in submissions if each.offline_round}
        self.rounds = catalog.with_ids(competition, tx, named)
        self.storage = Quota(competition, tx, "bytes", self.claims.players)
        self.new: list[NewEntry] = []
        self.ids: dict[str, int] = {}
        """The id of the entry that this group has stored for each attempt."""

    def accept(self, submission: Submission) -> _Accepted:
        credential, data, verdict, attempt, offline_round = submission
        player = self.claims.confirm(credential)
        if (fingerprint := verdict.fingerprint) is None:
            raise Rejected(verdict.to_dict())
        used, ticket = self.used.get(attempt), self.tickets.get(attempt)
        # A used ticket may have been pruned, so its entry stands in for it.
        id = offline_round or _round_of(used or ticket, player.id)
        round = catalog.required(self.rounds.get(id))
        is_offline = offline_round is not None
        if is_offline and round.attempts and not used:
            used = self._sent_offline(player.id, id, fingerprint)

        if used:
            if (used.fingerprint, used.offline) != (fingerprint, is_offline):
                raise Refusal(
                    "ticket_used", "this ticket was used for another game: take a new one"
                )
            _proven_score(data, verdict, round.puzzle)
            return used, False

        player.refuse_if_banned()
        self._check_in_time(ticket, round)
        score = _proven_score(data, verdict, round.puzzle)
        replay = cast(Replay, verdict.replay)
        if ticket:
            _check_playing_time(verdict, replay.times, self.now - ticket.issued_at)
            self.storage.take(player.id, len(data))
        elif round.attempts:
            attempt = self._spend_attempt(player.id, round, round.attempts) or attempt
        if not round.fixed:
            self.rounds[id] = catalog.lock_terms(self.tx, round)
        counts_from = round.opens_at if is_offline and self.now < round.opens_at else None
        game = (attempt, fingerprint, score, self.now, is_offline, data)
        self.new.append(NewEntry(player.id, id, *game, counts_from, len(replay.moves)))
        used = UsedAttempt(attempt, player.id, id, fingerprint, score, is_offline, None)
        self.used[attempt] = used
        return used, True

    def save(self) -> None:
        self._store_new()
        self.storage.save()

    def _store_new(self) -> None:
        ids = entries.add(self.tx, self.new)
        self.ids.update(zip([entry.attempt for entry in self.new], ids, strict=True))
        daily_counts.add(self.tx, self.now, {"scores": len(self.new)}, self._uncounted_players())
        self.new = []

    def _uncounted_players(self) -> set[int]:
        """Whoever took their ticket today was counted then."""
        midnight = self.now - self.now % SECONDS_IN_DAY
        return {
            entry.player
            for entry in self.new
            if entry.offline or self.tickets[entry.attempt].issued_at < midnight
        }

    def _sent_offline(self, player: int, round: str, fingerprint: str) -> UsedAttempt | None:
        """Finds a game that took its player's unused ticket, and so is stored under that code."""
        # This look-up and `_spend_attempt` must also see the entries of this very group.
        self._store_new()
        earlier = entries.offline_in(self.tx, player, round)
        return next((entry for entry in earlier if entry.fingerprint == fingerprint), None)

    def _spend_attempt(self, player: int, round: Round, allowed: int) -> str | None:
        """For an offline game. If the player has an unused ticket, gives its code instead."""
        if ticket := tickets.unused(self.tx, player, round, self.now):
            return ticket.code
        if tickets.attempts_used(self.tx, [player], [round.id])[player, round.id] >= allowed:
            raise tickets.no_attempts_left(round)
        tickets.add_spent(self.tx, player, {round.id: 1})
        return None

    def _check_in_time(self, ticket: Ticket | None, round: Round) -> None:
        if ticket and not ticket.is_live(round, self.now):
            end = format_rfc3339(ticket.expiry(round) or self.now)
            raise Refusal("bad_ticket", f"this ticket for {round.id} expired at {end}")
        _refuse_if_over(round, self.now)


def _round_of(ticket: Ticket | UsedAttempt | None, player: int) -> str:
    if ticket is None or ticket.player != player:
        raise Refusal(
            "bad_ticket",
            "send a ticket that was given to this player, in the replay or as X-Ticket",
        )
    return ticket.round


def _refuse_if_over(round: Round, now: float) -> None:
    if round.is_over(now):
        raise Refusal("day_closed", f"{round.id} has closed")


def _proven_score(data: bytes, verdict: Verdict, puzzle: Puzzle) -> int:
    if verdict.ok and verdict.puzzle == puzzle and verdict.score is not None:
        return verdict.score
    # Verified again, because the code and the message depend on the puzzle that was expected.
    raise Rejected(verify(verdict.replay or data, expect=puzzle).to_dict())


def _check_playing_time(verdict: Verdict, times: list[int] | None, elapsed: float) -> None:
    most = (elapsed + CLOCK_SLACK_SECONDS) * 1000
    if times and times[-1] > most:
        move, time = next((move, time) for move, time in enumerate(times, 1) if time > most)
        message = (
            f"move {move} claims to come {time / 1000:.1f} s into the game, "
            f"but the ticket is only {max(elapsed, 0):.1f} s old"
        )
        failure = {"ok": False, "code": "bad_times", "move": move, "message": message}
        raise Rejected(
            verdict.to_dict() | dict.fromkeys(("score", "empty", "moves_left")) | failure
        )


def _receipts(
    tx: Transaction, outcomes: Sequence[_Accepted | Refusal], ids: dict[str, int]
) -> list[api.Receipt | Refusal]:
    accepted = [outcome[0] for outcome in outcomes if not isinstance(outcome, Refusal)]
    played = {entry.round for entry in accepted}
    bests = best_scores.of(tx, {entry.player for entry in accepted}, played)
    rank = {
        round: rank_index.ranks(
            tx, round, {(it.score, it.penalty) for (_, at), it in bests.items() if at == round}
        )
        for round in played
    }

    def receipt(entry: UsedAttempt, created: bool) -> api.Receipt:
        id = entry.id or ids[entry.attempt]
        # The round may not have opened, and a retry can find its player hidden or banned since.
        if (best := bests.get((entry.player, entry.round))) is None:
            return api.Receipt(id, entry.score, None, None, created)
        place = rank[entry.round][best.score, best.penalty]
        return api.Receipt(id, entry.score, place, best.score, created)

    return [each if isinstance(each, Refusal) else receipt(*each) for each in outcomes]
