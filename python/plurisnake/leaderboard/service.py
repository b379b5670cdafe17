"""One process's share of a leaderboard: its logins, its writer and its screener."""

import hashlib
import hmac
import inspect
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Scope

from plurisnake import Verdict
from plurisnake.leaderboard import cookie
from plurisnake.leaderboard.competition import accounts, scores, sessions, tickets, users
from plurisnake.leaderboard.competition.context import Competition
from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.leaderboard.competition.scores import Receipt, Submission
from plurisnake.leaderboard.competition.screener import Screener
from plurisnake.leaderboard.competition.sessions import Credential
from plurisnake.leaderboard.competition.users import User
from plurisnake.leaderboard.group_commit import GroupCommit
from plurisnake.leaderboard.metrics import Metrics
from plurisnake.leaderboard.throttle import Throttle
from plurisnake.store.players import Player

Login: TypeAlias = User | str | int | None
Authenticate: TypeAlias = Callable[[Request], Login | Awaitable[Login]]

SHORTEST_OPERATOR_KEY = 16


def header(scope: Scope, name: bytes) -> str | None:
    for key, value in scope["headers"]:
        if key == name:
            return str(value.decode("latin-1").strip())
    return None


def bearer_token(scope: Scope) -> str | None:
    scheme, _, token = (header(scope, b"authorization") or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def token_of(request: Request) -> str | None:
    return bearer_token(request.scope) or request.cookies.get(cookie.NAME)


class Service:
    def __init__(
        self,
        competition: Competition,
        metrics: Metrics,
        *,
        authenticate: Authenticate | None,
        operator_key: str | None,
        signup: bool,
    ) -> None:
        if operator_key is not None and len(operator_key.strip()) < SHORTEST_OPERATOR_KEY:
            raise ValueError(f"an operator's key has at least {SHORTEST_OPERATOR_KEY} characters")
        self.competition = competition
        self.signup = signup and authenticate is None
        self.uses_host_login = authenticate is not None
        self.screener = Screener(competition)
        self._metrics = metrics
        self._authenticate = authenticate
        self._operator_key = operator_key and hashlib.sha256(operator_key.strip().encode()).digest()
        self._scores = GroupCommit[Submission, Receipt](self._commit)
        self._tickets = GroupCommit[tickets.Request, tickets.Issued](
            partial(tickets.issue, competition)
        )
        self._throttle = Throttle(competition.limits, "player")

    def stop(self) -> None:
        self.screener.stop()
        self.competition.database.close()

    def is_operator(self, scope: Scope) -> bool:
        if not self._operator_key or not (token := bearer_token(scope)):
            return False
        offered = hashlib.sha256(token.encode("latin-1")).digest()
        return hmac.compare_digest(offered, self._operator_key)

    async def visitor(self, request: Request) -> Credential | None:
        """Who the request claims to come from. A token is checked by the transaction it is for."""
        if user := await self._host_user(request):
            self._throttle.admit(user.id)
            return await run_in_threadpool(users.vouch_for, self.competition, user)
        if token := token_of(request):
            credential = sessions.credential_of(token)
            # By the hash, or a stranger could use up a player's rate by naming their id.
            self._throttle.admit(credential.token_hash)
            return credential
        return None

    async def reader(self, request: Request) -> Player | None:
        """Who is looking at a page. Unlike `visitor`, it enrols nobody and refuses nobody."""
        with suppress(Refusal, HTTPException):
            if user := await self._host_user(request):
                return await run_in_threadpool(users.player_of, self.competition, user)
            if token := token_of(request):
                credential = sessions.credential_of(token)
                return await run_in_threadpool(accounts.identify, self.competition, credential)
        return None

    async def player(self, request: Request) -> Credential:
        if credential := await self.visitor(request):
            return credential
        how = "log in" if self.uses_host_login else "send a token as Authorization: Bearer"
        raise Refusal("bad_token", f"{how} first")

    async def submit(self, submission: Submission) -> Receipt:
        try:
            receipt = await self._scores.submit(submission)
        except Refusal as refusal:
            self._count_refusal(refusal)
            raise
        self._metrics.submissions("accepted" if receipt.created else "retry").inc()
        return receipt

    async def submit_offline(self, user: User, data: bytes, verdict: Verdict, id: str) -> Receipt:
        try:
            game = (self.competition, user, data, verdict, id)
            submission = await run_in_threadpool(scores.offline, *game)
        except Refusal as refusal:
            self._count_refusal(refusal)
            raise
        return await self.submit(submission)

    async def issue_ticket(self, request: tickets.Request) -> tickets.Issued:
        return await self._tickets.submit(request)

    def _count_refusal(self, refusal: Refusal) -> None:
        self._metrics.submissions(refusal.to_dict()["code"]).inc()

    def _commit(self, group: Sequence[Submission]) -> list[Receipt | Refusal]:
        self._metrics.group_size.observe(len(group))
        self.screener.make_way()
        return scores.commit(self.competition, group)

    async def _host_user(self, request: Request) -> User | None:
        if self._authenticate is None:
            return None
        if inspect.iscoroutinefunction(self._authenticate):
            login = await self._authenticate(request)
        else:
            login = await run_in_threadpool(self._authenticate, request)
            login = await login if inspect.isawaitable(login) else login
        if login is None or login == "":
            return None
        # Were True taken for an id, everyone who is logged in would be one player.
        if isinstance(login, bool) or not isinstance(login, User | str | int):
            raise TypeError(f"authenticate gave a {type(login).__name__}, not a User, id or None")
        return login if isinstance(login, User) else User(login)
