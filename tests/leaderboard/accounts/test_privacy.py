"""What a player or a backend sends stays private unless the ranking shows it."""

import stat

import pytest

import plurisnake as ps
from plurisnake.leaderboard import User
from plurisnake.leaderboard.accounts import players
from plurisnake.leaderboard.db import Database, migrations
from plurisnake.leaderboard.db.bulk import Insert
from plurisnake.leaderboard.db.schema import players as table
from tests.leaderboard.players import OPERATOR, bearer, refusal, scoring, with_times

EMAIL = "ada@example.com"


def test_a_user_without_a_name_is_not_shown_under_their_id(serve, tmp_path):
    site = serve(tmp_path / "db", authenticate=lambda request: "bob@example.com")
    site.stripe()
    site.send_offline("snake-2026-03-10", scoring(7), EMAIL).raise_for_status()
    ticket = site.post("/v1/tickets", json={"game": "snake"}).json()["ticket"]
    site.post("/v1/scores", content=scoring(14).replace(ticket=ticket).to_bytes())
    assert site.standings() == [(1, "Player 2", 14), (2, "Player 1", 7)]
    assert site.user(EMAIL, name="Ada").name == site.user(EMAIL).name == "Ada"


def test_the_migration_renames_players_who_were_named_after_their_id(empty_database_url):
    long = f"{'a' * 30}@example.com"
    named = [(EMAIL, EMAIL), (long, long[:32]), (long + "2", long[:25] + "#3fa91c"), ("7", "Ada")]
    rows = [(id, name, name.lower(), user, 0.0) for id, (user, name) in enumerate(named, 1)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(migrations, "HEAD", "0002")
        with Database(empty_database_url, create=True) as database, database.write() as tx:
            Insert(table)(tx, [*rows, (5, "player 3", "player 3", None, 0.0)])
    with Database(empty_database_url, create=True) as database, database.read() as tx:
        names = [players.with_id(tx, id).name for id in range(1, 6)]
    assert names[:2] + names[3:] == ["Player 1", "Player 2", "Ada", "player 3"]
    assert int(names[2].removeprefix("Player ")) != 3


@pytest.mark.parametrize("id", [None, "", True, 1.5, b"ada", ["ada"]])
def test_a_users_id_is_a_string_or_an_integer(id):
    with pytest.raises((TypeError, ValueError), match="a user's id"):
        User(id)


def test_others_get_only_the_game_of_a_closed_rounds_replay(sqlite_site):
    site = sqlite_site
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    ticket, _ = ada.ticket()
    game = with_times(scoring(14))
    private = game.replace(player=EMAIL, meta={"device": "her phone"}, ticket=ticket)
    sent = private.to_json().replace("{", '{"unknown": "secret", ', 1).encode()
    site.clock.advance(60)
    path = f"/v1/replays/{ada.send(sent).json()['id']}"
    moderator = bearer(site.act("issue-key", "mo").strip())
    assert refusal(site.get(path, headers=bearer("1.wrong"))) == (401, "bad_token")
    site.clock.advance(86_400)
    for headers in (ada.headers, moderator, OPERATOR):
        assert site.get(path, headers=headers).content == sent
    for headers in ({}, bob.headers, bearer("1.wrong")):
        assert site.get(path, headers=headers).content == game.replace(player="ada").to_bytes()


def test_an_export_is_private_and_destroys_nothing(sqlite_site, tmp_path):
    site = sqlite_site
    site.sign_up("ada").play(scoring(7))
    day = "snake-2026-03-10"
    (tmp_path / "board.csv").write_text("last week's")
    for name, flags in [("board.csv", []), ("games.json", ["--replays"])]:
        assert site.admin("export", day, "-o", tmp_path / name, *flags).status == 0
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == 0o600
    site.admin("backup", tmp_path / "backup.db")
    for name in ("backup.db", "games.json"):
        before = (tmp_path / name).read_bytes()
        refused = site.admin("export", day, "-o", tmp_path / name)
        assert (refused.status, "--force" in refused.err) == (2, True)
        assert (tmp_path / name).read_bytes() == before
    assert site.admin("export", day, "-o", tmp_path / "backup.db", "--force").status == 0

    assert site.admin("export", day, "-o", "-", cwd=tmp_path).out == site.admin("export", day).out
    piped = site.admin("export", day, "--replays", "-o", "-", cwd=tmp_path).raw
    assert (ps.Replay.from_bytes(piped), (tmp_path / "-").exists()) == (scoring(7), False)
