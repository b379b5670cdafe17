"""Names, tokens and erasure."""

import json

import pytest
from sqlalchemy import select

from plurisnake.leaderboard.competition import names
from plurisnake.store import Database, schema
from tests.leaderboard.players import refusal, scoring, wander


def everything_in(url):
    with Database(url) as database, database.read() as tx:
        return {
            name: tx.execute(select(table)).all() for name, table in schema.metadata.tables.items()
        }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ada", " ADA\u00a0"),
        ("Ada", "Ａｄａ"),
        ("Ada", "A\u200bd\u00ada\ufeff"),
        ("Ada", "\u3164 Ada\ufe0f\u2800"),
        ("Ada", "A\x07da\U000e0041"),
        ("Zoë", "Zoe\u200d\u0308"),
        ("Straße", "STRASSE"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("ada l", "ada  l"),
        ("™", "tm"),
    ],
)
def test_names_that_differ_invisibly_are_one_name(first, second):
    assert names.key(first) == names.key(second)


def test_a_name_may_be_in_any_script_and_is_taken_once(site):
    for name in ("a", "á", "小林", "مريم", "👩‍👩‍👧", "x" * 32, "e\u0301" * 32, "\ufdfa" * 32, "1"):
        assert site.sign_up(f" {name} ").name == name
    assert refusal(site.post("/v1/players", json={"name": "Ａ\u200b"})) == (409, "name_taken")


def test_a_bad_sign_up_is_named(site):
    for name in ("", "  ", "\u200b", "x" * 33, "a\0b"):
        assert refusal(site.post("/v1/players", json={"name": name})) == (400, "bad_name")
    for body in (b"", b"{", b"[]", b'{"name": 7}', b'{"name": "\\ud800"}', b"\xff", b"[" * 8_000):
        assert refusal(site.post("/v1/players", content=body))[0] == 400


def test_json_is_read_whatever_it_is_labelled(sqlite_site):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    body = json.dumps({"name": "Zoë"}, ensure_ascii=False).encode("utf-8-sig")
    assert sqlite_site.post("/v1/players", content=body, headers=form).json()["name"] == "Zoë"


def test_the_operator_can_close_sign_up(sqlite_site, serve):
    ada = sqlite_site.sign_up("ada")
    closed = serve(sqlite_site.db, signup=False)
    assert refusal(closed.post("/v1/players", json={"name": "bob"})) == (403, "signup_closed")
    ada.at(closed).play(scoring(7))


def test_the_database_holds_no_token(site):
    ada = site.sign_up("ada")
    ada.play(scoring(7))
    assert site.get("/v1/players/me", headers=ada.headers).json() == {"id": 1, "name": "ada"}
    assert ada.token.partition(".")[2] not in repr(everything_in(site.db))


def test_erasure_leaves_only_an_opaque_id_and_no_id_is_used_again(site):
    bob, ada = site.sign_up("bob"), site.sign_up("Ada Lovelace")
    game = wander(ada.ticket("wipeout")[1], 1)
    source = ada.play(game.replace(player=ada.name))["id"]
    copy = bob.play(game)["id"]
    bob.play(scoring(7))
    last = ada.play(scoring(14))["id"]
    assert site.flags(last)

    assert site.delete("/v1/players/me", headers=ada.headers).status_code == 204
    for day in ("today", "all-time"):
        assert site.standings(day=day) == [(1, "bob", 7)]
    assert refusal(ada.ask_for_ticket()) == (401, "bad_token")
    assert refusal(bob.fetch(source)) == (404, "not_found")
    tables = everything_in(site.db)
    assert "lovelace" not in repr(tables).lower()
    naming_her = {
        name
        for name, rows in tables.items()
        if any(r._asdict().get("player") == ada.id for r in rows)
    }
    assert naming_her == {"actions"}
    assert site.flags(copy)["copy"]["earlier"] == source
    assert site.admin("show", copy).status == 0

    again = site.sign_up(ada.name)
    assert again.id > ada.id
    assert again.play(scoring(2))["id"] > last
