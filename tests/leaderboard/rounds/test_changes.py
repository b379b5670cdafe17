"""Changing one thing about a round, a series or a pattern loses nothing else."""

from datetime import timedelta

import pytest

import plurisnake as ps
from plurisnake.client import LeaderboardError, Operator
from tests.leaderboard.players import STRIPED, refusal, scoring
from tests.leaderboard.servers import OPERATOR_KEY, Clock

LATER = "2100-01-01T00:00:00Z"


@pytest.fixture
def operator(sqlite_site):
    return Operator(sqlite_site.url, OPERATOR_KEY)


def test_a_title_changes_nothing_else(sqlite_site, operator):
    site = sqlite_site
    operator.set_round("final", STRIPED, attempts=1, time_limit="15m", closes_at=LATER, hold_top=3)
    before = site.operate("GET", "rounds/final").json()
    assert (before["time_limit"], before["closes_at"]) == (900, LATER)
    for title, change in {
        "client": lambda: operator.set_round("final", "snake", title="client"),
        "route": lambda: site.operate("PUT", "rounds/final", title="route"),
        "admin": lambda: site.act("set-round", "final", "--game", "snake", "--title", "admin"),
    }.items():
        change()
        assert site.operate("GET", "rounds/final").json() == before | {"title": title}
    reset = operator.set_round("final", title=None, closes_at=None, attempts=None)
    assert (reset.title, reset.closes_at, reset.attempts, reset.time_limit) == (
        "final",
        None,
        None,
        900,
    )


def test_a_key_inside_the_puzzle_keeps_the_others(operator):
    def change(keys):
        return operator.set_round("cup", keys).puzzle

    assert change({"game": "snake", "seed": 7, "crossing": True}).seed == 7
    assert change({"loops": False}) == ps.Puzzle("snake", seed=7, crossing=True, loops=False)
    assert change({"crossing": None}) == ps.Puzzle("snake", seed=7, loops=False)
    assert change({"board": STRIPED.board}) == ps.Puzzle("snake", board=STRIPED.board, loops=False)
    assert change({"loops": None}).rules == 2
    assert change({"loops": False, "board": None}).seed not in (None, 7)
    assert change(ps.Puzzle("snake", seed=1)).to_dict() == ps.Puzzle("snake", seed=1).to_dict()
    assert change("wipeout").seed != 1


def test_a_pattern_keeps_what_is_left_out(sqlite_site, operator):
    operator.set_daily("wipeout", attempts=1, time_limit=timedelta(minutes=1), move_limit=60)
    operator.set_daily("wipeout", hold_top=5)
    sqlite_site.act("daily", "Tile Wipeout", "--rounding", "down")
    pattern = operator.daily("wipeout")
    assert (pattern.attempts, pattern.time_limit, pattern.hold_top) == (1, 60, 5)
    assert (pattern.options["move_limit"], pattern.options["rounding"]) == (60, "down")
    assert operator.set_daily("wipeout", move_limit=None).options["move_limit"] == 100
    reset = sqlite_site.operate("PUT", "daily/wipeout", puzzle=None).json()
    assert (reset["puzzle"], reset["attempts"]) == ({"rules": 1, "move_limit": 100}, 1)


def test_a_series_keeps_what_is_left_out(sqlite_site, operator):
    for id in "ab":
        operator.set_round(id, STRIPED)
    operator.set_series("cup", ["a"], title="The Cup")
    assert operator.set_series("cup", ["a", "b"]).title == "The Cup"
    sqlite_site.act("set-series", "cup", "--title", "Cup")
    assert operator.set_series("cup").rounds == ["a", "b"]
    operator.set_season("cup", "snake", "2026-03-01", "2026-03-31")
    sqlite_site.act("set-series", "cup", "--to", "none")
    season = operator.set_series("cup", title=None)
    assert (season.title, str(season.first_day), season.last_day) == ("cup", "2026-03-01", None)


def test_a_wrong_year_neither_closes_a_round_nor_opens_one(sqlite_site, operator):
    operator.set_round("live", STRIPED, closes_at=LATER)
    operator.set_round("secret", "snake", opens_at=LATER)
    sqlite_site.clock.advance(60)
    for id, key in [("live", "closes_at"), ("secret", "opens_at"), ("new", "closes_at")]:
        with pytest.raises(LeaderboardError, match=f'{key} 2025-04-08T18:00:00Z has passed.*"now"'):
            operator.set_round(id, "snake", **{key: "2025-04-08T18:00Z"})
    assert [operator.round(id).state for id in ("live", "secret")] == ["open", "upcoming"]
    closed = operator.set_round("live", closes_at="now")
    sqlite_site.clock.advance(60)
    assert (closed.state, operator.set_round("live", closes_at="now")) == ("closed", closed)
    with pytest.raises(ValueError, match=r"closes_at: .* no such day"):
        operator.set_round("secret", closes_at="2030-02-30T18:00:00Z")


def test_limiting_attempts_needs_a_stated_time_limit(sqlite_site):
    site = sqlite_site
    for path in ("rounds/cup", "daily/snake"):
        form = {"puzzle": {"game": "snake"}, "attempts": 1}
        refused = site.operate("PUT", path, **form)
        assert (refusal(refused)[0], "time_limit" in refused.json()["message"]) == (400, True)
        assert site.operate("PUT", path, **form, time_limit=None).is_success
        assert site.operate("PUT", path, attempts=2).is_success
    refused = site.admin("set-round", "heat", "--game", "snake", "--attempts", 1)
    assert (refused.status, "--time-limit none" in refused.err) == (2, True)


def test_admin_and_later_servers_use_the_stored_grace_period(serve, tmp_path):
    site = serve(tmp_path / "db", clock=Clock("2099-01-01T12:00:00"))
    site.stripe()
    serve(site.db, clock=site.clock, grace=timedelta(hours=24)).get("/healthz").raise_for_status()
    scoring(7).save(game := tmp_path / "game.txt")
    assert site.admin("score", "snake-2099-01-01", "u1", game).status == 0
    later = serve(site.db, clock=site.clock)
    for game in ("snake", "wipeout"):
        closes_at = later.get(f"/v1/rounds/{game}-2099-01-01").json()["closes_at"]
        assert closes_at == "2099-01-03T00:00:00Z"


def test_a_days_puzzle_keeps_what_is_left_out(sqlite_site, operator):
    def put(**keys):
        answer = sqlite_site.operate("PUT", "puzzles/wipeout/2100-01-01", game="wipeout", **keys)
        return ps.Puzzle(**answer.json()["puzzle"])

    operator.set_daily("wipeout", move_limit=60)
    secret = operator.puzzle("wipeout", "2100-01-01")
    sqlite_site.act("schedule", "wipeout", "2100-01-01", "--seed", 7)
    assert put() == ps.Puzzle("wipeout", seed=7, move_limit=60)
    assert put(seed=8) == ps.Puzzle("wipeout", seed=8, move_limit=60)
    assert put(seed=None) == secret
    assert put(seed=9, move_limit=None, rounding="down").move_limit == 100
    operator.set_puzzle(whole := ps.Puzzle("wipeout", seed=7), "2100-01-01")
    assert put().to_dict() == whole.to_dict()


def test_none_resets_a_title_and_a_puzzles_keys_in_admin(sqlite_site, operator):
    chosen = ps.Puzzle("wipeout", seed=7, move_limit=60, rounding="down")
    operator.set_round("cup", chosen, title="The Cup")
    sqlite_site.act("set-round", "cup", "--rounding", "None", "--title", "none")
    round = operator.round("cup")
    assert (round.title, round.puzzle.seed, round.puzzle.move_limit) == ("cup", 7, 60)
    assert round.puzzle.to_dict()["rounding"] != "down"
    sqlite_site.act("set-round", "cup", "--game", "wipeout", "--seed", "none")
    assert operator.round("cup").puzzle.seed != 7
    for typed, limit in (("50", 50), ("none", 100)):
        sqlite_site.act("daily", "wipeout", "--move-limit", typed)
        assert operator.daily("wipeout").options["move_limit"] == limit
