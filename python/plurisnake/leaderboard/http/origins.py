"""Which other sites' pages may call the routes, and which of them may act for a player."""

from collections.abc import Collection
from functools import partial

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from plurisnake.leaderboard.http.request_head import header

ANY = "*"


class Origins:
    """A named origin may call with a player's cookies. `*` lets any call, but without them."""

    def __init__(self, allowed: Collection[str]) -> None:
        given = [allowed] if isinstance(allowed, str) else allowed
        spelt = {origin.strip().rstrip("/").lower() for origin in given}
        self._named = spelt - {ANY}
        self._others = spelt & {ANY}

    def is_foreign(self, scope: Scope) -> bool:
        """Whether a browser sent this for a page that is neither ours nor a named origin's."""
        origin = header(scope, b"origin")
        if origin in self._named:
            return False
        if site := header(scope, b"sec-fetch-site"):
            return site not in ("same-origin", "none")
        # Older browsers, and all of them over plain HTTP, say only where the page came from.
        hosts = (header(scope, b"host"), header(scope, b"x-forwarded-host"))
        return origin is not None and origin.partition("://")[2] not in hosts

    def with_cors(self, app: ASGIApp) -> ASGIApp:
        if not (self._named or self._others):
            return app
        cors = partial(
            CORSMiddleware,
            app,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )
        for_named = cors(allow_origins=list(self._named), allow_credentials=True)
        for_others = cors(allow_origins=list(self._others))

        async def by_origin(scope: Scope, receive: Receive, send: Send) -> None:
            is_named = scope["type"] == "http" and header(scope, b"origin") in self._named
            await (for_named if is_named else for_others)(scope, receive, send)

        return by_origin
