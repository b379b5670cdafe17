"""A round's leaders, with their figures against the field."""

import pytest

from plurisnake.client import Moderator
from plurisnake.leaderboard.context import day_of
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.moderation import backlog
from tests.leaderboard.players import STRIPED, refusal, scoring
from tests.leaderboard.seeding import seed_entries

pytestmark = pytest.mark.usefixtures("unscreened")

TODAY = "snake-2026-03-10"


def fill_field(site):
    """After a leader with 18 points come 99 players with from 9.8 down to none."""
    games = [("eve", scoring(49)), *((f"p{n}", scoring(42 - n // 3)) for n in range(99))]
    ids = seed_entries(site.db, games, puzzle=STRIPED, day=day_of(site.clock()))
    with Database(site.db) as database, database.write() as tx:
        backlog.finish(tx, ids)
        backlog.save_points(tx, [(ids[0], 18.0), *((id, (100 - id) / 10) for id in ids[1:])])
    return ids


def test_the_route_the_client_and_admin_give_the_same_leaders(site):
    best, second, *_ = fill_field(site)
    _, dismissed = site.plant((best, "solver_outlier"), (second, "even_pace"))
    site.act("dismiss", dismissed)
    found = Moderator(site.url, site.act("issue-key", "mo").strip()).leaders(TODAY, 2)
    assert vars(found.field) == {"players": 100, "median": 5.0, "high": 9.0}
    assert [tuple(vars(leader).values()) for leader in found.leaders] == [
        (1, 1, "eve", best, 49, 18.0, 2.0, ["solver_outlier"]),
        (2, 2, "p0", second, 42, 9.8, 1.09, []),
    ]
    answer = site.operate("GET", f"rounds/{TODAY}/leaders").json()
    assert site.admin("leaders", "snake/2026-03-10", "--json").rows == [answer]
    assert len(answer["leaders"]) == 10
    assert "at most 9.0 solver points" in site.admin("leaders", TODAY).out


def test_a_small_round_has_no_field_and_an_unscreened_entry_no_points(site):
    site.sign_up("ada").play(scoring(7))
    answer = site.operate("GET", f"rounds/{TODAY}/leaders").json()
    assert (answer["field"], answer["leaders"][0]["points"]) == (None, None)
    assert "too few players" in site.admin("leaders", TODAY).out
    assert refusal(site.operate("GET", "rounds/snake-all-time/leaders")) == (404, "not_found")
