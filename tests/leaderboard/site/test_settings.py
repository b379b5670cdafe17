"""The operator's site: its route, its command, its client methods, and the daily games."""

import pytest

from plurisnake.client import Operator, Site
from plurisnake.leaderboard.site import colours
from tests.leaderboard.players import refusal, scoring
from tests.leaderboard.servers import OPERATOR_KEY

DAY = 24 * 3600
DEFAULT = {
    "title": "plurisnake",
    "logo": None,
    "accent": None,
    "login_url": None,
    "games": ["snake", "wipeout"],
}
BAD_URLS = [
    "javascript:alert(1)",
    " JavaScript:alert(1)",
    "data:text/html,x",
    "//example.org/x",
    "/\\example.org",
    "/\t/example.org",
    "example.org/login",
    "https://",
    "https://example.org:99999/",
    "https://example.org;script-src *",
    "https://example.org@other.example",
    'https://example.org/"><script>',
    "https://example.org/\nx",
    "/" + "x" * 2000,
    "",
]
BAD = {
    "logo": BAD_URLS,
    "login_url": BAD_URLS,
    "accent": ["", "#12", "#12345g", "reddish", "red;}body{", "rgb(999,0,0)", "#00000000", 7],
    "title": ["", "  ", "x" * 61, "a\nb", "a\0b"],
    "games": [["chess"], "snake"],
    "colour": ["red"],
}


def test_a_key_that_is_left_out_is_kept_and_null_resets_it(site, serve):
    assert site.operate("GET", "site").json() == DEFAULT
    assert refusal(site.patch("/v1/operator/site", json={"title": "x"})) == (401, "bad_token")
    wanted = {"title": "Tile Club", "logo": "https://example.org:8443/a.png?v=1", "accent": "teal"}
    assert site.operate("PATCH", "site", **wanted).json() == DEFAULT | wanted
    wanted |= {"login_url": "/login?next={next}", "games": ["wipeout"]}
    site.operate("PATCH", "site", login_url="/login?next={next}", games=["wipeout", "wipeout"])
    assert serve(site.db).operate("GET", "site").json() == wanted
    assert site.operate("PATCH", "site", **dict.fromkeys(wanted)).json() == DEFAULT


def test_a_bad_value_is_named_and_changes_nothing(sqlite_site):
    for key, values in BAD.items():
        for value in values:
            response = sqlite_site.operate("PATCH", "site", **{"title": "Club", key: value})
            assert refusal(response) == (400, "bad_request"), value
            assert key in response.json()["message"]
    assert sqlite_site.operate("GET", "site").json() == DEFAULT


def test_the_command_and_the_client_change_the_same_settings(sqlite_site):
    site, operator = sqlite_site, Operator(sqlite_site.url, OPERATOR_KEY)
    site.admin("site", "--title", "Club", "--accent", "#0a7d55", "--games", "Tile Wipeout")
    assert operator.set_site(logo="/a.png") == Site("Club", "/a.png", "#0a7d55", None, ["wipeout"])
    operator.set_site(accent=None)
    changed = site.admin("site", "--title", "none", "--games", "snake,wipeout", "--json")
    assert changed.rows == [DEFAULT | {"logo": "/a.png"}] == [vars(operator.site())]
    refused = site.admin("site", "--accent", "reddish")
    assert (refused.status != 0, "such as #0a7d55" in refused.err) == (True, True)


def test_a_game_that_is_withdrawn_gives_no_ticket_and_keeps_what_was_played(site):
    ada = site.sign_up("ada")
    site.set_round("cup")
    site.stripe("2026-03-11")
    ticket, _ = ada.ticket("snake")
    site.operate("PATCH", "site", games=["wipeout"])

    def listed():
        return {round["id"] for round in site.get("/v1/rounds").json()["rounds"]}

    assert listed() == {"cup", "wipeout-2026-03-10"}
    assert "no daily round of PluriSnake" in ada.ask_for_ticket("snake").json()["message"]
    assert ada.send(scoring(7), ticket).status_code == 201
    site.clock.advance(DAY)
    assert refusal(ada.ask_for_ticket(round="snake-2026-03-11")) == (404, "not_found")
    assert refusal(site.send_offline("snake-2026-03-11", scoring(7), "u")) == (404, "not_found")
    assert refusal(site.get("/v1/rounds/snake-2026-03-12")) == (404, "not_found")
    assert listed() == {"cup", "snake-2026-03-10", "wipeout-2026-03-11"}
    assert site.standings(day="2026-03-10") == [(1, "ada", 7)]
    assert ada.play(scoring(7), "cup")["rank"] == 1

    site.operate("PATCH", "site", games=None)
    assert ada.play(scoring(14))["rank"] == 1


@pytest.mark.parametrize(
    ("accent", "light", "dark"),
    [("#17753a", "#17753a", "#4f9669"), ("yellow", "#707000", "#ffff00")],
)
def test_an_accent_is_changed_only_where_it_would_be_illegible(accent, light, dark):
    assert [part[:7] for part in colours.style_sheet(accent).split("--accent:")[1:]] == [
        light,
        dark,
    ]
