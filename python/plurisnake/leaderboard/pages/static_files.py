"""The pages' scripts, styles, pictures and WebAssembly, compressed.

Pages link them under /assets/VERSION/, which a browser keeps for good. Under /assets/web/, and
under another release's version, it asks each time whether its copy is current.
"""

import gzip
import hashlib
import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response

from plurisnake import __version__
from plurisnake.leaderboard.pages import bundler
from plurisnake.leaderboard.refusals import Refusal
from plurisnake.render.bundle import source, style_sheet

router = APIRouter(include_in_schema=False)

FOLDER = Path(__file__).parents[2] / "web"
# Not the system's table: on some Windows machines it calls a script plain text. There is no HTML,
# since web/index.html is a viewer that would solve an open round.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
BUNDLE = ".bundle.js"
FOR_GOOD = "public, max-age=31536000, immutable"
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))", re.IGNORECASE)


@router.get("/assets/{folder}/{name:path}")
async def read_asset(request: Request, folder: str, name: str) -> Response:
    if name not in _paths() or not re.fullmatch("web|[0-9a-f]{12}", folder):
        raise Refusal("not_found", "there is no such file")
    is_gzip = _ACCEPTS_GZIP.search(request.headers.get("Accept-Encoding", "")) is not None
    content, tag = _compressed(name) if is_gzip else _content(name)
    caching = FOR_GOOD if folder == version() else "no-cache"
    headers = {"Cache-Control": caching, "ETag": tag, "Vary": "Accept-Encoding"}
    if tag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    if is_gzip:
        headers["Content-Encoding"] = "gzip"
    return Response(content, headers=headers, media_type=TYPES[Path(name).suffix])


@cache
def version() -> str:
    """It comes from the files' bytes, and from the release, whose code bundles them."""
    files = (path.read_bytes() for path in sorted(set(_paths().values())))
    return hashlib.sha256(__version__.encode() + b"".join(files)).hexdigest()[:12]


@cache
def _paths() -> dict[str, Path]:
    files = (path for path in FOLDER.rglob("*") if path.suffix in TYPES)
    bundles = {f"site/{path.stem}{BUNDLE}": path for path in FOLDER.glob("site/*.js")}
    return {path.relative_to(FOLDER).as_posix(): path for path in files} | bundles


@cache
def _content(name: str) -> tuple[bytes, str]:
    if name.endswith(BUNDLE):
        return _tagged(bundler.bundle(f"{name.removesuffix(BUNDLE)}.js", source).encode())
    if name.endswith(".css"):
        return _tagged(style_sheet((name,)).encode())
    return _tagged(_paths()[name].read_bytes())


@cache
def _compressed(name: str) -> tuple[bytes, str]:
    return _tagged(gzip.compress(_content(name)[0], mtime=0))


def _tagged(content: bytes) -> tuple[bytes, str]:
    return content, f'"{hashlib.sha256(content).hexdigest()[:32]}"'
