"""Judges submissions, a group at a time, with one transaction and one sync for each group."""

from collections.abc import Sequence
from typing import NamedTuple

from plurisnake import Puzzle, Verdict, verify
from plurisnake.leaderboard.competition import accounts, days
from plurisnake.leaderboard.competition.accounts import Credential
from plurisnake.leaderboard.competition.allowances import Allowance
from plurisnake.leaderboard.competition.context import Competition, spell_time
from plurisnake.leaderboard.competition.refusals import Refusal, Rejected, outcome_of
from plurisnake.leaderboard.competition.tickets import CODE
from plurisnake.store import (
    Board,
    Transaction,
    entries,
    players,
    puzzles,
    ranks,
    standings,
    tickets,
)
from plurisnake.store.entries import NewEntry
from plurisnake.store.puzzles import DailyPuzzle
from plurisnake.store.tickets import Ticket

CLOCK_SLACK_SECONDS = 5


class Submission(NamedTuple):
    credential: Credential
    data: bytes
    verdict: Verdict
    """Reached before the writers' lock is taken, and so without knowing the day's puzzle."""
    attempt: str
    """The ticket's code, or for an offline game a name made from its player and moves."""
    offline_board: Board | None = None


class Receipt(NamedTuple):
    created: bool
    id: int
    score: int
    rank: int | None
    best: int | None


class _Accepted(NamedTuple):
    attempt: str
    player: int
    board: Board
    fingerprint: str
    score: int
    created: bool


def with_ticket(
    credential: Credential, data: bytes, verdict: Verdict, ticket: str | None
) -> Submission:
    """A game played on a ticket, which comes beside the replay or in it."""
    if not ticket and (replay := verdict.replay):
        ticket = replay.ticket
    code = ticket if ticket and CODE.fullmatch(ticket) else ""
    return Submission(credential, data, verdict, code)


def offline(credential: Credential, data: bytes, verdict: Verdict, board: Board) -> Submission:
    attempt = f"offline/{credential.player}/{board}/{verdict.fingerprint}"
    return Submission(credential, data, verdict, attempt, board)


def commit(competition: Competition, submissions: Sequence[Submission]) -> list[Receipt | Refusal]:
    """Gives an outcome for each submission. When it returns, every receipt's entry is on disk."""
    with competition.database.write() as tx:
        group = _Group(competition, tx, submissions)
        outcomes = [outcome_of(group.judge, submission) for submission in submissions]
        return _receipts(tx, outcomes, group.save())


class _Group:
    """Reads at once all that the rules will ask about, and writes at once all that they accept."""

    def __init__(
        self, competition: Competition, tx: Transaction, submissions: Sequence[Submission]
    ) -> None:
        self.competition = competition
        self.tx = tx
        self.now = competition.clock()
        attempts = {submission.attempt for submission in submissions}
        self.players = players.with_ids(tx, {each.credential.player for each in submissions})
        self.tickets = tickets.with_codes(tx, attempts)
        self.days = puzzles.on_boards(tx, {ticket.board for ticket in self.tickets.values()})
        self.storage = Allowance(competition, tx, "bytes", self.players)
        stored = entries.for_attempts(tx, attempts)
        self.ids = {attempt: entry.id for attempt, entry in stored.items()}
        self.used = {attempt: (entry.fingerprint, entry.score) for attempt, entry in stored.items()}
        self.new: list[NewEntry] = []

    def judge(self, submission: Submission) -> _Accepted:
        credential, data, verdict, attempt, offline_board = submission
        player = accounts.confirm(credential, self.players.get(credential.player))
        if verdict.fingerprint is None:
            raise Rejected(verdict.to_dict())
        ticket = None
        if (board := offline_board) is None:
            ticket = self._ticket(attempt, player.id)
            board = ticket.board
        daily = self._day(board)

        if attempt in self.used:
            fingerprint, score = self.used[attempt]
            if fingerprint != verdict.fingerprint:
                raise Refusal("ticket_used", "this ticket was used for other moves: take a new one")
            _proven_score(submission, daily.puzzle)
            return _Accepted(attempt, player.id, board, fingerprint, score, created=False)

        accounts.refuse_if_banned(player)
        if days.is_over(self.competition, daily):
            raise _expired(self.competition, daily) if ticket else days.day_closed(board)
        score = _proven_score(submission, daily.puzzle)
        if ticket:
            _check_playing_time(verdict, self.now - ticket.issued_at)
            self.storage.take(player.id, len(data))
        self.days[board] = days.fix(self.competition, self.tx, daily)
        fingerprint = verdict.fingerprint
        self.used[attempt] = (fingerprint, score)
        self.new.append(
            NewEntry(player.id, board, attempt, fingerprint, score, self.now, not ticket, data)
        )
        return _Accepted(attempt, player.id, board, fingerprint, score, created=True)

    def save(self) -> dict[str, int]:
        """Stores what was accepted, and gives the entry's id for each attempt that has one."""
        self.storage.save()
        ids = entries.add(self.tx, self.new)
        return self.ids | {entry.attempt: id for entry, id in zip(self.new, ids, strict=True)}

    def _ticket(self, code: str, player: int) -> Ticket:
        ticket = self.tickets.get(code)
        if ticket is None or ticket.player != player:
            raise Refusal(
                "bad_ticket",
                "send a ticket that was given to this player, in the replay or as X-Ticket",
            )
        return ticket

    def _day(self, board: Board) -> DailyPuzzle:
        if board not in self.days:
            self.days[board] = days.give_out(self.tx, board)
        return self.days[board]


def _expired(competition: Competition, daily: DailyPuzzle) -> Refusal:
    closed = spell_time(days.closing_time(competition, daily))
    return Refusal("bad_ticket", f"this ticket for {daily.board.period} expired at {closed}")


def _proven_score(submission: Submission, puzzle: Puzzle) -> int:
    verdict = submission.verdict
    if verdict.ok and verdict.puzzle == puzzle and verdict.score is not None:
        return verdict.score
    # Judged again, because the code and the message depend on the puzzle that was expected.
    raise Rejected(verify(submission.data, expect=puzzle).to_dict())


def _check_playing_time(verdict: Verdict, elapsed: float) -> None:
    times = verdict.replay.times if verdict.replay else None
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
) -> list[Receipt | Refusal]:
    accepted = [outcome for outcome in outcomes if isinstance(outcome, _Accepted)]
    boards = {each.board for each in accepted}
    bests = standings.of(tx, {each.player for each in accepted}, boards)
    rank = {
        board: ranks.of_scores(
            tx, board, {best.score for (_, on), best in bests.items() if on == board}
        )
        for board in boards
    }

    def receipt(entry: _Accepted) -> Receipt:
        # A retry can find its player off the board, hidden or banned since.
        best = bests.get((entry.player, entry.board))
        place = (rank[entry.board][best.score], best.score) if best else (None, None)
        return Receipt(entry.created, ids[entry.attempt], entry.score, *place)

    return [receipt(each) if isinstance(each, _Accepted) else each for each in outcomes]
