"""Works out who sent a request: from the host's login, a bearer token or the cookie."""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, TypeAlias, TypeVar

from anyio import to_thread
from fastapi import Depends, Request
from starlette.exceptions import HTTPException

from plurisnake import api
from plurisnake.leaderboard.accounts import cookie, sessions, users
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.accounts.sessions import Credential
from plurisnake.leaderboard.accounts.signup import SignUp, sign_up
from plurisnake.leaderboard.accounts.users import User
from plurisnake.leaderboard.context import Competition
from plurisnake.leaderboard.db.group_commit import GroupCommit
from plurisnake.leaderboard.http.rate_limit import RateLimiter
from plurisnake.leaderboard.http.request_head import bearer_token
from plurisnake.leaderboard.http.router import Router
from plurisnake.leaderboard.refusals import Refusal

Login: TypeAlias = User | str | int | None
Authenticate: TypeAlias = Callable[[Request], Login | Awaitable[Login]]
Result = TypeVar("Result")


class Logins:
    def __init__(
        self, competition: Competition, authenticate: Authenticate | None, *, signup: bool
    ) -> None:
        self.signup = signup and authenticate is None
        self.uses_host_login = authenticate is not None
        self.sign_ups = GroupCommit[SignUp, api.Account](partial(sign_up, competition))
        self._competition = competition
        self._authenticate = authenticate
        self._cookie_name: str | None = None
        self._limiter = RateLimiter(competition.limits, "player")

    async def credential(self, request: Request) -> Credential | None:
        """Who the request claims to come from. A token is checked by the transaction it is for."""
        if user := await self._host_user(request):
            self._limiter.admit(user.id)
            return await _in_thread(users.vouch_for, self._competition, user)
        if token := await self.token(request):
            credential = sessions.credential_of(token)
            # By the hash, or a stranger could use up a player's rate by naming their id.
            self._limiter.admit(credential.token_hash)
            return credential
        return None

    async def reader(self, request: Request) -> Player | None:
        """Who is looking at a page. This enrols nobody and refuses nobody."""
        with suppress(Refusal, HTTPException):
            if user := await self._host_user(request):
                request.state.plurisnake_has_user = True
                return await _in_thread(users.player_of, self._competition, user)
            if token := await self.token(request):
                credential = sessions.credential_of(token)
                return await _in_thread(sessions.identify, self._competition, credential)
        return None

    async def token(self, request: Request) -> str | None:
        if token := bearer_token(request.scope):
            return token
        return cookie.read(request, await self.cookie_name()) if request.cookies else None

    async def cookie_name(self) -> str:
        def read() -> str:
            with self._competition.database.read() as tx:
                return cookie.name_in(tx)

        self._cookie_name = self._cookie_name or await _in_thread(read)
        return self._cookie_name

    async def _host_user(self, request: Request) -> User | None:
        if self._authenticate is None:
            return None
        if inspect.iscoroutinefunction(self._authenticate):
            login = await self._authenticate(request)
        else:
            login = await _in_thread(self._authenticate, request)
            login = await login if inspect.isawaitable(login) else login
        if login is None or login == "":
            return None
        return login if isinstance(login, User) else User(login)


async def _in_thread(function: Callable[..., Result], *arguments: object) -> Result:
    """A request that times out must not wait for a thread that is stuck in the database."""
    return await to_thread.run_sync(function, *arguments, abandon_on_cancel=True)


def logins_of(request: Request) -> Logins:
    logins: Logins = request.app.state.logins
    return logins


async def _token(request: Request) -> str | None:
    return await logins_of(request).token(request)


async def require_player(request: Request) -> Credential:
    logins = logins_of(request)
    if credential := await logins.credential(request):
        return credential
    how = "log in" if logins.uses_host_login else "send a token as Authorization: Bearer"
    raise Refusal("bad_token", f"{how} first")


def player_router(tag: str) -> Router:
    """For routes that take a `Sender`."""
    return Router(tag, security=["token"], errors=["banned", "unavailable"])


Sender = Annotated[Credential, Depends(require_player)]
Token = Annotated[str | None, Depends(_token)]
