"""Templates, in which every value is text."""

from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Depends
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from plurisnake._plurals import counted
from plurisnake.api.times import format_rfc3339
from plurisnake.games import GAMES
from plurisnake.leaderboard.accounts.login import logins_of
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import daily
from plurisnake.replay.escaping import escape

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'self'"
_WASM = "script-src 'self' 'wasm-unsafe-eval'"
# The solver runs only in a worker, so a page with this policy could not start it if it tried.
WITH_ENGINE = f"{_POLICY}; {_WASM}; worker-src 'none'"
WITH_SOLVER = f"{_POLICY}; {_WASM}; worker-src 'self' blob:"
_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def path_of(id: str, kind: str = "rounds") -> str:
    """The page of a round, or of a series, from the first page."""
    game, _, period = id.partition("-")
    is_daily = daily.day_of_round(id) or (game in GAMES and period == daily.ALL_TIME)
    return f"boards/{game}/{period}" if is_daily else f"{kind}/{id}"


def duration(seconds: int) -> str:
    """In the largest unit that measures it exactly."""
    return next(counted(seconds // size, unit) for unit, size in _UNITS if seconds % size == 0)


_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    "visible": escape,
    "number": "{:,}".format,
    "counted": counted,
    "duration": duration,
    "rfc_3339": format_rfc3339,
}
_templates.globals |= {
    "titles": {name: GAMES[name].title for name in sorted(GAMES)},
    "path_of": path_of,
}


async def _reader(request: Request) -> Player | None:
    return await logins_of(request).reader(request)


Reader = Annotated[Player | None, Depends(_reader)]


def root_of(request: Request) -> str:
    """The relative URL of the home page, which works under any path prefix."""
    path: str = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    return "../" * (path.count("/") - 1) or "./"


def render(
    request: Request,
    template: str,
    reader: Player | None = None,
    *,
    policy: str = _POLICY,
    data: dict[str, Any] | None = None,
    **values: Any,
) -> Response:
    """`values` are for the template, and `data` for the page's script."""
    competition = request.app.state.competition
    page = _templates.get_template(template).render(
        root=root_of(request),
        has_rankings=competition is not None,
        reader=reader,
        now=competition and competition.clock(),
        appeals=competition and competition.appeals,
        data=competition and _common_data(request, reader) | (data or {}),
        **values,
    )
    return HTMLResponse(page, headers={"Content-Security-Policy": policy})


def error_page(request: Request, refusal: Refusal, plain: Response) -> Response:
    """The same error as `plain`, for a browser."""
    is_secret = refusal.code == "day_open"
    title = "Not public yet" if is_secret else HTTPStatus(plain.status_code).phrase
    page = render(request, "error.html", title=title, message=str(refusal))
    page.status_code = plain.status_code
    for name, value in plain.headers.items():
        page.headers.setdefault(name, value)
    return page


def _common_data(request: Request, reader: Player | None) -> dict[str, Any]:
    logins = logins_of(request)
    return {
        "now": request.app.state.competition.clock(),
        "login": "host" if logins.uses_host_login else "signup" if logins.signup else "token",
        "reader": reader and reader.id,
    }
