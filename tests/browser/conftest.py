import pytest

from plurisnake.render.html import viewer_html
from tests.support.hosting import host  # noqa: F401
from tests.support.served import serve  # noqa: F401


@pytest.fixture
def view(open_page, tmp_path):
    """Opens the one-file viewer of some replays. `shown` holds the arguments of `viewer_html`."""

    def opened(*replays, shown=None, **device):
        path = tmp_path / "viewer.html"
        path.write_text(viewer_html(*replays, **shown or {}), encoding="ascii")
        page = open_page(path, **device)
        page.locator(".viewer").wait_for()
        return page

    return opened
