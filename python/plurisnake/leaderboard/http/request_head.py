"""Reads and limits what comes before a request's body: its URL and its headers."""

from starlette.types import Scope

from plurisnake.leaderboard.refusals import Refusal

URL_BYTES = 8 * 1024
HEADER_BYTES = 32 * 1024
# Of parameters, of cookies (browsers keep 180 for a site) and of backslashes in cookies. Each is
# parsed in Python.
MOST_PARTS = 256
# As long as browsers allow. Before 3.11.10 Python reads a whole cookie again for each backslash.
ESCAPED_COOKIE_BYTES = 4096
_MAX_DIGITS = 18


def header(scope: Scope, name: bytes) -> str | None:
    for key, value in scope["headers"]:
        if key == name:
            return str(value.decode("latin-1").strip())
    return None


def bearer_token(scope: Scope) -> str | None:
    scheme, _, token = (header(scope, b"authorization") or "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def check(scope: Scope) -> int | None:
    """Gives the length that the request declares for its body."""
    if len(scope["path"]) + len(scope["query_string"]) > URL_BYTES:
        raise Refusal("url_too_long", f"a path and its query have at most {URL_BYTES:,} bytes")
    if scope["query_string"].count(b"&") >= MOST_PARTS:
        raise Refusal("url_too_long", f"a query has at most {MOST_PARTS} parameters")
    size, cookies, length = 0, [], None
    for name, value in scope["headers"]:
        size += len(name) + len(value)
        if name == b"cookie":
            cookies.append(value)
        elif name == b"content-length" and value.isdigit():
            length = int(value.lstrip(b"0")[:_MAX_DIGITS] or 0)
    if size > HEADER_BYTES:
        raise Refusal("headers_too_large", f"the headers have at most {HEADER_BYTES:,} bytes")
    if cookies:
        _check_cookies(b";".join(cookies))
    return length


def _check_cookies(cookies: bytes) -> None:
    if cookies.count(b";") >= MOST_PARTS or cookies.count(b"\\") > MOST_PARTS:
        message = f"there may be {MOST_PARTS} cookies, with {MOST_PARTS} backslashes in all"
        raise Refusal("headers_too_large", message)
    if any(len(each) > ESCAPED_COOKIE_BYTES and b"\\" in each for each in cookies.split(b";")):
        message = f"a cookie with a backslash has at most {ESCAPED_COOKIE_BYTES:,} bytes"
        raise Refusal("headers_too_large", message)
