"""The operator's choices for the web pages."""

from plurisnake.api.engine import Game
from plurisnake.api.records import change_to, doc, record

MAX_SITE_TITLE = 60
MAX_URL = 2000


@record
class Site:
    """How the pages look, and which games have a daily round."""

    title: str
    logo: str | None
    accent: str | None
    login_url: str | None
    games: list[Game]


@change_to(Site)
class SiteChange:
    """A key that is left out keeps its value, and null resets it."""

    title: str | None = doc(f"The site's name, of up to {MAX_SITE_TITLE} characters.")
    logo: str | None = doc("A picture's URL, or its path on this host, such as /static/logo.png.")
    accent: str | None = doc("A colour, such as #0a7d55 or teal.", examples=["#0a7d55"])
    login_url: str | None = doc(
        "The URL or path of your own login page. {next} in it becomes the page to return to."
    )
    games: list[Game] | None = doc("The games that have a daily round.", fail_fast=True)
