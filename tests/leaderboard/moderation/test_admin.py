"""`plurisnake admin`, beside a running server."""

import codecs
import csv
import io
import json
import re
import signal
import subprocess
import threading

import httpx
import msgpack
import pytest

import plurisnake as ps
from tests.leaderboard.players import Player, refusal, scoring, wander
from tests.support.cli import COMMAND, run, spawn, without


def test_ranks_follow_hiding_and_restoring_at_once(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    worse, best = ada.play(scoring(10))["id"], ada.play(scoring(30))["id"]
    bob.play(scoring(30))
    before = [site.page(day=day) for day in ("today", "all-time")]

    assert site.act("hide", best) == f"entry {best} is now hidden\n"
    assert site.act("hide", best) == f"entry {best} was already hidden\n"
    for day in ("today", "all-time"):
        assert site.standings(day=day) == [(1, "bob", 30), (2, "ada", 10)]
    assert refusal(bob.fetch(best)) == (404, "not_found")
    site.act("hide", worse)
    assert site.standings() == [(1, "bob", 30)]

    site.act("restore", worse, best)
    assert [site.page(day=day) for day in ("today", "all-time")] == before
    assert refusal(bob.fetch(best)) == (403, "day_open")


@pytest.mark.parametrize("verb", ["hide", "ban"])
def test_only_its_owner_can_watch_what_is_off_the_boards(sqlite_site, verb):
    site = sqlite_site
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    entry = ada.play(scoring(10))["id"]
    site.act(verb, entry if verb == "hide" else ada.id)
    for _ in ("open", "closed"):
        assert ada.fetch(entry).content == scoring(10).to_bytes()
        assert f'replays/{entry}">Watch' in site.get(f"/players/{ada.id}", headers=ada.headers).text
        assert site.get(f"/replays/{entry}", headers=ada.headers).status_code == 200
        for path in (f"/replays/{entry}", f"/v1/replays/{entry}"):
            assert [site.get(path, headers=h).status_code for h in (bob.headers, {})] == [404, 404]
        site.clock.advance(2 * 86_400)


def test_a_ban_takes_a_player_off_the_boards_until_it_is_lifted(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    (used, _), (unused, _) = ada.ticket(), ada.ticket()
    entry = ada.send(scoring(30), used).json()["id"]
    bob.play(scoring(20))
    site.act("ban", ada.id)
    assert site.standings(day="all-time") == site.standings() == [(1, "bob", 20)]
    for response in (ada.ask_for_ticket(), ada.send(scoring(49), unused)):
        assert refusal(response) == (403, "banned")
    assert ada.send(scoring(30), used).json() == {
        "id": entry,
        "score": 30,
        "rank": None,
        "best": None,
    }
    site.act("unban", ada.id)
    assert site.standings() == [(1, "ada", 30), (2, "bob", 20)]


def test_a_reset_token_replaces_the_old_one(site):
    ada = site.sign_up("ada")
    renewed = Player(site, ada.id, ada.name, site.act("reset-token", ada.id).strip())
    assert (ada.ask_for_ticket().status_code, renewed.ask_for_ticket().status_code) == (401, 201)
    assert renewed.token not in site.admin("log").out


def test_every_action_has_a_reason_is_logged_and_is_whole(site):
    entry = site.sign_up("ada").play(scoring(14))["id"]
    assert list(site.flags(entry)) == ["no_times"]
    assert site.admin("dismiss", 1).status == site.admin("dismiss", 1, "--reason", " ").status == 2
    failed = site.admin("dismiss", 1, 99, "--reason", "x")
    assert (failed.status, failed.err) == (2, "plurisnake: there is no flag 99\n")
    assert site.flags(entry)

    site.admin("dismiss", 1, "--reason", "an old client", "--by", "mo")
    assert site.flags(entry) == {}
    assert "no_times (dismissed)" in site.admin("flags", "--all").out
    site.act("reopen", 1)
    assert (
        len(site.admin("flags", "--json", "--kind", "no_times", "--round", "snake/2026-03-10").rows)
        == 1
    )
    assert site.admin("flags", "--json", "--kind", "copy").rows == []

    assert site.admin("erase", 1, "--reason", "x", stdin="n\n").status == 1
    site.act("erase", 1, "--yes")
    log = site.admin("log", "--json").rows
    assert [(row["verb"], row["subject"]) for row in log] == [
        ("erase", "player 1"),
        ("reopen", "flag 1"),
        ("dismiss", "flag 1"),
        ("schedule", "snake/2026-03-10"),
    ]
    assert (log[2]["moderator"], log[2]["reason"]) == ("mo", "an old client")


def test_show_lays_out_the_case_for_an_entry_that_has_no_flag(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    _, puzzle = ada.ticket("wipeout")
    game = wander(puzzle, 1)
    earlier = ada.play(game)["id"]
    site.sign_up("cy").play(wander(puzzle, 2))
    bob.ticket("wipeout")
    site.clock.advance(3600)
    alike = ps.Replay(puzzle, game.moves[:6] + wander(puzzle, 3).moves[6:], times=game.times)
    entry = bob.play(alike)["id"]
    assert site.flags(entry) == {}

    (case,) = site.admin("show", entry, "--json").rows
    assert (case["tickets"], case["ticket_number"]) == (2, 2)
    assert case["seconds_since_first_ticket"] == pytest.approx(3600 + game.times[-1] / 1000)
    assert case["par"] > case["score"]
    assert (case["nearest"]["id"], case["nearest"]["player"]) == (earlier, ada.id)
    assert [each["id"] for each in case["player"]["entries"]] == [entry]
    text = site.admin("show", entry).out
    assert f"entry {earlier} by ada (player {ada.id})" in text
    assert "2 taken for this puzzle; this game used number 2; it arrived 1:0" in text
    assert site.admin("player", "--name", "BOB", "--json").rows == [case["player"]]


def test_show_opens_an_entry_beside_the_nearest_earlier_one(sqlite_site):
    for name in ("ada", "bob"):
        entry = sqlite_site.sign_up(name).play(scoring(49))["id"]
    sqlite_site.flags(entry)
    call = [*COMMAND, "admin", "show", str(entry), "--view", "--no-browser", "--db", sqlite_site.db]
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as viewer:
        try:
            page = httpx.get(
                next(line for line in viewer.stdout if line.startswith("http")).strip()
            )
        finally:
            viewer.send_signal(signal.SIGINT)
    assert "Entry 2 by bob" in page.text
    assert "Entry 1 by ada" in page.text


def test_a_scheduled_puzzle_is_the_days(serve, empty_database_url):
    call = ("admin", "schedule", "wipeout", "2026-03-10", "--db", empty_database_url, "--seed")
    assert run("admin", "migrate", "--db", empty_database_url).status == 0
    assert run(*call, 7, "--move-limit", 60).status == 0
    ada = serve(empty_database_url).sign_up("ada")
    assert ada.ticket("wipeout")[1] == ps.Puzzle("wipeout", seed=7, move_limit=60)
    assert "cannot change" in run(*call, 8).err


def test_exports_hold_the_whole_board_and_the_days_replays(site, tmp_path, monkeypatch):
    monkeypatch.setattr("plurisnake.leaderboard.scores.ranking_pages.EXPORT_PAGE", 2)
    monkeypatch.setattr("plurisnake.leaderboard.scores.entries.PAGE", 2)
    games = [scoring(score) for score in (7, 21, 7, 14, 0)]
    for number, game in enumerate(games):
        site.sign_up(f"Zoë, {number}").play(game)
    rows = csv.DictReader(io.StringIO(site.admin("export", "snake", "2026-03-10").out))
    assert [(int(r["rank"]), r["name"], int(r["score"])) for r in rows] == site.standings()
    as_json = site.admin("export", "snake", "all-time", "--json").rows
    assert [(r["rank"], r["name"], r["score"]) for r in as_json] == site.standings(day="all-time")
    site.admin("export", "snake", "2026-03-10", "--replays", "-o", tmp_path / "day.msgpack.gz")
    assert list(ps.iter_replays(tmp_path / "day.msgpack.gz")) == games


def test_a_csv_file_says_that_it_is_utf_8_as_excel_needs(sqlite_site, tmp_path):
    sqlite_site.sign_up("Zoë").play(scoring(7))
    for name in ("board.csv", "board.jsonl"):
        sqlite_site.admin("export", "snake", "2026-03-10", "-o", tmp_path / name)
    piped = sqlite_site.admin("export", "snake", "2026-03-10").raw
    assert piped.startswith(b'"rank"')
    assert (tmp_path / "board.csv").read_bytes() == codecs.BOM_UTF8 + piped
    assert json.loads((tmp_path / "board.jsonl").read_text("utf-8"))["name"] == "Zoë"


def test_what_json_cannot_hold_costs_no_entry_its_export(sqlite_site, tmp_path):
    plain = scoring(7).replace(player="José", meta={"build": 7})
    keys = msgpack.unpackb(plain.to_bytes())
    moment = msgpack.Timestamp(1_798_761_600)
    ada = sqlite_site.sign_up("ada")
    for more in ({"meta": {"at": moment}}, {}, {"sent": moment}, {"meta": {"x": float("nan")}}):
        ada.send(msgpack.packb(keys | more), ada.ticket()[0]).raise_for_status()

    def export(name):
        done = sqlite_site.admin("export", "snake-2026-03-10", "--replays", "-o", tmp_path / name)
        assert done.status == 0
        return list(ps.iter_replays(tmp_path / name)), re.findall(r"entry (\d)", done.err)

    replays, named = export("day.json")
    assert [replay.fingerprint for replay in replays] == [plain.fingerprint] * 4
    assert (replays[:2], named) == ([plain.replace(meta=None), plain], ["1", "3", "4"])
    replays, named = export("day.msgpack")
    assert (replays[0].meta, named) == ({"at": moment}, [])


def test_an_export_cannot_overwrite_the_database(sqlite_site):
    assert sqlite_site.admin("export", "snake", "today", "-o", sqlite_site.db).status == 2
    assert sqlite_site.admin("log").status == 0


def test_a_backup_taken_while_serving_restores_to_either_database(site, serve, postgres, tmp_path):
    ada = site.sign_up("ada")
    ada.play(scoring(7))
    backup, finished = tmp_path / "backup.db", threading.Event()

    def keep_playing():
        for number in range(10_000):
            site.sign_up(f"p{number}").play(scoring(2 + number % 40))
            if finished.is_set():
                return

    writer = threading.Thread(target=keep_playing)
    writer.start()
    status = site.admin("backup", backup).status
    finished.set()
    writer.join()
    assert status == 0
    assert [path.name for path in tmp_path.glob("*backup*")] == ["backup.db"]
    assert "already exists" in site.admin("backup", backup).err
    assert "already holds a leaderboard" in site.admin("load", backup).err

    for target in (tmp_path / "restored.db", postgres.new_database()):
        assert run("admin", "load", backup, "--db", target).status == 0
        restored = serve(target)
        ids = sorted(row["id"] for row in restored.page(limit=1000)["entries"])
        assert ids == list(range(1, len(ids) + 1))
        receipt = ada.at(restored).play(scoring(49))
        assert receipt.pop("id") > len(ids)
        assert receipt == {"score": 49, "rank": 1, "best": 49}
        assert ada.at(restored).ticket("wipeout")[1] == ada.ticket("wipeout")[1]


@pytest.mark.parametrize(
    ("db", "complaint"),
    [
        ("missing.db", "no such file"),
        ("notes.txt", "file is not a database"),
        ("empty.db", "holds no leaderboard"),
        (".", "unable to open"),
        (":memory:", "name a SQLite file"),
        ("mysql://ada:hunter2@db/scores", "mysql is not supported"),
        ("postgresql://ada:hunter2@db:port/scores", "cannot be read"),
        ("postgresql://ada:hunter2@/scores?host={folder}", "failed"),
    ],
)
def test_a_wrong_database_is_named_and_nothing_is_made(tmp_path, db, complaint):
    (tmp_path / "notes.txt").write_text("not a database, but long enough to be taken for one\n" * 9)
    (tmp_path / "empty.db").touch()
    result = run("admin", "flags", "--db", db.format(folder=tmp_path), cwd=tmp_path)
    assert (result.status, complaint in result.err, "hunter2" in result.err) == (2, True, False)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty.db", "notes.txt"]


@pytest.mark.parametrize(
    ("missing", "call", "extra"),
    [
        (("fastapi", "sqlalchemy"), ["serve"], "server"),
        (("fastapi", "sqlalchemy"), ["admin", "flags"], "server"),
        (("psycopg",), ["admin", "log", "--db", "postgresql:///scores"], "postgres"),
    ],
)
def test_a_missing_extra_is_named(missing, call, extra, tmp_path):
    result = spawn(*call, command=without(*missing), cwd=tmp_path)
    assert (result.status, f"plurisnake[{extra}]" in result.err) == (2, True)
