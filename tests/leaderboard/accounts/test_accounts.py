"""Names, tokens and erasure."""

import base64
import json

import pytest
from sqlalchemy import select

import plurisnake as ps
from plurisnake.leaderboard.accounts import names
from plurisnake.leaderboard.db import Database, schema
from plurisnake.leaderboard.scores import own_history
from tests.leaderboard.players import refusal, scoring, wander
from tests.leaderboard.servers import wait_for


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
    for body in (b"{", b"[]", b'{"name": 7}', b'{"name": "\\ud800"}', b"\xff", b"[" * 8_000):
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
    wait_for(lambda: not everything_in(site.db)["stale_cases"])
    tables = everything_in(site.db)
    assert "lovelace" not in repr(tables).lower()
    naming_her = {
        name
        for name, rows in tables.items()
        if any(r._asdict().get("player") == ada.id for r in rows)
    }
    assert naming_her == {"actions", "events"}
    assert site.flags(copy)["copy"]["earlier"] == source
    assert site.admin("show", copy).status == 0

    again = site.sign_up(ada.name)
    assert again.id > ada.id
    assert again.play(scoring(2))["id"] > last


def test_a_player_renames_themselves(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    ada.play(scoring(7))

    def rename(player, name):
        return player.call("PATCH", json={"name": name})

    assert rename(ada, " Ada ").json() == {"id": ada.id, "name": "Ada"}
    assert refusal(rename(bob, "ADA")) == (409, "name_taken")
    assert refusal(rename(bob, "")) == (400, "bad_name")
    rename(ada, "Lovelace").raise_for_status()
    assert site.standings() == [(1, "Lovelace", 7)]
    assert rename(bob, "ada").is_success


def test_a_player_sees_their_games_ranks_and_streak(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    site.set_round("cup")

    def streak():
        return ada.call("GET", "/entries").json()["streak"]

    streaks = []
    for round in (None, "cup", None, None):
        site.clock.advance(86_400)
        site.stripe()
        streaks.append(streak())
        ada.play(scoring(7), round)
        streaks.append(streak())
    assert streaks == [0, 1, 1, 1, 0, 1, 1, 2]
    bob.play(scoring(49))
    ada.play(scoring(14))
    site.act("hide", 2)

    first = ada.call("GET", "/entries?limit=3").json()
    rest = ada.call("GET", f"/entries?cursor={first['next_cursor']}").json()
    rows = [[e[key] for key in ("id", "round", "score", "rank", "state")] for e in first["entries"]]
    assert rows == [
        [6, "snake-2026-03-14", 14, 2, "ranked"],
        [4, "snake-2026-03-14", 7, None, "ranked"],
        [3, "snake-2026-03-13", 7, 1, "ranked"],
    ]
    assert [(e["id"], e["state"]) for e in rest["entries"]] == [(2, "hidden"), (1, "ranked")]
    assert rest["next_cursor"] is None


def test_an_export_has_every_replay_and_nothing_of_moderation(site, monkeypatch):
    monkeypatch.setattr(own_history, "EXPORTED_AT_ONCE", 2)
    bob, ada = site.sign_up("bob"), site.sign_up('"Zoë"')
    assert ada.call("GET", "/export").json()["entries"] == []
    games = [wander(bob.ticket("wipeout")[1], 1), scoring(7), scoring(14)]
    bob.play(games[0])
    copy, *_ = [ada.play(game)["id"] for game in games]
    assert "copy" in site.flags(copy)
    site.act("hide", copy), site.act("ban", ada.id)
    export = ada.call("GET", "/export")
    assert export.json()["account"]["name"] == '"Zoë"'
    replays = [base64.b64decode(entry["replay"]) for entry in export.json()["entries"]]
    assert replays == [game.to_bytes() for game in reversed(games)]
    assert not any(word in export.text for word in ('"copy"', "no_times", "a test", "bob"))


def test_a_banned_name_stays_taken_after_erasure(site):
    eve, bob = site.sign_up("Eve Cheat"), site.sign_up("bob")
    site.act("ban", eve.id)
    assert refusal(eve.call("PATCH", json={"name": "angel"})) == (403, "banned")
    eve.call("DELETE").raise_for_status()
    assert "cheat" not in repr(everything_in(site.db)).lower()
    again = {"name": "EVE  cheat"}
    for response in (site.post("/v1/players", json=again), bob.call("PATCH", json=again)):
        assert refusal(response) == (409, "name_taken")
    assert site.user("u1", **again).name.startswith("EVE  cheat#")
    site.act("unban", eve.id)
    assert site.post("/v1/players", json=again).status_code == 201


def test_erasure_gives_a_backends_user_no_attempt_back_and_closes_no_case(site):
    site.set_round("cup", puzzle={"game": "wipeout", "seed": 1}, attempts=3)
    game = wander(ps.Puzzle("wipeout", seed=1), 1).replace(times=None)
    site.sign_up("ada").play(game, "cup")
    eve = site.user("eve@example.com", name="eve")
    copy = eve.play(game, "cup")["id"]
    flags = site.flags(copy)
    (settled,) = (f["id"] for f in site.admin("flags", "--kind", "no_times", "--json").rows[:1])
    site.act("dismiss", settled)
    for left in (2, 1):
        eve.call("DELETE").raise_for_status()
        assert "eve@" not in repr(everything_in(site.db))
        eve = site.user("eve@example.com", name="eve")
        assert eve.call("GET", "/rounds/cup").json()["attempts_left"] == left
        eve.ticket(round="cup")

    eve.call("DELETE").raise_for_status()
    eve = site.user("eve@example.com", code=site.sign_up("angel").link_code())
    assert refusal(eve.ask_for_ticket(round="cup")) == (409, "no_attempts_left")
    (history,) = site.admin("player", eve.id, "--json").rows
    assert {f["kind"]: f["evidence"] for f in history["flags"]} == {"copy": flags["copy"]}
    assert "angel" in site.admin("flags", "--kind", "copy").out
    site.act("dismiss", history["flags"][0]["id"])


def test_a_user_with_nothing_to_answer_for_leaves_no_hash(site):
    ada = site.user("u1")
    ada.ticket()
    ada.call("DELETE").raise_for_status()
    tables = everything_in(site.db)
    assert not any(tables[name] for name in ("erased_users", "spent_attempts", "sessions", "bans"))
