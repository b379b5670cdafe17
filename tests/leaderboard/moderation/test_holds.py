"""Holds keep suspects out of the top of a round, and tell nobody why."""

import random

import pytest

from plurisnake.client import Client
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.moderation import erasure, flags
from plurisnake.leaderboard.moderation.pending import read as read_pending
from plurisnake.leaderboard.scores import entries, ranking_pages
from plurisnake.leaderboard.scores.public_profile import profile
from tests.leaderboard.players import STRIPED, refusal, scoring, wander
from tests.leaderboard.seeding import DECISION, add_round, apply

APPEALS = "appeals@example.com"


@pytest.fixture
def cup(unscreened, serve, database_url):
    site = serve(database_url, appeals=APPEALS)
    site.set_round("cup", hold_top=2, closes_at="2026-03-11T00:00:00Z")
    return site


def enter(site, name, *scores):
    player = site.sign_up(name)
    return player, *(player.play(scoring(score), "cup")["id"] for score in scores)


def names(site, id="cup"):
    return [name for _, name, _ in site.ranking(id)]


def test_screening_holds_a_copy_until_its_flag_is_dismissed(site):
    site.operate("PUT", "daily/wipeout", hold_top=3).raise_for_status()
    site.operate("PUT", "puzzles/wipeout/today", game="wipeout", seed=7).raise_for_status()
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    game = wander(ada.ticket("wipeout")[1], 1)
    source = ada.play(game)["id"]
    assert site.flags(bob.play(game)["id"])["copy"]["earlier"] == source
    assert (ada.states(), bob.states()) == (["ranked"], ["held"])
    assert names(site, "wipeout-2026-03-10") == names(site, "wipeout-all-time") == ["ada"]
    assert bob.call("GET", "/entries").json()["streak"] == 1

    (flag,) = site.admin("flags", "--json", "--kind", "copy").rows
    site.act("dismiss", flag["id"])
    assert names(site, "wipeout-all-time") == ["ada", "bob"]
    site.act("reopen", flag["id"])
    assert bob.states() == ["held"]


def test_by_default_nothing_is_held(cup):
    cup.set_round("open")
    ada = cup.sign_up("ada")
    cup.plant((ada.play(scoring(49), "open")["id"], "solver_like"))
    assert ada.states() == ["ranked"]
    cup.set_round("open", hold_top=1)
    assert ada.states() == ["held"]


def test_only_copies_and_solver_games_in_the_top_are_held(cup):
    (_, hasty), (_, second), (_, tied), (_, fourth) = (
        enter(cup, name, score) for name, score in [("a", 49), ("b", 42), ("c", 42), ("d", 35)]
    )
    cup.plant((hasty, "too_fast"), (hasty, "even_pace"), (fourth, "copy"), (tied, "copy"))
    assert names(cup) == ["a", "b", "d"]
    cup.act("hide", second)
    assert names(cup) == ["a"]


def test_the_players_other_entries_are_held_with_it_in_that_round_alone(cup):
    cup.set_round("other", hold_top=2)
    cheat, _, best = enter(cup, "cheat", 42, 49)
    cheat.play(scoring(7), "other")
    cup.plant((best, "solver_like"))
    receipt = cheat.play(scoring(35), "cup")
    assert (receipt["rank"], receipt["best"]) == (None, None)
    assert cheat.states() == ["held", "held", "ranked", "held"]

    cup.act("hide", best)
    assert (names(cup), names(cup, "other")) == ([], ["cheat"])
    assert [(case["rank"], case["held"]) for case in cup.cases()] == [(1, 2)]
    assert "is held, not hidden" in cup.admin("restore", receipt["id"], "--reason", "x").err
    cup.judge(cheat, "clear").raise_for_status()
    assert cup.ranking("cup") == [(1, "cheat", 42)]


def test_a_game_sent_after_the_others_were_hidden_is_held_too(cup):
    cheat, _, best = enter(cup, "cheat", 42, 49)
    cup.plant((best, "solver_like"))
    assert cup.judge(cheat, "hide").json()["case"] is None
    assert cup.cases() == []
    cheat.play(scoring(48), "cup")
    assert cheat.states() == ["hidden", "hidden", "held"]
    assert [case["signals"] for case in cup.cases()] == [["solver_like"]]


def test_the_owner_sees_the_hold_but_not_its_cause_and_others_see_nothing(cup):
    cheat, entry = enter(cup, "cheat", 49)
    bob, _ = enter(cup, "bob", 7)
    cup.plant((entry, "solver_like"))
    (own,) = Client(cup.url, cheat.token).entries()
    assert (own.state, own.rank, own.appeals) == ("held", None, APPEALS)
    progress = cheat.call("GET", "/rounds/cup").json()
    assert (progress["held"], progress["appeals"], progress["rank"]) == (True, APPEALS, None)
    assert bob.call("GET", "/rounds/cup").json()["held"] is False
    for path in ("/entries", "/export", "/rounds/cup"):
        assert "solver" not in cheat.call("GET", path).text

    cup.clock.set("2026-03-12T00:00:00")
    assert cheat.fetch(entry).is_success
    for response in (bob.fetch(entry), cup.get(f"/v1/replays/{entry}"), bob.report(entry=entry)):
        assert refusal(response) == (404, "not_found")
    assert cup.get(f"/replays/{entry}").status_code == 404
    assert cup.ranking("cup", players=f"{cheat.id},{bob.id}") == [(1, "bob", 7)]
    assert cup.get("/v1/rounds/cup/spread").json()["players"] == 1
    assert "cheat" not in cup.admin("export", "cup").out


def test_a_held_day_keeps_up_a_streak_that_only_its_owner_sees(cup):
    cup.operate("PUT", "daily/snake", hold_top=1).raise_for_status()
    cup.stripe()
    cheat, _ = enter(cup, "cheat", 7)
    cup.plant((cheat.play(scoring(49))["id"], "solver_like"))
    with Database(cup.db) as database:
        competition = competition_in(database, clock=cup.clock)
        seen = [profile(competition, cheat.id, 10, None, is_own=own) for own in (True, False)]
    assert [(each.streak, len(each.games)) for each in seen] == [(1, 2), (0, 1)]


def test_an_early_entry_is_held_when_its_round_opens(cup):
    cup.set_round("later", hold_top=1, opens_at="2026-03-11T00:00:00Z")
    cup.plant((cup.send_offline("later", scoring(49), "u-1").json()["id"], "copy"))
    cup.clock.set("2026-03-11T00:00:01")
    assert names(cup, "later") == []
    assert [case["held"] for case in cup.cases()] == [1]


def test_erasure_is_no_way_out_of_a_hold_or_a_report(cup):
    cheat, (bob, _) = cup.user("u-1"), enter(cup, "bob", 7)
    cup.plant((cheat.play(scoring(49), "cup")["id"], "solver_like"))
    bob.report(player=cheat.id).raise_for_status()
    cheat.call("DELETE").raise_for_status()
    assert cup.cases() == []

    cheat = cup.user("u-1")
    cheat.play(scoring(42), "cup")
    assert cheat.states() == ["held"]
    (case,) = cup.cases()
    assert (case["player"], case["rank"], case["reports"]) == (cheat.id, 1, 1)
    cup.judge(cheat, "clear").raise_for_status()
    assert names(cup) == [cheat.name, "bob"]


def test_a_returning_users_hold_covers_the_guest_that_they_are_tied_to(cup):
    cheat = cup.user("u-1")
    cup.plant((cheat.play(scoring(49), "cup")["id"], "solver_like"))
    cheat.call("DELETE").raise_for_status()
    guest, _ = enter(cup, "guest", 42)
    assert names(cup) == ["guest"]

    tied = cup.user("u-1", code=guest.link_code())
    assert (tied.states(), names(cup)) == (["held"], [])
    cup.judge(tied, "clear").raise_for_status()
    assert names(cup) == ["guest"]


def test_no_suspect_is_ever_in_the_top_and_nobody_is_held_without_a_case(database_url):
    chance, top = random.Random(14), 3
    weights = {"send": 8, "flag": 4, "dismiss": 3, "hide": 2, "ban": 1, "erase": 0.3}
    seen = set()
    with Database(database_url, create=True) as database, database.write() as tx:
        add_round(tx, "cup", STRIPED, hold_top=top)
        people = [players.add(tx, f"p{n}", now=0).id for n in range(10)]
        for step in range(200):
            player = players.with_id(tx, chance.choice(people))
            played = list(entries.scan(tx, entries.id_range(tx)))
            own = flags.of_player(tx, player.id)
            match chance.choices(list(weights), list(weights.values()))[0]:
                case "send" if not player.banned:
                    new = (player.id, "cup", str(step), "", chance.randrange(20), 0.0, False, b"")
                    entries.add(tx, [entries.NewEntry(*new)])
                case "flag" if played:
                    some = chance.sample(played, min(2, len(played)))
                    flags.add(tx, [flags.NewFlag(one.id, one.player, "copy", {}) for one in some])
                case "dismiss" if own:
                    for flag in chance.sample(own, chance.randint(1, len(own))):
                        verb = "dismiss" if chance.random() < 0.8 else "reopen"
                        apply(tx, verb, flag.id)
                case "hide" if played:
                    entry = chance.choice(played)
                    apply(tx, "restore" if entry.state == "hidden" else "hide", entry.id)
                case "ban":
                    apply(tx, "unban" if player.banned else "ban", player.id)
                case "erase":
                    erasure.delete_player(tx, player.id, None, DECISION)
                    people.remove(player.id)

            played = {entry.id: entry for entry in entries.scan(tx, entries.id_range(tx))}
            rows, pending = ranking_pages.page(tx, "cup", 100).rows, read_pending(tx, *people)
            for entry in (played[flag.entry] for flag in open_flags(tx)):
                if entry.state == "ranked" and entry.player in {row.player for row in rows}:
                    rivals = [row for row in rows if row.player != entry.player]
                    assert sum(row.score > entry.score for row in rivals) >= top
            held = {entry.player for entry in played.values() if entry.state == "held"}
            banned = {id for id, each in players.with_ids(tx, people).items() if each.banned}
            assert not held & {row.player for row in rows}
            assert held - banned <= {flag.player for flag in pending.flags}
            seen.add(frozenset(held))
    assert len(seen) > 15


def open_flags(tx):
    return flags.latest(tx, limit=1000, kind=None, round=None, settled=False)
