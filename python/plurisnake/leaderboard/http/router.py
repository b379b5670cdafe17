"""Declares routes: a function returns a record, and OpenAPI follows from its annotations."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial, wraps
from typing import Any, TypeVar

from fastapi import APIRouter, Depends, Response
from fastapi.responses import JSONResponse

from plurisnake.leaderboard.http import bodies, openapi
from plurisnake.leaderboard.http.responses import record_response

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])


class Router:
    """Routes that share a tag, a kind of login and the errors that come with it."""

    def __init__(
        self,
        tag: str,
        *,
        security: Sequence[str | None] = (),
        guard: Callable[..., Any] | None = None,
        errors: Sequence[str] = ("unavailable",),
    ) -> None:
        """`security` names the schemes that OpenAPI lists, and `guard` checks them."""
        self.routes = APIRouter(tags=[tag], dependencies=[Depends(guard)] if guard else None)
        schemes: list[dict[str, list[str]]] = [{name: []} if name else {} for name in security]
        self._extra = {"security": schemes} if security else {}
        self._errors = (*errors, "bad_token") if security else errors
        self.get = partial(self._route, "GET")
        self.post = partial(self._route, "POST")
        self.put = partial(self._route, "PUT")
        self.patch = partial(self._route, "PATCH")
        self.delete = partial(self._route, "DELETE", status=204)

    def _route(
        self,
        method: str,
        path: str,
        *errors: str,
        status: int = 200,
        returns: type | None = None,
        max_body: int | None = None,
        responses: dict[int | str, dict[str, Any]] | None = None,
        extra: dict[str, Any] | None = None,
    ) -> Callable[[Endpoint], Endpoint]:
        """`returns` is the record of a function that builds its own `Response`."""

        def declare(endpoint: Endpoint) -> Endpoint:
            annotated = inspect.signature(endpoint).return_annotation
            model = returns or (None if annotated in (None, Response) else annotated)
            limit = {bodies.LIMIT_KEY: max_body} if max_body else {}
            self.routes.add_api_route(
                path,
                _responding(endpoint, status) if model else endpoint,
                methods=[method],
                generate_unique_id_function=lambda route: route.name,
                status_code=status,
                response_model=model,
                response_description=str(model.__doc__) if model else "Done.",
                responses=openapi.errors(*self._errors, *errors) | (responses or {}),
                openapi_extra=self._extra | limit | (extra or {}),
                response_class=JSONResponse if model else Response,
            )
            return endpoint

        return declare


def _responding(endpoint: Callable[..., Any], status: int) -> Callable[..., Any]:
    """FastAPI would validate the record again, and go to a thread a second time to do so."""

    def respond(result: object) -> Response:
        return result if isinstance(result, Response) else record_response(result, status)

    @wraps(endpoint)
    def in_thread(**arguments: Any) -> Response:
        return respond(endpoint(**arguments))

    @wraps(endpoint)
    async def on_loop(**arguments: Any) -> Response:
        return respond(await endpoint(**arguments))

    return on_loop if inspect.iscoroutinefunction(endpoint) else in_thread
