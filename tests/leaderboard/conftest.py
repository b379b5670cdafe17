from contextlib import ExitStack
from pathlib import Path

import pytest

from plurisnake.leaderboard import app as application
from plurisnake.leaderboard import create_app
from plurisnake.leaderboard.moderation.screener import Screener
from tests.leaderboard import contract
from tests.leaderboard.databases import (  # noqa: F401
    database_url,
    empty_database_url,
    migrated_file,
    postgres,
)
from tests.leaderboard.players import Site
from tests.leaderboard.servers import OPERATOR_KEY, QUICK_PAR, Clock, Process, in_thread


@pytest.fixture
def serve():
    """Starts a leaderboard on a still clock, with no limits unless they are given."""
    faults = []
    with ExitStack() as stack:

        def start(db, host=lambda app: app, prefix="", **options):
            options = {
                "clock": Clock(),
                "limits": None,
                "operator_key": OPERATOR_KEY,
                "par_effort": QUICK_PAR,
            } | options
            if isinstance(db, Path) and not db.exists():
                migrated_file(db)
            app = create_app(db, **options)
            stack.callback(application.stop, app)
            app.add_middleware(contract.Watch, faults=faults)
            url = stack.enter_context(in_thread(host(app))) + prefix
            return stack.enter_context(Site(url, db, options["clock"]))

        yield start
    assert not faults, "responses differ from the OpenAPI document"


@pytest.fixture
def site(serve, database_url):  # noqa: F811
    """A leaderboard on each kind of database, with the striped board as today's PluriSnake."""
    started = serve(database_url)
    started.stripe()
    return started


@pytest.fixture
def sqlite_site(serve, tmp_path):
    """The same, for what does not depend on the database."""
    started = serve(tmp_path / "leaderboard.db")
    started.stripe()
    return started


@pytest.fixture
def unscreened(monkeypatch):
    """Screening stands still, so that the only flags are those that a test plants."""
    monkeypatch.setattr(Screener, "screen_batch", lambda self: 0)


@pytest.fixture
def launch(tmp_path):
    """Starts `plurisnake serve` in a process, without waiting for it."""
    with ExitStack() as stack:

        def start(*arguments, env=None, **options):
            env = {"PLURISNAKE_OPERATOR_KEY": OPERATOR_KEY} | (env or {})
            process = Process(tmp_path, *arguments, env=env, **options)
            stack.callback(process.kill)
            return process

        yield start
