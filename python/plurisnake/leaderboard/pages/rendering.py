"""Templates, in which every value is text."""

from http import HTTPStatus
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from plurisnake.leaderboard.competition.refusals import Refusal
from plurisnake.replay.escaping import escape

TITLES = {"snake": "PluriSnake", "wipeout": "Tile Wipeout"}
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
    "base-uri 'none'; frame-ancestors 'self'"
)

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {"visible": escape, "number": "{:,}".format}
_templates.globals["titles"] = TITLES


def root_of(request: Request) -> str:
    """The way from this page to the first. Being relative, it holds under any prefix."""
    path: str = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    return "../" * (path.count("/") - 1) or "./"


def html(content: str, policy: str = _POLICY) -> Response:
    headers = {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
    return HTMLResponse(content, headers=headers)


def render(request: Request, template: str, **values: Any) -> Response:
    page = _templates.get_template(template)
    has_boards = request.app.state.service is not None
    return html(page.render(root=root_of(request), has_boards=has_boards, **values))


def error_page(request: Request, refusal: Refusal, plain: Response) -> Response:
    """The same error as `plain`, for a browser."""
    title = HTTPStatus(plain.status_code).phrase
    page = render(request, "error.html", title=title, message=str(refusal))
    page.status_code = plain.status_code
    for name, value in plain.headers.items():
        page.headers.setdefault(name, value)
    return page
