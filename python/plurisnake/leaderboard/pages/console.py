"""The moderators' console. The page holds no data: its script asks for a key, and fetches all."""

from fastapi import APIRouter, Request, Response

from plurisnake.leaderboard.pages import rendering

router = APIRouter(include_in_schema=False)

# No page may frame it, not even one of the host's own.
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; "
    "img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
)


@router.get("/moderation")
def console(request: Request) -> Response:
    page = rendering.render(request, "console.html")
    page.headers["Content-Security-Policy"] = _POLICY
    return page
