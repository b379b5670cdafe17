"""Guests, and sign-ups that share a commit."""

import secrets

from sqlalchemy import event

from plurisnake.leaderboard import Limits
from plurisnake.leaderboard.accounts import signup
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database
from tests.leaderboard.accounts.test_accounts import everything_in
from tests.leaderboard.players import Player, scoring


def guest(site, **options):
    return Player(site, **site.post("/v1/players", json={}, **options).raise_for_status().json())


def test_a_guest_plays_first_and_takes_a_name_later(site):
    first = guest(site)
    site.sign_up("player 3")
    unlucky = guest(site)
    assert (first.name, unlucky.id) == ("Player 1", 3)
    assert unlucky.name.removeprefix("Player ") != "3"
    first.play(scoring(7))
    first.call("PATCH", json={"name": "ada"}).raise_for_status()
    assert site.standings() == [(1, "ada", 7)]


def test_a_guest_needs_no_body(sqlite_site):
    bodies = (b"", b"{}", b'{"name": null}')
    names = [sqlite_site.post("/v1/players", content=body).json()["name"] for body in bodies]
    assert names == ["Player 1", "Player 2", "Player 3"]


def test_a_flood_of_guests_stops_growing_the_database(serve, database_url):
    site = serve(database_url, limits=Limits(idle_guests=5, address_rate=1000))
    site.stripe()
    scorer, named = guest(site), guest(site)
    scorer.play(scoring(7))
    named.call("PATCH", json={"name": "Player One"}).raise_for_status()

    def rows_after_flood():
        for _ in range(10):
            guest(site, headers={"Idempotency-Key": secrets.token_hex()}).ticket()
        tables = everything_in(site.db)
        return [len(tables[name]) for name in ("players", "sessions", "codes", "tickets", "guests")]

    assert rows_after_flood() == rows_after_flood() == [7, 7, 12, 6, 5]
    site.clock.advance(31 * 86_400)
    for _ in range(3):
        guest(site)
    tables = everything_in(site.db)
    assert (len(tables["players"]), len(tables["quotas"])) == (2 + 3, 1)
    assert [each.call("GET").status_code for each in (scorer, named)] == [200, 200]


def test_an_old_guest_is_not_deleted_in_the_middle_of_a_game(site):
    returning = guest(site)
    site.clock.advance(31 * 86_400)
    site.stripe()
    ticket, _ = returning.ticket()
    guest(site)
    assert returning.send(scoring(7), ticket).status_code == 201


def test_a_group_keeps_every_rule_with_a_fixed_number_of_statements(database_url):
    key, statements = secrets.token_hex(), []
    with Database(database_url, create=True) as database:
        competition = competition_in(database, limits=Limits(daily_signups=3))
        wanted = [
            ("ada", key),
            ("ADA", None),
            ("ada", key),
            (None, None),
            ("bob", None),
            ("cy", None),
        ]
        outcomes = signup.sign_up(competition, [signup.request_of(n, "home", k) for n, k in wanted])
        told = [getattr(each, "code", None) or each.name for each in outcomes]
        assert told == ["ada", "name_taken", "ada", "Player 2", "bob", "quota_exceeded"]
        assert outcomes[0].recovery_code == outcomes[2].recovery_code

        event.listen(
            database._backend.engine, "before_cursor_execute", lambda *_: statements.append(size)
        )
        for size in (2, 40):
            signup.sign_up(
                competition, [signup.request_of(None, f"{n}", None) for n in range(size)]
            )
        assert statements.count(2) == statements.count(40)
