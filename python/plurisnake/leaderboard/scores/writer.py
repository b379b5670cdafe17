"""Commits one process's tickets and scores in groups, and counts the outcomes."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from starlette.concurrency import run_in_threadpool

from plurisnake import Verdict, api
from plurisnake.leaderboard.accounts.users import User
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db.group_commit import GroupCommit
from plurisnake.leaderboard.http.metrics import Metrics
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.scores import attempts, submissions
from plurisnake.leaderboard.scores.submissions import Submission


class Writer:
    def __init__(
        self,
        competition: Competition,
        metrics: Metrics,
        on_commit: Callable[[], None],
        on_refusal: Callable[[Refusal, Submission | None], Awaitable[None]],
    ) -> None:
        self.tickets = GroupCommit[attempts.Request, api.Ticket](
            partial(attempts.issue, competition)
        )
        self._scores = GroupCommit[Submission, api.Receipt](self._commit)
        self._competition = competition
        self._metrics = metrics
        self._on_commit = on_commit
        self._on_refusal = on_refusal

    async def submit(self, submission: Submission) -> api.Receipt:
        try:
            receipt = await self._scores.submit(submission)
        except Refusal as refusal:
            await self._report(refusal, submission)
            raise
        self._metrics.submissions("accepted" if receipt.created else "retry").inc()
        return receipt

    async def submit_offline(
        self, user: User, data: bytes, verdict: Verdict, id: str
    ) -> api.Receipt:
        try:
            game = (self._competition, user, data, verdict, id)
            submission = await run_in_threadpool(submissions.offline, *game)
        except Refusal as refusal:
            await self._report(refusal, None)
            raise
        return await self.submit(submission)

    async def _report(self, refusal: Refusal, submission: Submission | None) -> None:
        self._metrics.submissions(refusal.to_dict()["code"]).inc()
        await self._on_refusal(refusal, submission)

    def _commit(self, group: Sequence[Submission]) -> list[api.Receipt | Refusal]:
        self._metrics.group_size.observe(len(group))
        self._on_commit()
        return submissions.commit(self._competition, group)
