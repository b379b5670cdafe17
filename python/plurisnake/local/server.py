"""A small HTTP server for one person's browser, on loopback only.

Any site that the person visits can aim a request at loopback. So a request must name this server as
its host (which defeats DNS rebinding), and must not come from a page of another origin. Other
users of the machine can reach loopback too, so every path begins with a secret.
"""

import json
import secrets
import socketserver
import sys
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any, NamedTuple

HOST = "127.0.0.1"
# The moves of the largest replay, as text.
MAX_BODY_BYTES = 4 * 2**20

_LOOPBACK_NAMES = (HOST, "localhost")
_SECRET_BYTES = 16
_IDLE_SECONDS = 60
_OPEN_THE_ADDRESS = "open the whole address that the command printed"
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "frame-ancestors 'none'",
}

Json = dict[str, Any]


class Site(NamedTuple):
    """The page at `/` and, by path, the actions to POST a JSON object to."""

    page: Callable[[], str]
    actions: Mapping[str, Callable[[Json], Json]] = {}


class Refused(Exception):
    """Answers a request with this status, and a JSON `code` and `message`."""

    def __init__(self, status: HTTPStatus, code: str, message: str) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


def bad_request(message: str) -> Refused:
    return Refused(HTTPStatus.BAD_REQUEST, "bad_request", message)


def field(body: object, name: str, kind: type) -> Any:
    """The value of a key that a request must have."""
    value = body.get(name) if isinstance(body, dict) else None
    if not isinstance(value, kind):
        raise bad_request(f"the request needs `{name}`, as a {kind.__name__}")
    return value


class LoopbackServer(socketserver.ThreadingTCPServer):
    """Serves a site on `port`, or on a free one for 0, under a random `secret` unless given one."""

    daemon_threads = True
    # On Windows this option would let two servers share a port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, site: Site, port: int = 0, secret: str | None = None) -> None:
        self.site = site
        self.secret = secret or secrets.token_hex(_SECRET_BYTES)
        try:
            super().__init__((HOST, port), _Handler)
        except OSError as error:
            raise OSError(error.errno, f"cannot listen on port {port}: {error.strerror}") from None

    @property
    def port(self) -> int:
        return self.server_address[1]

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}/{self.secret}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A tab that is closed or reloaded in the middle of an answer is no fault.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: LoopbackServer
    protocol_version = "HTTP/1.1"
    timeout = _IDLE_SECONDS
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        self._answer("text/html", lambda: self._route({"/": self.server.site.page})())

    do_HEAD = do_GET

    def do_POST(self) -> None:
        def act() -> str:
            self._check_origin()
            return json.dumps(self._route(self.server.site.actions)(self._body()))

        self._answer("application/json", act)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal belongs to the command."""

    def _answer(self, media_type: str, make: Callable[[], str]) -> None:
        try:
            self._check_host()
            status, text = HTTPStatus.OK, make()
        except Refused as refusal:
            status, media_type = refusal.status, "application/json"
            text = json.dumps({"code": refusal.code, "message": str(refusal)})
        content = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{media_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        if status != HTTPStatus.OK or self.command != "POST":
            # A body may be left unread, and must not be taken for the next request.
            self.send_header("Connection", "close")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)

    def _check_host(self) -> None:
        """Any port will do, so that one forwarded by SSH works."""
        name, _, port = self.headers.get("Host", "").lower().partition(":")
        if name not in _LOOPBACK_NAMES or not (port or "0").isdecimal():
            raise Refused(HTTPStatus.FORBIDDEN, "wrong_host", _OPEN_THE_ADDRESS)

    def _check_origin(self) -> None:
        own = f"http://{self.headers['Host']}".lower()
        if self.headers.get("Origin", own).lower() != own:
            message = "only this server's own pages may call it"
            raise Refused(HTTPStatus.FORBIDDEN, "wrong_origin", message)

    def _route(self, routes: Mapping[str, Any]) -> Any:
        secret, slash, rest = self.path.partition("?")[0].removeprefix("/").partition("/")
        if not (slash and secrets.compare_digest(secret.encode(), self.server.secret.encode())):
            raise Refused(HTTPStatus.FORBIDDEN, "wrong_secret", _OPEN_THE_ADDRESS)
        path = slash + rest
        if path not in routes:
            raise Refused(HTTPStatus.NOT_FOUND, "not_found", f"there is no {self.command} {path}")
        return routes[path]

    def _body(self) -> Json:
        # A browser asks permission, which is never given, before it sends JSON to another origin.
        if self.headers.get_content_type() != "application/json":
            status = HTTPStatus.UNSUPPORTED_MEDIA_TYPE
            raise Refused(status, "not_json", "the body must be application/json")
        declared = self.headers.get("Content-Length", "")
        if not declared.isdecimal():
            raise Refused(HTTPStatus.LENGTH_REQUIRED, "no_length", "Content-Length is needed")
        if float(declared) > MAX_BODY_BYTES:
            message = f"the body is over {MAX_BODY_BYTES // 2**20} MiB"
            raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", message)
        try:
            body = json.loads(self.rfile.read(int(declared)))
        except (ValueError, RecursionError):
            raise bad_request("the body is not JSON") from None
        if not isinstance(body, dict):
            raise bad_request("the body is not a JSON object")
        return body
