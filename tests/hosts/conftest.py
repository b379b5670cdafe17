import pytest

from plurisnake.leaderboard import create_app
from plurisnake.leaderboard.app import stop
from tests.leaderboard.players import Site
from tests.leaderboard.servers import OPERATOR_KEY, QUICK_PAR, in_thread


@pytest.fixture
def site(tmp_path):
    """A leaderboard with the striped board as today's PluriSnake."""
    db = tmp_path / "leaderboard.db"
    app = create_app(db, operator_key=OPERATOR_KEY, par_effort=QUICK_PAR)
    with in_thread(app) as url, Site(url, db) as started:
        started.stripe()
        yield started
    stop(app)
