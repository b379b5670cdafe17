"""The pages' scripts, styles and pictures. A browser asks each time whether its copy is current."""

import hashlib
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard.refusals import Refusal

router = APIRouter(include_in_schema=False)

FOLDER = Path(__file__).parents[2] / "web"
# Not the system's table: on some Windows machines it calls a script plain text.
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


@router.get("/assets/{name:path}")
async def read_asset(request: Request, name: str) -> Response:
    if (path := _paths().get(name)) is None:
        raise Refusal("not_found", "there is no such file")
    content, tag = _content(path)
    headers = {"Cache-Control": "no-cache", "ETag": tag}
    if tag in request.headers.get("If-None-Match", ""):
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=TYPES[path.suffix])


@cache
def _paths() -> dict[str, Path]:
    return {
        f"web/{path.relative_to(FOLDER).as_posix()}": path
        for path in FOLDER.rglob("*")
        if path.suffix in TYPES
    }


@cache
def _content(path: Path) -> tuple[bytes, str]:
    """The tag comes from the bytes, since an installer may give every release the same dates."""
    content = path.read_bytes()
    return content, f'"{hashlib.sha256(content).hexdigest()[:32]}"'
