"""The guides that start a leaderboard, followed from top to bottom in an empty folder."""

import shutil

import pytest

from tests.support import manual


@pytest.mark.parametrize(
    "page", list(filter(manual.starts_a_server, manual.PAGES)), ids=lambda page: page.name
)
def test_a_guide_can_be_followed(page, tmp_path, monkeypatch):
    if not all(map(shutil.which, ("curl", "jq", "openssl"))):
        pytest.skip("the guides need curl, jq and openssl")
    monkeypatch.chdir(tmp_path)
    manual.follow(page)
