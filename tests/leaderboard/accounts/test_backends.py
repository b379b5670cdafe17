"""The ways in for a game's own backend: verifying only, the operator's routes, and mounting."""

import pytest
from fastapi import FastAPI, HTTPException

import plurisnake as ps
from plurisnake.leaderboard import User
from tests.leaderboard.players import OPERATOR, STRIPED, Player, bearer, refusal, scoring
from tests.support.games import random_replay
from tests.support.paths import REPLAYS


@pytest.fixture
def verifier(serve):
    return serve(None)


def test_verify_gives_the_librarys_verdict_for_any_bytes(verifier):
    replay = random_replay("wipeout", 7)
    large = replay.replace(meta={"padding": "x" * 100_000})
    rejected = (path.read_bytes() for path in sorted((REPLAYS / "rejected").iterdir()))
    for data in (
        replay.to_bytes(),
        replay.to_json().encode(),
        large.to_bytes(),
        b"",
        b"\xc1",
        *rejected,
    ):
        assert (
            verifier.post("/v1/verify?puzzle=any", content=data).json()
            == ps.verify(data, expect=ps.ANY_PUZZLE).to_dict()
        )
        for puzzle in (replay.puzzle, ps.Puzzle("wipeout", seed=8), STRIPED):
            response = verifier.post("/v1/verify", content=data, params=puzzle.to_dict())
            assert response.json() == ps.verify(data, expect=puzzle).to_dict()
            assert response.status_code == (200 if response.json()["ok"] else 422)


@pytest.mark.parametrize(
    "query",
    [
        "game=wipeout",
        "seed=7",
        "game=chess&seed=7",
        "game=wipeout&seed=",
        "game=wipeout&board=",
        "game=wipeout&seed=-1",
        "game=wipeout&seed=7&seed=8",
        "game=wipeout&seed=7&max_moves=50",
        "game=wipeout&seed=7&move_limit=0",
        "game=wipeout&seed=7&rules=99",
        "game=wipeout&seed=7&crossing=true",
        "game=snake&seed=7&crossing=maybe",
        "game=snake&board=rr",
        f"game=snake&seed={2**53}",
        "%ff",
        "&",
        "",
        "puzzle=all",
        "puzzle=any&game=snake&seed=7",
    ],
)
def test_a_check_that_was_asked_for_is_never_dropped(verifier, query):
    response = verifier.post(f"/v1/verify?{query}", content=scoring(7).to_bytes())
    assert refusal(response) == (400, "bad_puzzle")


def test_play_gives_frames_up_to_a_refusal(verifier):
    def play(moves, **more):
        return verifier.post("/v1/play", json={"puzzle": STRIPED.to_dict(), "moves": moves, **more})

    frames = list(scoring(7).frames())
    assert play(scoring(7).moves).json() == {"frames": frames, "refusal": None}
    stopped = play([ps.move_text(scoring(7).moves[0]), "a2+c2"], first=1).json()
    assert stopped["frames"] == frames[1:]
    assert (stopped["refusal"]["move"], stopped["refusal"]["rule"]) == (2, "not_adjacent")
    for moves in (["z9"], [[2**53 - 1]], [7], [True], [None], [{"0": 1}], [[0, 1.5]], "a1+b1"):
        assert refusal(play(moves)) == (400, "bad_request")


def test_a_verifier_has_no_other_routes(verifier):
    assert verifier.get("/healthz").json() == {"status": "ok"}
    assert set(verifier.get("/openapi.json").json()["paths"]) == {
        *("/v1/verify", "/v1/play", "/healthz", "/metrics")
    }
    assert refusal(verifier.post("/v1/scores")) == (404, "not_found")
    wrong_method = verifier.get("/v1/verify")
    assert refusal(wrong_method) == (405, "method_not_allowed")
    assert wrong_method.headers["Allow"] == "POST"


def token_for(site, user, name=None):
    return site.post("/v1/operator/tokens", json={"user": user, "name": name}, headers=OPERATOR)


def send_offline(site, replay, day="today", user="u1"):
    path = f"/v1/operator/scores/snake/{day}"
    return site.post(path, params={"user": user}, content=replay.to_bytes(), headers=OPERATOR)


def test_the_operators_routes_need_the_key(sqlite_site, serve):
    keyless = serve(sqlite_site.db, operator_key=None)
    player = sqlite_site.sign_up("ada").headers
    for site, headers in [
        (sqlite_site, {}),
        (sqlite_site, player),
        (keyless, OPERATOR),
        (keyless, {}),
    ]:
        for method, path in [
            ("POST", "tokens"),
            ("GET", "puzzles/snake/2030-01-01"),
            ("PUT", "puzzles/snake/2030-01-01"),
            ("POST", "scores/snake/today?user=1"),
        ]:
            response = site.request(method, f"/v1/operator/{path}", json={}, headers=headers)
            assert refusal(response) == (401, "bad_token")


def test_a_backends_user_is_one_player_with_a_fresh_token_each_time(site):
    site.sign_up("Ada")
    first, second = (Player(site, **token_for(site, user, "ada").json()) for user in (42, "42"))
    assert (first.id, first.name) == (second.id, second.name)
    assert first.name.startswith("ada#")
    assert (first.ask_for_ticket().status_code, second.ask_for_ticket().status_code) == (401, 201)
    assert token_for(site, 42, "L" * 40).json()["name"] == "L" * 32
    assert token_for(site, 42).json()["name"] == "L" * 32
    assert token_for(site, "u7").json()["name"].startswith("Player ")
    assert refusal(token_for(site, "a\0")) == (400, "bad_request")


def test_a_puzzle_can_be_read_ahead_and_set_until_its_first_ticket(site):
    path = "/v1/operator/puzzles/wipeout/2026-03-11"
    foreseen = site.get(path.replace("wipeout", "snake"), headers=OPERATOR).json()["puzzle"]
    site.get(path, headers=OPERATOR).raise_for_status()
    chosen = ps.Puzzle("wipeout", seed=7, move_limit=60)
    assert site.put(path, json=chosen.to_dict(), headers=OPERATOR).json() == {
        "day": "2026-03-11",
        "puzzle": chosen.to_dict(),
        "fixed": False,
        "closed": False,
    }
    site.clock.advance(24 * 3600)
    ada = site.sign_up("ada")
    assert (ada.ticket("wipeout")[1], ada.ticket("snake")[1]) == (chosen, ps.Puzzle(**foreseen))
    assert site.put(path, json=chosen.to_dict(), headers=OPERATOR).json()["fixed"]
    other = {"game": "wipeout", "seed": 8}
    assert refusal(site.put(path, json=other, headers=OPERATOR)) == (409, "puzzle_fixed")
    assert refusal(site.put(path, json=foreseen, headers=OPERATOR)) == (400, "bad_puzzle")


def test_an_offline_game_is_verified_marked_and_safe_to_send_again(site):
    game = scoring(14).replace(times=[10**6, 2 * 10**6])
    assert refusal(send_offline(site, game.replace(score=49))) == (422, "score_mismatch")
    assert refusal(send_offline(site, game, "2026-03-11")) == (422, "wrong_puzzle")
    first = send_offline(site, game)
    assert (first.status_code, send_offline(site, game, user="u2").status_code) == (201, 201)
    assert site.standings() == [(1, "Player 1", 14), (1, "Player 2", 14)]
    assert site.admin("show", first.json()["id"], "--json").rows[0]["offline"]
    assert site.admin("schedule", "snake", "2026-03-10", "--seed", 1).status == 2

    site.clock.set("2026-03-11T01:00:00")
    retry = send_offline(site, game, "2026-03-10")
    assert (retry.status_code, retry.json()) == (200, first.json())
    for day in ("2026-03-10", "2020-01-01"):
        assert refusal(send_offline(site, scoring(21), day)) == (409, "day_closed")


def test_a_ban_outlives_a_backend_users_erasure(site):
    ada = Player(site, **token_for(site, "u1").json())
    site.act("ban", ada.id)
    site.delete("/v1/players/me", headers=ada.headers).raise_for_status()
    assert refusal(token_for(site, "u1")) == (403, "banned")
    site.act("unban", ada.id)
    assert token_for(site, "u1").json()["id"] > ada.id


def mounted_at_games(app):
    host = FastAPI()
    host.mount("/fun/games", app)
    return host


def by_header(request):
    return request.headers.get("X-User")


async def by_header_with_name(request):
    if "X-User" not in request.headers:
        raise HTTPException(401, "log in at /login")
    return User(17, request.headers["X-User"])


@pytest.mark.parametrize("login", [by_header, by_header_with_name])
def test_it_works_mounted_under_a_prefix_with_the_hosts_login(serve, database_url, login):
    site = serve(database_url, mounted_at_games, "/fun/games", authenticate=login)
    site.stripe()
    ada = Player(site, 1, "ada", "the host's own token")
    assert refusal(ada.ask_for_ticket()) == (401, "bad_token")
    ada.headers["X-User"] = "ada"
    entry = ada.play(scoring(49))["id"]
    assert site.standings() == [(1, "Player 1" if login is by_header else "ada", 49)]
    assert ada.fetch(entry).is_success
    assert "no_times" in site.flags(entry)
    assert refusal(site.post("/v1/players", json={"name": "bob"})) == (403, "signup_closed")
    assert refusal(site.get("/v1/nothing")) == (404, "not_found")
    assert site.get("/openapi.json").json()["servers"] == [{"url": "/fun/games"}]

    site.clock.advance(24 * 3600)
    assert site.get(f"/v1/replays/{entry}").is_success
    ada.headers["Sec-Fetch-Site"] = "cross-site"
    assert refusal(ada.ask_for_ticket()) == (403, "cross_site")


def test_a_login_that_gives_no_id_lets_nobody_in(serve, tmp_path, caplog):
    site = serve(tmp_path / "db", authenticate=lambda request: True)
    assert refusal(site.get("/v1/players/me", headers=bearer("x"))) == (500, "internal_error")
    assert "a string or an integer, not bool" in caplog.text


def test_only_named_sites_may_call_from_a_browser(serve):
    site = serve(None, allow_origins=["https://game.example"])
    for origin, allowed in [("https://game.example", True), ("https://other.example", False)]:
        response = site.post("/v1/verify?x", headers={"Origin": origin})
        assert ("Access-Control-Allow-Origin" in response.headers) == allowed
