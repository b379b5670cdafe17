"""Accounts that last: sessions, codes and the cookie, and the threats to them."""

import secrets
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi import FastAPI

from plurisnake.leaderboard import Limits
from plurisnake.leaderboard.accounts import sessions
from tests.leaderboard.accounts.test_accounts import everything_in
from tests.leaderboard.players import Player, refusal, scoring


def device(site, code):
    response = site.log_in(code)
    assert response.status_code == 201, response.text
    return Player(site, **response.json())


def is_in(player):
    return player.call("GET").status_code != 401


def test_a_link_code_logs_one_more_device_in(site):
    phone = site.sign_up("ada")
    entry = phone.play(scoring(7))["id"]
    made = phone.call("POST", "/link-codes")
    assert (made.status_code, made.json()["expires_at"]) == (201, "2026-03-10T12:05:00Z")
    site.clock.advance(299)
    answer = site.log_in(made.json()["code"]).json()
    assert answer == {"id": phone.id, "name": "ada", "token": answer["token"]}
    tablet = Player(site, **answer)
    assert is_in(phone)
    assert tablet.fetch(entry).is_success


def test_a_code_may_be_typed_as_people_type(sqlite_site):
    ada = sqlite_site.sign_up("ada")
    full_width = {point: point + 0xFEE0 for point in range(0x21, 0x7F)}
    for retype in [
        str.lower,
        lambda code: f" {code.replace('-', ' ')}\n",
        lambda code: code.replace("-", "–").replace("0", "O").replace("1", "l"),
        lambda code: code.translate(full_width),
    ]:
        assert device(sqlite_site, retype(ada.link_code())).id == ada.id
        ada = device(sqlite_site, retype(ada.recovery_code))


def test_a_code_that_is_reused_expired_or_raced_for_opens_nothing_more(site):
    ada = site.sign_up("ada")
    late = ada.link_code()
    site.clock.advance(300)
    assert refusal(site.log_in(late)) == (403, "bad_code")
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(site.log_in, [ada.link_code()] * 6))
    assert sorted(answer.status_code for answer in answers) == [201] + [403] * 5


def test_a_recovery_can_be_retried_for_a_day_or_until_its_new_code_is_used(site):
    ada, bob = site.sign_up("ada"), site.sign_up("bob")
    with ThreadPoolExecutor(6) as pool:
        devices = list(pool.map(device, [site] * 6, [ada.recovery_code] * 6))
    (successor,) = {each.recovery_code for each in devices}
    assert all(map(is_in, devices))
    assert device(site, successor).recovery_code != successor
    assert refusal(site.log_in(ada.recovery_code)) == (403, "bad_code")

    second = device(site, bob.recovery_code)
    site.clock.advance(86_400)
    assert refusal(site.log_in(bob.recovery_code)) == (403, "bad_code")
    assert device(site, second.recovery_code).id == bob.id


def test_the_recovery_code_lasts_and_is_replaced_when_used(site):
    ada = site.sign_up("ada")
    assert len(ada.recovery_code.replace("-", "")) * 5 >= 128
    site.clock.advance(1000 * 86_400)
    site.sign_up("bob").link_code()
    second = device(site, ada.recovery_code)
    replaced = second.call("POST", "/recovery-code").json()["recovery_code"]
    for used in (ada.recovery_code, second.recovery_code):
        assert refusal(site.log_in(used)) == (403, "bad_code")
    secrets_held = [replaced, ada.link_code(), second.token.partition(".")[2]]
    stored = repr(everything_in(site.db))
    assert not any(each in stored or each.replace("-", "") in stored for each in secrets_held)
    assert device(site, replaced).id == ada.id


def from_the_named_address(app):
    async def host(scope, receive, send):
        address = dict(scope.get("headers", ())).get(b"x-address", b"home").decode()
        await app(scope | {"client": (address, 0)}, receive, send)

    return host


def test_wrong_guesses_are_limited_for_each_address_and_in_all(serve, database_url):
    limits = Limits(address_guesses=2, total_guesses=5)
    one, two = (serve(database_url, from_the_named_address, limits=limits) for _ in range(2))
    ada = one.sign_up("ada")
    code = ada.link_code()

    def guess(site, address, code="00000-00000"):
        return site.post("/v1/sessions", json={"code": code}, headers={"X-Address": address})

    assert [guess(site, "a").status_code for site in (one, two, one)] == [403, 403, 429]
    assert refusal(guess(two, "a", code)) == (429, "rate_limited")
    assert [guess(one, address).status_code for address in "bcde"] == [403, 403, 403, 429]
    shut_out = guess(one, "f", code)
    assert (shut_out.status_code, shut_out.headers["Retry-After"]) == (429, "300")
    assert guess(one, "a", ada.recovery_code).status_code == 201
    one.clock.advance(300)
    assert guess(one, "a", ada.link_code()).status_code == 201


def test_a_player_lists_and_ends_their_own_sessions(site, monkeypatch):
    phone, bob = site.sign_up("ada"), site.sign_up("bob")
    tablet, laptop = device(site, phone.link_code()), device(site, phone.recovery_code)
    first = tablet.call("GET", "/sessions?limit=2").json()
    rest = tablet.call("GET", f"/sessions?cursor={first['next_cursor']}").json()
    listed = first["sessions"] + rest["sessions"]
    assert [(each["via"], each["current"]) for each in listed] == [
        ("recovery", False),
        ("link", True),
        ("signup", False),
    ]
    assert refusal(bob.call("DELETE", f"/sessions/{listed[0]['id']}")) == (404, "not_found")
    assert tablet.call("DELETE", f"/sessions/{listed[0]['id']}").status_code == 204
    assert list(map(is_in, (phone, tablet, laptop))) == [True, True, False]

    spare = phone.link_code()
    tablet.call("DELETE", "/sessions").raise_for_status()
    assert list(map(is_in, (phone, tablet, bob))) == [False, True, True]
    assert refusal(site.log_in(spare)) == (403, "bad_code")

    monkeypatch.setattr(sessions, "MAX_SESSIONS", 2)
    second, third = (device(site, code) for code in (tablet.link_code(), tablet.link_code()))
    third.call("DELETE", "/sessions/current").raise_for_status()
    assert list(map(is_in, (tablet, second, third))) == [False, True, False]


def sign_up(site, name, key):
    return site.post("/v1/players", json={"name": name}, headers={"Idempotency-Key": key})


def test_a_reset_leaves_a_thief_no_session_and_no_code(site):
    key = secrets.token_hex(16)
    ada = Player(site, **sign_up(site, "ada", key).json())
    thief = device(site, ada.link_code())
    ticket, _ = thief.ticket()
    kept = [thief.link_code(), thief.call("POST", "/recovery-code").json()["recovery_code"]]
    renewed = Player(site, ada.id, ada.name, site.act("reset-token", ada.id).strip())
    assert list(map(is_in, (ada, thief, renewed))) == [False, False, True]
    assert refusal(thief.send(scoring(7), ticket)) == (401, "bad_token")
    assert [refusal(site.log_in(code)) for code in kept] == [(403, "bad_code")] * 2
    assert refusal(sign_up(site, "ada", key)) == (409, "name_taken")


def test_a_sign_up_with_a_key_is_safe_to_send_again_for_ten_minutes(serve, database_url):
    site = serve(database_url, limits=Limits(daily_signups=2))
    key = str(uuid.uuid4())
    first = Player(site, **sign_up(site, "ada", key).json())
    site.clock.advance(599)
    again = Player(site, **sign_up(site, "ada", key).json())
    assert (again.id, again.recovery_code) == (first.id, first.recovery_code)
    assert is_in(first) and is_in(again)
    assert refusal(site.log_in(key)) == (403, "bad_code")
    assert refusal(sign_up(site, "ada", secrets.token_urlsafe(16))) == (409, "name_taken")
    assert sign_up(site, "bob", key).json()["id"] != first.id
    site.clock.advance(1)
    assert refusal(sign_up(site, "ada", key)) == (409, "name_taken")
    assert device(site, first.recovery_code).id == first.id
    for short in ("1", "retry-of-ada-s-signup", "f" * 31):
        assert "128 random bits" in sign_up(site, "cy", short).json()["message"]


def test_a_backend_decides_which_devices_stay_and_who_its_users_are(site):
    phone = site.user("u1")
    tablet = site.user("u1", keep_others=True)
    assert is_in(phone)
    for response in (
        tablet.call("POST", "/link-codes"),
        tablet.call("POST", "/recovery-code"),
        tablet.call("PATCH", json={"name": "ada"}),
    ):
        assert refusal(response) == (403, "backend_user")
    laptop = site.user("u1")
    assert list(map(is_in, (phone, tablet, laptop))) == [False, False, True]


def test_a_link_code_ties_a_player_to_a_backends_user(site):
    ada = site.sign_up("ada")
    ada.play(scoring(7))
    site.user("taken")
    code, spare = ada.link_code(), ada.link_code()

    def tie(user, code):
        return site.operate("POST", "tokens", user=user, code=code)

    assert refusal(tie("u1", ada.recovery_code)) == (403, "bad_code")
    assert refusal(tie("taken", code)) == (409, "user_taken")
    tied = site.user("u1", code=code, keep_others=True)
    assert (tied.id, tied.name, is_in(ada)) == (ada.id, "ada", True)
    assert site.user("u1").id == ada.id
    for response in (tie("u2", code), site.log_in(spare), site.log_in(ada.recovery_code)):
        assert refusal(response) == (403, "bad_code")


def under_a_prefix(app):
    host = FastAPI()
    host.mount("/games", app)
    return host


@pytest.fixture
def browser_like(serve, tmp_path):
    """A site whose client keeps ada's cookie, and sends no token."""
    site = serve(tmp_path / "db", under_a_prefix, "/games", allow_origins=["*", "https://app.test"])
    site.ada = site.sign_up("ada")
    assert not site.cookies
    site.cookie = site.ada.call("PUT", "/cookie").headers["Set-Cookie"]
    return site


def test_a_token_becomes_a_cookie_that_scripts_cannot_read(browser_like):
    site = browser_like
    assert {"HttpOnly", "Path=/games/", "SameSite=lax"} <= set(site.cookie.split("; "))
    assert site.get("/v1/players/me").json()["name"] == "ada"
    assert site.sign_up("bob").call("GET").json()["name"] == "bob"
    assert "Max-Age" in site.put("/v1/players/me/cookie").headers["Set-Cookie"]
    site.delete("/v1/players/me/sessions/current").raise_for_status()
    assert not site.cookies
    assert not is_in(site.ada)


def test_the_cookie_is_secure_on_an_https_page_behind_any_proxy(browser_like):
    site = browser_like
    assert "Secure" not in site.cookie
    page = {"Origin": "https://game.test", "Sec-Fetch-Site": "same-origin"}
    assert "Secure" in site.put("/v1/players/me/cookie", headers=page).headers["Set-Cookie"]


def test_two_leaderboards_on_one_host_keep_their_cookies_and_an_old_login_survives(serve, tmp_path):
    one, two = serve(tmp_path / "one.db"), serve(tmp_path / "two.db")
    ada, bob = one.sign_up("ada"), two.sign_up("bob")
    two.cookies = one.cookies.jar
    one.cookies.set("plurisnake_session", ada.token, domain="127.0.0.1")
    bob.call("PUT", "/cookie").raise_for_status()
    for _ in range(2):
        assert [site.get("/v1/players/me").json()["name"] for site in (one, two)] == ["ada", "bob"]
        one.put("/v1/players/me/cookie").raise_for_status()
    assert "plurisnake_session" not in one.cookies
    two.delete("/v1/players/me/sessions/current").raise_for_status()
    assert [site.get("/v1/players/me").status_code for site in (one, two)] == [200, 401]


def test_another_site_cannot_act_with_the_cookie(browser_like):
    site = browser_like
    for headers in (
        {"Origin": "https://other.test"},
        {"Origin": "null"},
        {"Origin": "https://other.test", "Sec-Fetch-Site": "same-site"},
    ):
        for method, path in [
            ("POST", "tickets"),
            ("POST", "players/me/link-codes"),
            ("PATCH", "players/me"),
            ("DELETE", "players/me"),
        ]:
            form = {"game": "snake", "name": "eve"}
            forged = site.request(method, f"/v1/{path}", json=form, headers=headers)
            assert refusal(forged) == (403, "cross_site")
        read = site.get("/v1/players/me/export", headers=headers)
        assert "Access-Control-Allow-Credentials" not in read.headers
    named = site.post("/v1/tickets", json={"game": "snake"}, headers={"Origin": "https://app.test"})
    assert (named.status_code, named.headers["Access-Control-Allow-Credentials"]) == (201, "true")
