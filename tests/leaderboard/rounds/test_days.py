"""Days, their puzzles and their closing."""

from datetime import timedelta

import pytest

import plurisnake as ps
from plurisnake.leaderboard import create_app
from tests.leaderboard.players import OPERATOR, Site, refusal, scoring
from tests.leaderboard.servers import Clock, with_clock_file


def test_each_game_has_one_puzzle_a_day_that_only_this_database_knows(
    serve, database_url, tmp_path
):
    site, twin, stranger = serve(database_url), serve(database_url), serve(tmp_path / "other.db")
    ada = site.sign_up("ada")
    ticket = ada.ask_for_ticket("wipeout").json()
    seed = ticket["puzzle"]["seed"]
    assert ticket == {
        "ticket": ticket["ticket"],
        "round": "wipeout-2026-03-10",
        "day": "2026-03-10",
        "expires_at": "2026-03-11T01:00:00Z",
        "puzzle": {"game": "wipeout", "rules": 1, "seed": seed, "move_limit": 100},
    }
    assert twin.sign_up("bob").ticket("wipeout")[1].seed == seed
    others = [stranger.sign_up("ada").ticket("wipeout"), ada.ticket("snake")]
    site.clock.advance(24 * 3600)
    others.append(ada.ticket("wipeout"))
    assert len({seed, *(puzzle.seed for _, puzzle in others)}) == 4


# Written as rules, so that they need no zone database. In the first, the clocks go forward
# at midnight UTC on 29 March 2026, and back at midnight UTC on 25 October.
@pytest.mark.parametrize("zone", ["GMT0BST,M3.5.0/0,M10.5.0/1", "<+14>-14", "<-12>12"])
def test_a_game_begun_before_midnight_counts_for_its_own_day(launch, tmp_path, zone):
    clock_file = tmp_path / "clock"

    def set_clock(utc):
        (draft := tmp_path / "draft").write_text(str(Clock(utc).now))
        draft.replace(clock_file)

    set_clock("2026-03-01T00:00:00")
    server = launch(env={"TZ": zone}, command=with_clock_file(clock_file))
    with Site(server.wait().url) as site:
        ada = site.sign_up("ada")
        for day, next_day in [("2026-03-28", "2026-03-29"), ("2026-10-24", "2026-10-25")]:
            set_clock(f"{day}T23:59:59")
            site.stripe()
            ticket, late = ada.ask_for_ticket().json(), ada.ticket()[0]
            assert (ticket["day"], ticket["expires_at"]) == (day, f"{next_day}T01:00:00Z")
            set_clock(f"{next_day}T00:59:59")
            assert ada.send(scoring(7).replace(times=[3_600_000]), ticket["ticket"]).is_success
            assert (site.standings(day=day), site.standings()) == ([(1, "ada", 7)], [])
            set_clock(f"{next_day}T01:00:00")
            assert refusal(ada.send(scoring(14), late)) == (403, "bad_ticket")


def test_once_one_process_has_shown_a_replay_a_slower_one_accepts_no_more(site, serve):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    entry = ada.play(scoring(49))["id"]
    ticket, _ = bob.ticket()
    ahead = serve(site.db, clock=Clock("2026-03-11T01:00:00"))
    stolen = ahead.get(f"/v1/replays/{entry}").raise_for_status().content
    assert refusal(bob.send(stolen, ticket)) == (403, "bad_ticket")
    assert refusal(bob.ask_for_ticket()) == (409, "day_closed")
    offline = site.post("/v1/operator/scores/snake/today?user=7", content=stolen, headers=OPERATOR)
    assert refusal(offline) == (409, "day_closed")


def test_the_first_ticket_settles_when_a_day_closes(serve, database_url):
    lenient = serve(database_url, grace=timedelta(hours=30))
    ada = lenient.sign_up("ada")
    ticket, puzzle = ada.ticket()
    strict = serve(database_url, grace=timedelta(0), clock=lenient.clock)
    lenient.clock.set("2026-03-12T05:59:59")
    assert ada.at(strict).send(ps.Replay(puzzle), ticket).status_code == 201
    assert refusal(strict.get("/v1/replays/1")) == (403, "day_open")


@pytest.mark.parametrize(
    "options", [{"grace": timedelta(minutes=-1)}, {"operator_key": "short"}, {"body_timeout": 0}]
)
def test_senseless_options_are_refused_at_once(options):
    with pytest.raises(ValueError):
        create_app(**options)
