"""One line of play is one case, and the stored queue follows every change."""

import math
import random
import re
from itertools import pairwise

import pytest
from sqlalchemy import select

from plurisnake import api
from plurisnake.client import Operator
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.competition import competition_in
from plurisnake.leaderboard.db import Database, schema
from plurisnake.leaderboard.moderation import (
    case_index,
    case_priority,
    case_queue,
    erasure,
    flags,
    pending,
)
from plurisnake.leaderboard.scores import entries
from tests.leaderboard.players import STRIPED, refusal, scoring
from tests.leaderboard.seeding import DECISION, add_round, apply
from tests.leaderboard.servers import OPERATOR_KEY

pytestmark = pytest.mark.usefixtures("unscreened")

TODAY = "snake-2026-03-10"


def ring(site, size, round=None, score=42, prefix="r"):
    """Each sends the game of the one before. Gives the players and their entries."""
    people = [site.sign_up(f"{prefix}{number}") for number in range(size)]
    ids = [each.play(scoring(score), round)["id"] for each in people]
    site.plant(*((id, "copy", {"earlier": source}) for source, id in pairwise(ids)))
    return people, ids


def summary(site):
    return [(case["player"], case["group"]) for case in site.cases()]


def test_a_line_is_one_case_which_its_weightiest_player_leads(site):
    (a, b, c), ids = ring(site, 3)
    (d, e), _ = ring(site, 2, score=14, prefix="s")
    assert summary(site) == [(b.id, [a.id, c.id]), (e.id, [d.id])]
    site.plant((ids[0], "solver_like"), (ids[0], "too_fast"))
    assert summary(site) == [(a.id, [b.id, c.id]), (e.id, [d.id])]
    assert "2 of 2 open cases" in site.admin("cases").err

    file = site.operate("GET", f"cases/{c.id}").json()
    assert file["case"]["group"] == [a.id, b.id]
    assert [tuple(member.values())[1:] for member in file["group"]] == [
        ("r0", TODAY, True, ["solver_like", "too_fast"]),
        ("r1", TODAY, False, ["copy"]),
    ]
    assert f"r0 (player {a.id}): sent it first" in site.admin("case", c.id).out
    site.judge(a, "ban").raise_for_status()
    assert summary(site)[0] == (b.id, [c.id])
    b.call("DELETE").raise_for_status()
    assert summary(site)[0] == (c.id, [])


def test_a_group_is_decided_at_once_and_that_can_be_undone(site):
    site.set_round("cup")
    (_, lead, *_, last), _ = ring(site, 12)
    site.sign_up("honest").play(scoring(7))
    site.plant((last.play(scoring(7), "cup")["id"], "even_pace"))
    operator = Operator(site.url, OPERATOR_KEY)
    before = site.cases(), site.standings()
    for outcome, ranked, left in [("clear", 13, [last.id]), ("hide", 1, [last.id]), ("ban", 1, [])]:
        undo = operator.judge(lead.id, outcome, "one ring", group=True)
        assert (len(site.standings()), summary(site)) == (ranked, [(id, []) for id in left])
        assert len(site.ranking("cup")) == len(left)
        operator.act(undo, "a slip")
        assert (site.cases(), site.standings()) == before


def test_some_of_a_group_can_be_spared_but_no_stranger_added(site):
    (first, lead, third), _ = ring(site, 3)
    stranger = site.sign_up("stranger")
    assert refusal(site.judge(lead, "ban", group=[stranger.id])) == (409, "case_changed")
    longest = [10**9 + number for number in range(api.MAX_GROUP)]
    assert refusal(site.judge(lead, "ban", group=longest)) == (409, "case_changed")
    assert refusal(site.judge(first, "ban", group=True)) == (409, "case_changed")
    for mistaken in ("everyone", "true", 1, [True]):
        assert refusal(site.judge(lead, "ban", group=mistaken)) == (400, "bad_request")
    site.judge(lead, "hide", group=[third.id]).raise_for_status()
    assert [each.states() for each in (first, lead, third)] == [["ranked"], ["hidden"], ["hidden"]]
    site.act("restore", 2, 3)
    site.act("judge", lead.id, "clear", "--group")
    assert site.cases() == []


def test_admin_decides_for_a_group_and_prints_commands_that_undo_it(sqlite_site):
    site = sqlite_site
    (first, lead, *_), _ = ring(site, 4)
    before = site.cases(), site.standings()
    for outcome, spared, ranked in [("ban", (), 0), ("hide", ("--spare", first.id), 1)]:
        said = site.act("judge", lead.id, outcome, "--group", *spared)
        assert (len(site.standings()), "sent the line first" in said) == (ranked, not spared)
        (command,) = re.findall("to undo: plurisnake admin (.*)", said)
        site.act(*command.split())
        assert (site.cases(), site.standings()) == before
    for call, complaint in [
        ((lead.id, "ban", "--spare", first.id), "goes with --group"),
        ((lead.id, "ban", "--group", "--spare", 99), "not in this case's group"),
        ((first.id, "ban", "--group"), "no open case"),
    ]:
        assert complaint in site.admin("judge", *call, "--reason", "a slip").err
    assert site.standings() == before[1]


def test_clearing_a_group_leaves_the_flags_on_its_players_other_games(site):
    (_, lead, cheat), ids = ring(site, 3, score=14)
    site.plant((ids[2], "even_pace"), (cheat.play(scoring(49))["id"], "solver_like"))
    site.judge(lead, "clear", group=True).raise_for_status()
    assert [(case["player"], case["signals"]) for case in site.cases()] == [
        (cheat.id, ["solver_like"])
    ]


def test_nobody_who_joined_after_the_reading_is_judged_unseen(site):
    (_, lead, third), ids = ring(site, 3)
    version = site.operate("GET", f"cases/{lead.id}").json()["version"]
    late = site.sign_up("late")
    site.plant((late.play(scoring(42))["id"], "copy", {"earlier": ids[0]}))
    assert refusal(site.judge(lead, "ban", group=True, version=version)) == (409, "case_changed")
    site.judge(lead, "hide", group=[third.id], version=version).raise_for_status()
    assert [name for _, name, _ in site.standings()] == ["r0", "late"]


def test_a_group_is_held_only_while_it_is_small(site):
    site.set_round("cup", hold_top=20)
    people, ids = ring(site, 5, "cup")
    site.plant((ids[1], "solver_like"))
    assert [each.states() for each in people] == [["ranked"]] + [["held"]] * 4
    for name in ("sixth", "seventh"):
        people.append(site.sign_up(name))
        site.plant((people[-1].play(scoring(42), "cup")["id"], "copy", {"earlier": ids[-1]}))
        assert [each.name for each in people if each.states() == ["held"]] == ["r1"]
    assert [len(case["group"]) for case in site.cases()] == [6]


def test_missing_times_alone_open_a_case_only_among_the_leaders(site):
    people = {}
    for score in range(2, 15):
        people[score] = player = site.sign_up(f"p{score}")
        site.plant((player.play(scoring(score))["id"], "no_times"))
        page = site.operate("GET", "cases").json()
    assert (page["total"], [case["name"] for case in page["cases"]]) == (
        10,
        [f"p{score}" for score in range(14, 4, -1)],
    )
    site.act("ban", people[14].id)
    assert site.cases()[-1]["name"] == "p4"
    site.plant((1, "even_pace"))
    assert {"name": "p2", "signals": ["even_pace", "no_times"]}.items() <= site.cases()[0].items()


def test_the_stored_queue_equals_a_fresh_weighing_through_any_history(database_url):
    chance = random.Random(24)
    kinds = ["copy"] * 3 + ["no_times"] * 3 + ["too_fast"]
    weights = {"send": 10, "flag": 8, "dismiss": 2, "hide": 2, "ban": 1, "erase": 0.3}
    sizes = set()
    with Database(database_url, create=True) as database:
        competition = competition_in(database)
        sweeper = case_index.Sweeper(competition)
        with database.write() as tx:
            add_round(tx, "a", STRIPED, hold_top=2), add_round(tx, "b", STRIPED, tie_break="moves")
            people = [players.add(tx, f"p{n}", now=0).id for n in range(25)]
        for step in range(25):
            with database.write() as tx:
                for number, verb in enumerate(
                    chance.choices(*zip(*weights.items(), strict=True), k=10)
                ):
                    change(tx, chance, verb, people, f"{step}/{number}", kinds)
            case_index.catch_up(competition, math.inf)
            sweeper.step()
            page = case_queue.page(competition, "", 200)
            with database.read() as tx:
                fresh = case_priority.weigh(pending.read(tx, *people).suspicions())
                stored = dict(
                    tx.execute(select(schema.suspects.c.player, schema.suspects.c.line)).all()
                )
                groups = [case_queue.case_of(tx, pending.read(tx, it.player)) for it in page.cases]
            assert stored.keys() == {each.player for each in fresh}
            assert page.total == len(page.cases) == len(set(stored.values()))
            for case, own in zip(page.cases, groups, strict=True):
                assert (case.flags, case.held) == (own.flags, own.held)
            sizes |= {len(case.group) for case in page.cases}
    assert len(sizes) > 2


def change(tx, chance, verb, people, attempt, kinds):
    player = players.with_id(tx, chance.choice(people))
    played = list(entries.scan(tx, entries.id_range(tx)))
    if verb == "send" and not player.banned:
        new = (player.id, chance.choice("aaab"), attempt, "", chance.randrange(30), 0.0, False, b"")
        entries.add(tx, [entries.NewEntry(*new, moves=chance.randrange(3))])
    elif verb == "flag" and played:
        entry, kind = chance.choice(played), chance.choice(kinds)
        earlier = [it.id for it in played if it.round == entry.round and it.id < entry.id][:4]
        evidence = {"earlier": chance.choice(earlier)} if earlier and kind == "copy" else {}
        flags.add(tx, [flags.NewFlag(entry.id, entry.player, kind, evidence)])
    elif verb == "dismiss" and (own := flags.of_player(tx, player.id)):
        flag = chance.choice(own)
        apply(tx, "reopen" if flag.dismissed else "dismiss", flag.id)
    elif verb == "hide" and played:
        entry = chance.choice(played)
        apply(tx, "restore" if entry.state == "hidden" else "hide", entry.id)
    elif verb == "ban":
        apply(tx, "unban" if player.banned else "ban", player.id)
    elif verb == "erase":
        erasure.delete_player(tx, player.id, None, DECISION)
        people.remove(player.id)
