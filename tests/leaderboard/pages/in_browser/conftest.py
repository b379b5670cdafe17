import pytest

from tests.leaderboard.pages.in_browser.steps import COOKIE, PREFIX, mounted


@pytest.fixture
def site(serve, tmp_path):
    """Its clock is months from the browser's, so a page that trusts the device's goes wrong."""
    started = serve(tmp_path / "db", mounted, PREFIX, appeals="judge@example.org")
    started.stripe()
    return started


@pytest.fixture
def open_as(site, open_page):
    """Opens a page in a browser that a player has logged in."""

    def opened(player, path, *, stop_clock=False, **options):
        page = open_page("about:blank", **options)
        page.context.add_cookies([{"name": COOKIE, "value": player.token, "url": f"{site.url}/"}])
        if stop_clock:
            page.clock.pause_at("2099-01-01T00:00:00Z")
        page.goto(f"{site.url}/{path}")
        return page

    return opened
