"""The queue of cases, reports, judgements, and the moderators' keys."""

import base64

import pytest

import plurisnake as ps
from plurisnake.client import Client, LeaderboardError, Moderator, Operator
from plurisnake.leaderboard import Limits
from plurisnake.leaderboard.moderation.case_priority import (
    REPORT,
    Stake,
    Suspicion,
    weigh,
    weight_of_reports,
)
from tests.leaderboard.players import OPERATOR, bearer, refusal, scoring, wander
from tests.leaderboard.servers import OPERATOR_KEY

pytestmark = pytest.mark.usefixtures("unscreened")

TODAY = "snake-2026-03-10"


def enter(site, name, *scores):
    player = site.sign_up(name)
    return player, *(player.play(scoring(score))["id"] for score in scores)


def queue(site):
    return [case["name"] for case in site.cases()]


def test_cases_weigh_by_evidence_and_rank_and_banned_players_drop_out(site):
    (_, first), (high, second), _, (_, last) = (
        enter(site, name, score)
        for name, score in [("untimed", 49), ("high", 42), ("honest", 35), ("low", 7)]
    )
    site.plant((last, "copy"), (second, "too_fast"), (second, "copy"), (first, "no_times"))
    listed = site.admin("cases", "--json", "--limit", 2)
    assert [(row["name"], row["rank"], row["signals"]) for row in listed.rows] == [
        ("high", 2, ["copy", "too_fast"]),
        ("low", 4, ["copy"]),
    ]
    assert (listed.rows, listed.rows[0]["player"]) == (site.cases(limit=2), high.id)
    assert "2 of 3 open cases" in listed.err

    pages, query = [], {"limit": 1}
    while query.get("cursor", "") is not None:
        page = site.get("/v1/operator/cases", params=query, headers=OPERATOR).json()
        pages.append((page["total"], *(case["name"] for case in page["cases"])))
        query["cursor"] = page["next_cursor"]
    assert pages == [(3, "high"), (3, "low"), (3, "untimed")]

    site.act("ban", high.id)
    assert [(case["name"], case["rank"]) for case in site.cases()] == [("low", 3), ("untimed", 1)]
    site.act("unban", high.id)
    site.act("hide", last)
    assert queue(site) == ["high", "untimed"]


def test_one_accounts_junk_is_one_case_and_does_not_add_up(site):
    _, *junk = enter(site, "junk", *[2] * 10)
    _, entry = enter(site, "cheat", 49)
    site.plant((entry, "solver_like"), (junk[0], "copy"))
    weights = [case["weight"] for case in site.cases()]
    site.plant(*((id, "copy") for id in junk))
    assert [case["weight"] for case in site.cases()] == weights
    assert [(case["name"], case["flags"]) for case in site.cases()] == [("cheat", 1), ("junk", 10)]


def test_neither_many_junk_accounts_nor_a_mob_of_reporters_bury_a_cheat():
    cheats = [Suspicion(rank, "solver_like", 8, TODAY, Stake(rank)) for rank in range(2, 14)]
    mobbed = [Suspicion(1, REPORT, weight_of_reports(500), TODAY, Stake(1))]
    worst_junk = {"copy": 16, "too_fast": 4, "even_pace": 2}
    junk = [
        Suspicion(rank, kind, weight, TODAY, Stake(rank))
        for rank in range(500, 1000)
        for kind, weight in worst_junk.items()
    ]
    assert [case.player for case in weigh(junk + mobbed + cheats)][:12] == list(range(2, 14))


def test_a_judgement_is_whole_logged_and_can_be_undone(site):
    (cheat, _, best), (bob, _) = enter(site, "cheat", 42, 49), enter(site, "bob", 7)
    site.plant((best, "solver_like"))
    bob.report(player=cheat.id).raise_for_status()
    mo = Moderator(site.url, site.act("issue-key", "mo").strip())
    before = list(mo.cases()), site.standings()
    for outcome, standing in [("hide", ["bob"]), ("ban", ["bob"]), ("clear", ["cheat", "bob"])]:
        undo = mo.judge(cheat.id, outcome, f"my {outcome}")
        assert (queue(site), [name for _, name, _ in site.standings()]) == ([], standing)
        mo.act(undo, "a slip")
        assert (list(mo.cases()), site.standings()) == before

    assert [(act.verb, act.subject) for act in mo.log("mo") if act.reason == "my hide"] == [
        ("close", "report 1"),
        ("hide", "entry 2"),
        ("hide", "entry 1"),
    ]
    assert {row["moderator"] for row in site.admin("log", "--json", "--by", "mo").rows} == {"mo"}
    with pytest.raises(LeaderboardError, match="there is no flag 99"):
        mo.act([("ban", cheat.id), ("dismiss", 99)], "all or none")
    assert site.standings() == before[1]


def test_one_request_bans_only_so_many(site):
    cheat, _ = enter(site, "cheat", 49)
    steps = [{"verb": verb, "id": cheat.id} for verb in ("ban", "unban")] * 5
    form = {"reason": "a test", "steps": steps}
    assert len(site.operate("POST", "actions", **form).json()["undo"]) == 10
    answer = site.operate("POST", "actions", **form | {"steps": [*steps, steps[0]]})
    assert refusal(answer) == (400, "bad_request")
    assert "at most 10 steps may ban or unban" in answer.text
    assert cheat.states() == ["ranked"]


def test_hiding_keeps_to_the_round_at_stake(site):
    site.set_round("cup")
    cheat, entry = enter(site, "cheat", 49)
    site.plant((entry, "solver_like"), (cheat.play(scoring(14), "cup")["id"], "no_times"))
    assert refusal(site.judge(cheat, "hide", rounds=["cpu"])) == (404, "not_found")
    assert refusal(site.judge(cheat, "clear", rounds=["cup"])) == (400, "bad_request")
    assert refusal(site.judge(cheat, "clear", reason=" ")) == (400, "bad_request")
    assert site.act("judge", cheat.id, "hide").splitlines() == [
        f"done: player {cheat.id} has a case that is still open",
        f"to undo: plurisnake admin restore {entry}",
    ]
    assert cheat.states() == ["hidden", "ranked"]


def test_evidence_that_came_after_the_reading_is_not_cleared_unseen(site):
    cheat, first, second = enter(site, "cheat", 42, 49)
    site.plant((first, "no_times"))
    version = site.operate("GET", f"cases/{cheat.id}").json()["version"]
    site.plant((second, "copy"))
    assert refusal(site.judge(cheat, "clear", version=version)) == (409, "case_changed")
    assert site.cases()[0]["flags"] == 2
    assert site.judge(cheat, "ban", version=version).is_success


def test_a_copy_shows_in_both_players_files_but_opens_one_case(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    game = wander(ada.ticket("wipeout")[1], 1)
    source, copy = ada.play(game)["id"], bob.play(game)["id"]
    site.plant((copy, "copy", {"earlier": source}))
    operator = Operator(site.url, OPERATOR_KEY)
    file = operator.case(operator.find("ADA"))
    assert (file["case"], [flag["entry"] for flag in file["copied"]]) == (None, [copy])
    assert f"bob (player {bob.id}), copy on entry {copy}" in site.admin("case", ada.id).out
    assert site.admin("case", bob.id, "--json").rows == [operator.case(bob.id)]

    evidence = operator.evidence(copy)
    assert (evidence["nearest"]["id"], evidence["nearest"]["name"]) == (source, "ada")
    assert base64.b64decode(evidence["nearest"]["replay"]) == game.to_bytes()
    assert (
        ps.verify(base64.b64decode(evidence["par_replay"]), expect=ps.ANY_PUZZLE).score
        == evidence["par"]
    )


def test_a_report_opens_a_case_that_its_subject_cannot_see(site):
    (ada, entry), bob, cy = enter(site, "ada", 49), site.sign_up("bob"), site.sign_up("cy")
    first, again = bob.report(entry=entry), bob.report("\x1b[2J on second\0 thoughts", entry=entry)
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    assert Client(site.url, cy.token).report("every day", player=ada.id) == 2
    (case,) = site.cases()
    assert (case["player"], case["rank"], case["reports"], case["signals"]) == (ada.id, 1, 2, [])
    shown = site.admin("case", ada.id).out
    assert "thoughts" in shown
    assert "\x1b" not in shown
    assert ada.states() == ["ranked"]
    assert "every day" not in ada.call("GET", "/export").text

    site.act("ban", bob.id)
    assert refusal(bob.report(entry=entry)) == (403, "banned")
    assert site.cases()[0]["reports"] == 1
    site.act("close-report", 2)
    assert queue(site) == []
    site.act("reopen-report", 2)
    assert queue(site) == ["ada"]
    cy.call("DELETE").raise_for_status()
    assert queue(site) == []


def test_a_bad_report_is_refused_and_reports_have_a_quota(serve, database_url):
    site = serve(database_url, limits=Limits(daily_reports=2, player_rate=1000, address_rate=1000))
    site.stripe()
    (ada, entry), bob = enter(site, "ada", 49), site.sign_up("bob")
    for response in (
        ada.report(entry=entry),
        bob.report(),
        bob.report(entry=entry, player=ada.id),
        bob.report(" \n", entry=entry),
        bob.report("x" * 501, entry=entry),
        bob.report(entry=2**63),
    ):
        assert refusal(response) == (400, "bad_request")
    for response in (bob.report(entry=99), bob.report(player=99)):
        assert refusal(response) == (404, "not_found")
    assert site.post("/v1/reports", json={"entry": entry, "reason": "x"}).status_code == 401

    assert [bob.report(entry=entry).status_code for _ in range(2)] == [201, 200]
    assert refusal(bob.report(player=ada.id)) == (429, "quota_exceeded")
    site.clock.advance(86_400)
    assert bob.report(player=ada.id).status_code == 201


def test_a_key_is_one_moderators_until_it_is_replaced_or_revoked(site):
    def who(key):
        return site.get("/v1/operator/cases", headers=bearer(key)).json().get("moderator")

    operator = Operator(site.url, OPERATOR_KEY)
    old, zoe = operator.issue_key("Mo"), operator.issue_key("Zoë/2")
    new = site.act("issue-key", "mo ").strip()
    assert list(map(who, (old, new, zoe, OPERATOR_KEY))) == [None, "Mo", "Zoë/2", "operator"]
    assert [each.name for each in operator.moderators()] == ["Mo", "Zoë/2"]
    page = site.get("/v1/operator/moderators?limit=1&cursor=Mo", headers=OPERATOR).json()
    assert page == {"moderators": site.admin("moderators", "--json").rows[1:], "next_cursor": None}
    assert new not in site.admin("log").out

    operator.revoke_key("zoë/2")
    site.act("revoke-key", "MO")
    assert (who(new), who(zoe)) == (None, None)
    assert "no moderator" in site.admin("revoke-key", "mo").err
    assert refusal(site.operate("POST", "moderators", name="Operator")) == (400, "bad_name")


def test_each_key_opens_only_the_routes_that_name_it(sqlite_site):
    site = sqlite_site
    key, ada = site.act("issue-key", "mo").strip(), site.sign_up("ada")
    opened = set()
    for path, methods in site.get("/openapi.json").json()["paths"].items():
        for method, operation in methods.items() if path.startswith("/v1/operator/") else ():
            url = path.format(id=1, player=1, game="snake", day="today", name="x", kind="copy")
            for stranger in ({}, ada.headers, bearer("mod." + "x" * 43)):
                assert site.request(method, url, json={}, headers=stranger).status_code == 401
            is_open = site.request(method, url, json={}, headers=bearer(key)).status_code != 401
            assert is_open == ({"moderator": []} in operation["security"]), path
            opened |= {path.split("/")[3 if "rounds" not in path else -1]} if is_open else set()
    assert opened == {"actions", "cases", "entries", "leaders", "players"}
    assert site.get("/v1/players/me", headers=bearer(key)).status_code == 401
