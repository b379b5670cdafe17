"""The web app manifest, with which a phone adds the site to its home screen."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from plurisnake.leaderboard.pages import static_files
from plurisnake.leaderboard.pages.rendering import site_of

router = APIRouter(include_in_schema=False)

BACKGROUND = "#f4f2ed"


@router.get("/manifest.webmanifest")
def manifest(request: Request) -> Response:
    """Its URLs are relative to itself, so they work under any path prefix."""
    site = site_of(request)
    folder = f"assets/{static_files.version()}/site"
    own_icons = [
        {"src": f"{folder}/icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"}
        for side in (192, 512)
    ]
    content = {
        "name": site.title,
        "short_name": site.title,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": BACKGROUND,
        # Of the icons that suit it equally, a browser takes the last that loads.
        "icons": own_icons + ([{"src": site.logo, "sizes": "any"}] if site.logo else []),
    }
    return JSONResponse(content, media_type="application/manifest+json")
