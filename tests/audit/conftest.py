import pytest

from tests.audit.archives import TINY
from tests.leaderboard.databases import database_url, postgres  # noqa: F401


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def tiny_tasks(monkeypatch):
    for name, value in TINY.items():
        monkeypatch.setattr(name, value)
