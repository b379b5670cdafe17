"""What the server puts in its pages, and what it keeps out of them."""

import html
import re

import pytest
from fastapi import HTTPException
from sqlalchemy import update

from plurisnake.leaderboard.db import Database, schema
from plurisnake.leaderboard.pages import lobby, players, rankings
from plurisnake.leaderboard.scores import best_scores
from tests.leaderboard.players import STRIPED, scoring
from tests.leaderboard.servers import wait_for

DAY = 24 * 3600
MARKUP = "<img src=x>'\"&"


def source(site, path, player=None, status=200):
    headers = {"Accept": "text/html"} | (player.headers if player else {})
    response = site.get(path, headers=headers)
    assert response.status_code == status, response.text
    return response.text


def read(site, path, player=None, status=200):
    """The words of a page's main part."""
    main = source(site, path, player, status).partition("<main")[2].partition(">")[2]
    text = re.sub("<[^>]*>", " ", main.partition("</main>")[0])
    return re.sub(r" (?=[.,])", "", " ".join(html.unescape(text).split()))


def link(site, path, words, player=None):
    """Where the link with these words leads."""
    (address,) = re.findall(f'href="([^"]*)"[^>]*>{words}<', source(site, path, player))
    return str(site.get(path).url.join(html.unescape(address)))


def test_a_rounds_page_has_its_terms_its_spread_and_the_readers_place(sqlite_site):
    site = sqlite_site
    site.set_round("cup", attempts=3, time_limit=300, closes_at="2026-03-12T18:00:00Z")
    for name, score in (("eve", 49), ("bob", 7), ("cy", 7), ("ada", 14)):
        (ada := site.sign_up(name)).play(scoring(score), "cup")
    words = read(site, "/rounds/cup", ada)
    assert "3 attempts · 5 minutes to play · closes on 2026-03-12 at 18:00 UTC" in words
    assert "Your best is 14, rank 2 of 4." in words
    assert re.findall(r"\d+ to \d+: \d players?(?: You\b)?", words) == [
        "6 to 7: 2 players",
        "14 to 15: 1 player You",
        "48 to 49: 1 player",
    ]
    assert "You" not in read(site, "/rounds/cup")


@pytest.mark.parametrize("opens_at", ["2026-03-10T00:00:00Z", "2026-03-11T00:00:00Z"])
def test_no_page_has_a_rounds_puzzle_until_it_has_closed(sqlite_site, opens_at):
    site, seed = sqlite_site, "31415926535"
    puzzle = {"game": "wipeout", "seed": int(seed)}
    site.set_round("cup", puzzle=puzzle, opens_at=opens_at, closes_at="2026-03-12T00:00:00Z")
    site.set_series("tour", rounds=["cup"])
    ada = site.sign_up("ada")
    for path in ("/", "/rounds?series=tour", "/rounds/cup", "/series/tour", "/play/cup"):
        page = source(site, path, ada)
        assert ("cup" in page, seed in page) == (True, False), path
    assert seed not in source(site, "/practice/cup", ada, 403)
    site.clock.advance(2 * DAY)
    assert seed in source(site, "/practice/cup")


def test_only_its_player_watches_a_game_of_today_and_without_the_solver(sqlite_site):
    site = sqlite_site
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    ada.play(scoring(7).replace(meta={"padding": "x" * 100_000}))
    assert "Not public yet" in read(site, "/replays/1", bob, 403)
    assert "Watch" not in read(site, "/players/1", bob) + read(site, "/boards/snake/today", bob)
    for path in ("/replays/1", "/play/snake"):
        policy = site.get(path, headers=ada.headers).headers["Content-Security-Policy"]
        assert "worker-src 'none'" in policy
    assert '"par": null' in source(site, "/replays/1", ada)

    site.clock.advance(DAY)
    page = source(site, "/replays/1")
    assert ('"par": "' in page, len(page) < 10_000) == (True, True)
    assert re.search("par 49 (Closed|Final)", read(site, "/boards/snake/2026-03-10"))


def test_a_players_page_has_their_streak_and_others_see_only_their_bests(site, monkeypatch):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    source(site, "/players/1", bob, 404)
    assert "No games yet" in read(site, "/players/1", ada)
    ada.play(scoring(21))
    site.clock.advance(DAY)
    site.stripe()
    bob.play(scoring(49))
    ada.play(scoring(14))
    ada.play(scoring(7))

    own = read(site, "/players/1", ada)
    assert "Day streak 2 Rounds played 2" in own
    assert "35 rank 2 of 2" in own
    assert "03-11 7 Watch PluriSnake, 2026-03-11 14 2 Watch PluriSnake, 2026-03-10 21 1" in own
    assert "2 days in a row" in read(site, "/", ada)
    monkeypatch.setattr(players, "PAGE", 1)
    assert read(site, "/players/1").endswith("Replay PluriSnake, 2026-03-11 14 2 Older games")
    older = read(site, link(site, "/players/1", "Older games"))
    assert older.endswith("Replay PluriSnake, 2026-03-10 21 1 Watch")
    site.act("ban", ada.id)
    source(site, "/players/1", status=404)


def test_a_held_entry_awaits_review_for_its_owner_and_is_nowhere_for_others(serve, database_url):
    site = serve(database_url, appeals="judge@example.org")
    site.stripe()
    ada = site.sign_up("ada")
    ada.play(scoring(49))
    with Database(site.db) as database, database.write() as tx:
        tx.execute(update(schema.entries).values(state="held"))
        best_scores.recount(tx, ada.id)
    for path in ("/", "/boards/snake/today", "/rounds", "/players/1"):
        assert "awaits review" in read(site, path, ada).lower(), path
    assert "write to judge@example.org" in read(site, "/players/1", ada)
    for path in ("/", "/boards/snake/today", "/rounds"):
        assert not re.search("review|ada", read(site, path)), path


def test_a_series_lists_its_rounds_in_order_with_the_readers_bests(sqlite_site):
    site = sqlite_site
    for id in ("one", "two"):
        site.set_round(id, title=f"Level {id}")
    site.set_series("pack", title="A pack", rounds=["two", "one"])
    ada = site.sign_up("ada")
    ada.play(scoring(7), "one")
    ada.play(scoring(14), "two")
    words = read(site, link(site, "/rounds", "<bdi>A pack"), ada)
    assert "Your total is 21, rank 1 of 1." in words
    assert re.search("R1 Level two .* 14 rank 1 R2 Level one .* 7 rank 1", words)


def test_paging_keeps_to_the_friends_or_the_state_that_was_chosen(sqlite_site, monkeypatch):
    site = sqlite_site
    monkeypatch.setattr(rankings, "PAGE", 1)
    monkeypatch.setattr(lobby, "PAGE", 1)
    for name, score in (("eve", 49), ("bob", 14), ("ada", 7)):
        (ada := site.sign_up(name)).play(scoring(score))
    board = "/boards/snake/all-time"
    assert read(site, link(site, f"{board}?players=1,3", "Next page")).endswith("2 ada 7 Top")
    assert "3 ada You 7" in read(site, link(site, board, "Find me", ada), ada)
    for id in ("later", "latest"):
        site.set_round(id, opens_at="2027-01-01T00:00:00Z")
    assert "later Upcoming" in read(site, link(site, "/rounds?state=upcoming", "Next page"))


def test_names_and_titles_stay_text(sqlite_site):
    site = sqlite_site
    site.set_round("cup", title=MARKUP)
    site.set_series("tour", title=MARKUP, rounds=["cup"])
    url = "https://example.org/'&lt;"
    site.operate("PATCH", "site", title=MARKUP, logo=url, login_url=url).raise_for_status()
    player = site.sign_up(MARKUP)
    player.play(scoring(7), "cup")
    for path in [
        "/",
        "/rounds",
        "/rounds/cup",
        "/series/tour",
        "/play/cup",
        "/players/1",
        "/replays/1",
    ]:
        page = source(site, path, player)
        assert ("<img src=x" in page, MARKUP in html.unescape(page)) == (False, True), path


def test_the_addresses_of_the_last_release_still_answer_whatever_the_cookie(sqlite_site):
    stale = {"Cookie": "plurisnake_session=7.gone"}
    boards = [f"/boards/wipeout/{day}" for day in ("today", "all-time", "0001-01-01", "9999-12-31")]
    for path in ("/", "/play/snake", "/play/wipeout", "/account", "/docs", *boards):
        assert sqlite_site.head(path, headers=stale).status_code == 200, path
    for path in ("/play/chess", "/practice/%00", "/rounds/nil", "/series/nil", "/players/x"):
        assert "Not Found" in read(sqlite_site, path, status=404)


def test_reading_a_page_needs_no_login_at_the_host_and_makes_no_player(serve, tmp_path):
    def authenticate(request):
        if "user" not in request.cookies:
            raise HTTPException(401)
        return request.cookies["user"]

    site = serve(tmp_path / "db", authenticate=authenticate)
    assert [site.get("/", headers=h).status_code for h in ({}, {"Cookie": "user=a"})] == [200] * 2
    assert site.get("/v1/players/me", headers={"Cookie": "user=b"}).json()["id"] == 1


def test_the_operators_settings_dress_every_page(sqlite_site):
    site, logo = sqlite_site, "https://cdn.example.org/a.png?x='&y"
    looks = {"title": "Tile Club", "logo": logo, "accent": "#17753a", "games": ["wipeout"]}
    site.operate("PATCH", "site", **looks, login_url="/in?to={next}").raise_for_status()
    for path, status in [("/", 200), ("/play/wipeout", 200), ("/play/snake", 404)]:
        page = source(site, path, status=status)
        assert " · Tile Club</title>" in page and "--accent:#17753a" in page
        assert html.unescape(re.search('<img src="([^"]*)" alt=""', page)[1]) == logo
        assert f'<a href="/in?to={path}">Log in' in page
    assert "img-src 'self' data: https://cdn.example.org;" in str(site.get("/").headers)
    assert "snake" not in read(site, "/").lower()
    assert "/in?to" not in source(site, "/", site.sign_up("ada"))

    manifest = site.get("/manifest.webmanifest").json()
    *own_icons, last = (icon["src"] for icon in manifest["icons"])
    assert (manifest["name"], last) == ("Tile Club", logo)
    assert {site.get(f"/{icon}").headers["Content-Type"] for icon in own_icons} == {"image/png"}
    site.operate("PATCH", "site", games=[]).raise_for_status()
    assert "No round is open" in read(site, "/")


def test_a_shared_link_has_a_preview_and_a_closed_day_leads_to_today(sqlite_site):
    site, path = sqlite_site, "/boards/snake/2026-03-10"
    site.sign_up("ada").play(scoring(14))
    site.clock.advance(DAY)
    preview = dict(re.findall('property="og:(.*)" content="(.*)"', source(site, path)))
    assert preview["title"] == "PluriSnake, 2026-03-10"
    assert preview["description"] == "ada won with 14, among 1 player."
    assert preview["image"].startswith(site.url) and site.get(preview["image"]).is_success
    assert link(site, path, "Play today's puzzle") == f"{site.url}/play/snake"


def test_a_series_has_a_column_for_each_round_and_is_named_where_it_counts(site):
    for id in ("one", "two"):
        site.set_round(id, title=id.title())
    site.set_round("later", opens_at="2027-01-01T00:00:00Z")
    site.set_series("cup", title="The Cup", rounds=["one", "two"], scale="percent", best=1)
    site.set_series("next-year", rounds=["later"])
    site.set_series("march", game="snake", to="2026-03-31")
    site.set_series("february", game="snake", to="2026-02-28")
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    for player, score, round in [(ada, 7, "one"), (ada, 49, "two"), (bob, 14, "one")]:
        player.play(scoring(score), round)
    bob.play(scoring(21))
    table = "Total R1 R2 1 ada 100,000 14,286 100,000 2 bob 28,571 28,571 –"
    assert read(site, "/series/cup").endswith(table)
    assert re.findall(">([^<]*)</s>", source(site, "/series/cup")) == ["14,286"]
    assert read(site, "/series/march").endswith("Total 10 Mar 1 bob 21 21")
    assert link(site, "/rounds/one", "<bdi>The Cup") == f"{site.url}/series/cup"
    assert read(site, "/rounds/one").endswith("Score Moves 1 bob 14 2 2 ada 7 1")
    running = "bob leads with 21 21 rank 1 of 1 The Cup ada leads with 100,000 28,571 rank 2 of 2"
    assert f"under way march {running} More to play" in read(site, "/", bob)


def test_a_series_names_its_winner_once_it_is_final(sqlite_site):
    site = sqlite_site
    site.set_round("one")
    site.set_series("cup", rounds=["one"])
    for name, score in (("ada", 14), ("bob", 7)):
        site.sign_up(name).play(scoring(score), "one")
    assert "Winner" not in read(site, "/series/cup")
    site.set_round("one", closes_at="now")
    wait_for(lambda: site.get("/v1/series/cup").json()["final"])
    assert "Winner: ada, with 14." in read(site, "/series/cup?around=2")


def test_a_page_is_served_whatever_its_host_header_or_path_holds(sqlite_site):
    sqlite_site.operate("PATCH", "site", login_url="/in?to={next}").raise_for_status()
    for host in ("[", "a]", '"><img src=x>', "a:b", ""):
        page = sqlite_site.get("/", headers={"Host": host})
        assert page.status_code in (200, 400) and "<img src=x" not in page.text, host
    assert "<img src=x" not in source(sqlite_site, "/%22%3E%3Cimg%20src=x%3E", status=404)
    for path in ("/%2Fexample.org", "/%5Cexample.org", "/%09/example.org"):
        assert '<a href="/in?to=/example.org">' in source(sqlite_site, path, status=404), path


def test_only_its_owner_sees_where_to_appeal_against_a_hidden_entry(serve, tmp_path):
    site = serve(tmp_path / "db", appeals="judge@example.org")
    site.stripe()
    (ada := site.sign_up("ada")).play(scoring(49))
    site.act("hide", 1)
    assert ada.call("GET", "/entries").json()["entries"][0]["appeals"] == "judge@example.org"
    site.clock.advance(DAY)
    for path in ("/", "/boards/snake/2026-03-10", "/players/1"):
        assert "To appeal, write to judge@example.org" in read(site, path, ada), path
    assert "appeal" not in read(site, "/") + read(site, "/boards/snake/2026-03-10")


def test_only_a_board_whose_rounds_have_all_closed_is_solvable(site):
    def is_solvable(board=STRIPED.board):
        return site.get("/solvable", params={"game": "snake", "board": board}).json()

    site.sign_up("ada").play(scoring(7))
    site.set_round("cup", opens_at="2026-03-12T00:00:00Z")
    assert (is_solvable(), is_solvable("unknown")) == (False, False)
    site.clock.advance(DAY)
    assert is_solvable()
    site.clock.advance(DAY)
    assert not is_solvable()
    assert '"maySolve": false' in source(site, "/practice/snake-2026-03-10")
    assert '"par": null' in source(site, "/replays/1")
    assert site.get("/assets/web/index.html").status_code == 404


def test_a_pages_files_are_few_compressed_and_kept_for_good(sqlite_site):
    page = source(sqlite_site, "/play/snake")
    files = re.findall(r'"\.\.(/assets/[^"]*\.(?:js|css|wasm))"', page)
    for file in files:
        headers = sqlite_site.get(file).headers
        assert (headers["Content-Encoding"], "immutable" in headers["Cache-Control"]) == (
            "gzip",
            True,
        )
        plain = sqlite_site.get(file, headers={"Accept-Encoding": "br, gzip;q=0"})
        assert "Content-Encoding" not in plain.headers and plain.headers["ETag"] != headers["ETag"]
        assert not re.search(rb"(?m)^@?import ", plain.content)
    assert len(files) == 5
    assert sqlite_site.get("/assets/0123456789ab/dom.js").headers["Cache-Control"] == "no-cache"
