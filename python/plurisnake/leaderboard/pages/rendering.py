"""Templates, in which every value is text."""

import hashlib
import math
import time
from base64 import b64encode
from functools import partial
from http import HTTPStatus
from typing import Annotated, Any
from urllib.parse import quote, urljoin, urlsplit

from fastapi import Depends
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from plurisnake import api
from plurisnake._plurals import counted
from plurisnake.api.times import format_rfc3339
from plurisnake.games import GAMES
from plurisnake.leaderboard.accounts.login import logins_of
from plurisnake.leaderboard.accounts.players import Player
from plurisnake.leaderboard.context import SECONDS_IN_DAY
from plurisnake.leaderboard.pages import static_files
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.leaderboard.rounds import daily
from plurisnake.leaderboard.site import colours, settings
from plurisnake.replay.escaping import escape

_POLICY = "default-src 'self'; base-uri 'none'; frame-ancestors 'self'"
_WASM = "script-src 'self' 'wasm-unsafe-eval'"
# The solver runs only in a worker, so a page with this policy could not start it if it tried.
WITH_ENGINE = f"{_POLICY}; {_WASM}; worker-src 'none'"
WITH_SOLVER = f"{_POLICY}; {_WASM}; worker-src 'self' blob:"
_UNITS = (("day", SECONDS_IN_DAY), ("hour", 3600), ("minute", 60), ("second", 1))


def path_of(id: str, kind: str = "rounds") -> str:
    """The page of a round, or of a series, from the first page."""
    game, _, period = id.partition("-")
    is_daily = daily.day_of_round(id) or (game in GAMES and period == daily.ALL_TIME)
    return f"boards/{game}/{period}" if is_daily else f"{kind}/{id}"


def duration(seconds: int) -> str:
    """In the largest unit that measures it exactly."""
    return next(counted(seconds // size, unit) for unit, size in _UNITS if seconds % size == 0)


def countdown(seconds: float) -> str:
    """Such as `2 d 03:12:09`, as the page's script goes on."""
    days, rest = divmod(max(math.ceil(seconds), 0), SECONDS_IN_DAY)
    return f"{days} d " * bool(days) + time.strftime("%H:%M:%S", time.gmtime(rest))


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
    "countdown": countdown,
    "rfc_3339": format_rfc3339,
}
_templates.globals |= {
    "titles": {name: GAMES[name].title for name in sorted(GAMES)},
    "summaries": {name: game.summary for name, game in GAMES.items()},
    "path_of": path_of,
}


async def _reader(request: Request) -> Player | None:
    return await logins_of(request).reader(request)


Reader = Annotated[Player | None, Depends(_reader)]


def root_of(request: Request) -> str:
    """The relative URL of the home page, which works under any path prefix."""
    path: str = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    return "../" * (path.count("/") - 1) or "./"


def site_of(request: Request) -> api.Site:
    """Reads the site's settings once for a request, and keeps them for error pages."""
    if not hasattr(request.state, "plurisnake_site"):
        competition = request.app.state.competition
        site = settings.read(competition) if competition else settings.DEFAULT
        request.state.plurisnake_site = request.app.state.last_site = site
    found: api.Site = request.state.plurisnake_site
    return found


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
    competition, site, root = request.app.state.competition, site_of(request), root_of(request)
    accent_style = site.accent and colours.style_sheet(site.accent)
    # Link previews and iOS's home screen take no SVG.
    is_vector = urlsplit(site.logo or "").path.lower().endswith(".svg")
    page = _templates.get_template(template).render(
        root=root,
        assets=f"{root}assets/{static_files.version()}/",
        absolute=partial(urljoin, str(request.url)),
        site=site,
        picture=None if is_vector else site.logo,
        accent_style=accent_style,
        has_rankings=competition is not None,
        reader=reader,
        now=competition and competition.clock(),
        appeals=competition and competition.appeals,
        data=competition and _common_data(request, reader) | (data or {}),
        **values,
    )
    whole_policy = f"{policy}; {_branding_policy(site.logo, accent_style)}"
    return HTMLResponse(page, headers={"Content-Security-Policy": whole_policy})


def _branding_policy(logo: str | None, style: str | None) -> str:
    """Allows the logo's origin, and the one inline style."""
    images = f"img-src 'self' data: {settings.origin_of(logo or '') or ''}".rstrip()
    if not style:
        return images
    digest = b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return f"{images}; style-src 'self' 'sha256-{digest}'"


def error_page(request: Request, refusal: Refusal, plain: Response) -> Response:
    """The same error as `plain`, for a browser. It reads no database, which may be the cause."""
    request.state.plurisnake_site = getattr(request.app.state, "last_site", settings.DEFAULT)
    is_secret = refusal.code == "day_open"
    title = "Not public yet" if is_secret else HTTPStatus(plain.status_code).phrase
    page = render(request, "error.html", title=title, message=str(refusal))
    page.status_code = plain.status_code
    for name, value in plain.headers.items():
        page.headers.setdefault(name, value)
    return page


def _common_data(request: Request, reader: Player | None) -> dict[str, Any]:
    logins = logins_of(request)
    is_logged_in = reader is not None or getattr(request.state, "plurisnake_has_user", False)
    login_url = None if is_logged_in else site_of(request).login_url
    # A browser would read `//example.org`, the path of an error page, as another site.
    here = "/" + request.scope["path"].lstrip("/\\\t\r\n")
    return {
        "now": request.app.state.competition.clock(),
        "login": "host" if logins.uses_host_login else "signup" if logins.signup else "token",
        "loginUrl": login_url and login_url.replace("{next}", quote(here)),
        "reader": reader and reader.id,
        "appeals": request.app.state.competition.appeals,
    }
