"""What holds for every route, also for one that is yet to be written."""

import asyncio
import mimetypes
import re
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from fastapi import Request
from pydantic import TypeAdapter, ValidationError
from starlette.responses import JSONResponse, StreamingResponse

from plurisnake.api.records import Closed
from plurisnake.leaderboard import Limits, create_app
from plurisnake.leaderboard.http import bodies, cpu_budget, gate, rate_limit
from plurisnake.leaderboard.pages import static_files
from tests.leaderboard.players import OPERATOR, refusal, scoring

GAME_SITE = "https://game.example"
OTHER_SITE = "https://other.example"


def with_routes(**endpoints):
    """A host for `serve` that adds routes, as a later release might."""

    def add(app):
        for name, endpoint in endpoints.items():
            app.add_api_route(f"/v1/{name}", endpoint, methods=["GET", "POST"])
        return app

    return add


def verifies(site, **options):
    return site.post("/v1/verify?puzzle=any", content=scoring(7).to_bytes(), **options).json()["ok"]


def burst_of(requests):
    """Limits under which no test sees the bucket refill."""
    return Limits(address_rate=0.01, burst_seconds=100 * requests)


def test_each_route_takes_the_body_that_it_states_and_no_more(sqlite_site):
    limits = {}
    for path, operations in sqlite_site.get("/openapi.json").json()["paths"].items():
        for method, operation in operations.items():
            assert (bodies.LIMIT_KEY in operation) == ("requestBody" in operation)
            limit = limits[path] = operation.get(bodies.LIMIT_KEY, bodies.DEFAULT_BYTES)
            url = re.sub("{.*?}", "1", path)
            within, beyond = (
                sqlite_site.request(method, url, content=b" " * size, headers=OPERATOR)
                for size in (limit, limit + 1)
            )
            assert within.status_code != 413, path
            assert refusal(beyond) == (413, "too_large"), path
            assert f"{limit:,} bytes" in beyond.json()["message"]
    assert (limits["/v1/players"], limits["/v1/scores"]) == (8192, 2**20)


def test_a_route_that_states_nothing_is_bounded_and_never_cached(serve):
    async def echo(request: Request):
        return len(await request.body())

    site = serve(None, with_routes(echo=echo))
    answer = site.post("/v1/echo", content=bytes(8192))
    assert (answer.json(), answer.headers["Cache-Control"]) == (8192, "no-store")
    assert refusal(site.post("/v1/echo", content=iter([bytes(8192), b"x"]))) == (413, "too_large")


def test_a_long_url_and_large_headers_are_refused(serve):
    site = serve(None)
    assert site.get("/healthz?" + "a" * 8000, headers={"Cookie": "a=" + "b" * 30_000}).is_success
    for query in ("a" * 8200, "a&" * 300):
        assert refusal(site.get(f"/healthz?{query}")) == (414, "url_too_long")
    many = {"Cookie": "a=1;" * 300 + "b=2"}
    escaped = ({"Cookie": 'a="' + '\\"' * 300}, {"Cookie": 'a="\\"' + "b" * 5000})
    for headers in ({"A": "a" * 17_000, "B": "b" * 17_000}, *escaped, many):
        assert refusal(site.get("/healthz", headers=headers)) == (431, "headers_too_large")


def test_a_body_in_crumbs_is_refused():
    async def crumbs():
        while True:
            yield b" "

    async def send():
        transport = httpx.ASGITransport(create_app(None))
        async with httpx.AsyncClient(transport=transport, base_url="http://test") as client:
            return await client.post("/v1/verify", content=crumbs())

    answer = asyncio.run(send())
    assert (refusal(answer), "pieces" in answer.json()["message"]) == ((413, "too_large"), True)


def test_size_counts_against_the_rate_but_never_refuses_a_lone_request(serve):
    large = scoring(7).replace(meta={"padding": "x" * 900_000}).to_bytes()
    site = serve(None, limits=burst_of(1))
    assert site.post("/v1/verify?puzzle=any", content=large).json()["ok"]
    after = site.post("/v1/verify")
    assert refusal(after) == (429, "rate_limited")
    assert (
        int(after.headers["Retry-After"]) > 100 * len(large) // rate_limit.BYTES_PER_REQUEST - 100
    )


def test_a_burst_of_large_answers_is_cut_off_and_one_of_small_ones_is_not(serve):
    async def large():
        await asyncio.sleep(0.05)
        return "x" * 30 * rate_limit.BYTES_PER_REQUEST

    async def small():
        await asyncio.sleep(0.01)

    def statuses(endpoint):
        site = serve(None, with_routes(answer=endpoint), limits=burst_of(20))
        with ThreadPoolExecutor(20) as pool:
            return list(pool.map(lambda _: site.get("/v1/answer").status_code, range(20)))

    assert statuses(small) == [200] * 20
    cut_off = statuses(large)
    assert 1 <= cut_off.count(200) == 20 - cut_off.count(429) <= 3


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_an_address_whose_requests_take_much_time_is_cut_off(serve, monkeypatch, method):
    clock = SimpleNamespace(used=0, process_time=lambda: clock.used)
    monkeypatch.setattr(cpu_budget, "time", clock)
    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(monotonic=lambda: 0))

    def work(seconds: float):
        clock.used += seconds

    site = serve(None, with_routes(work=work), limits=Limits())
    assert all(site.request(method, "/v1/work?seconds=0.004").is_success for _ in range(100))

    def alone(seconds):
        # A request shares its time with the one before, which ends just after its response.
        time.sleep(0.1)
        return site.request(method, f"/v1/work?seconds={seconds}")

    answers = [alone(seconds) for seconds in (60, 0.3, 0.3, 0)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert "the server's time" in answers[-1].json()["message"]
    assert verifies(site)


def test_a_stream_may_outlast_the_time_for_an_answer_while_it_moves(serve, monkeypatch):
    async def pieces(count, pause):
        for _ in range(count):
            yield b"."
            await asyncio.sleep(pause)

    async def stream(count: int, pause: float):
        return StreamingResponse(pieces(count, pause))

    site = serve(None, with_routes(stream=stream))
    site.get("/v1/stream?count=1&pause=0")
    monkeypatch.setattr(gate, "RESPONSE_SECONDS", 1)
    assert site.get("/v1/stream?count=60&pause=0.02").text == "." * 60
    with pytest.raises(httpx.RemoteProtocolError):
        site.get("/v1/stream?count=2&pause=60")


def test_a_stream_is_held_to_its_addresss_rate(serve):
    made = []

    async def pieces():
        for _ in range(6):
            made.append(time.monotonic())
            yield bytes(10 * rate_limit.BYTES_PER_REQUEST)

    limits = Limits(address_rate=100, burst_seconds=0.2)
    site = serve(None, with_routes(stream=lambda: StreamingResponse(pieces())), limits=limits)
    assert len(site.get("/v1/stream").content) == 60 * rate_limit.BYTES_PER_REQUEST
    # Five pieces are worth 0.5 s, less half of the burst. A busy machine only adds to that.
    assert made[-1] - made[0] > 0.35


def test_a_request_that_the_server_gives_up_on_gets_json():
    async def abandon():
        begun, sent = asyncio.Event(), []

        async def hang():
            begun.set()
            await asyncio.Event().wait()

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            sent.append(message)

        app = with_routes(hang=hang)(create_app(None))
        scope = {"type": "http", "method": "GET", "path": "/v1/hang", "query_string": b""}
        task = asyncio.create_task(app(scope | {"headers": []}, receive, send))
        await begun.wait()
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return sent

    start, body = asyncio.run(abandon())
    assert (start["status"], b'"unavailable"' in body["body"]) == (503, True)


def test_head_is_get_without_the_body(sqlite_site):
    for path in ("/", "/docs", "/healthz", "/v1/leaderboards/snake/today", "/v1/replays/1"):
        got, head = sqlite_site.get(path), sqlite_site.head(path)
        assert (head.status_code, head.content) == (got.status_code, b"")
        assert head.headers["Content-Length"] == str(len(got.content))
    assert sqlite_site.head("/v1/scores").status_code == 405
    assert sqlite_site.post("/healthz").headers["Allow"] == "GET, HEAD"


def test_answers_with_tokens_are_not_stored(sqlite_site):
    for answer in (
        sqlite_site.post("/v1/players", json={"name": "ada"}),
        sqlite_site.post("/v1/operator/tokens", json={"user": 1}, headers=OPERATOR),
    ):
        assert ("token" in answer.json(), answer.headers["Cache-Control"]) == (True, "no-store")


def test_assets_are_checked_for_change_and_have_types_of_our_own(serve, monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    site = serve(None)
    script = site.get("/assets/web/dom.js")
    assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert script.headers["Cache-Control"] == "no-cache"
    held = {"If-None-Match": f"W/{script.headers['ETag']}"}
    assert site.get("/assets/web/dom.js", headers=held).status_code == 304
    assert site.get("/assets/web/theme.css", headers=held).status_code == 200
    for name in ("web/%2e%2e/client.py", "web/", "web/%00.js"):
        assert refusal(site.get(f"/assets/{name}")) == (404, "not_found")


def test_assets_have_a_far_higher_rate_of_their_own(serve, monkeypatch):
    monkeypatch.setattr(rate_limit, "time", SimpleNamespace(monotonic=lambda: 0))
    monkeypatch.setattr(static_files, "_compressed", lambda name: (bytes(2**20), '"large"'))
    site = serve(None, limits=burst_of(1))
    statuses = [site.head("/assets/web/dom.js").status_code for _ in range(80)]
    assert statuses == [200] * 77 + [429] * 3
    assert verifies(site)


@pytest.mark.parametrize(
    ("headers", "is_foreign"),
    [
        ({}, False),
        ({"Origin": "{own}"}, False),
        ({"Origin": OTHER_SITE}, True),
        ({"Origin": "null"}, True),
        ({"Origin": "http://127.0.0.1:1"}, True),
        ({"Origin": OTHER_SITE, "X-Forwarded-Host": "other.example"}, False),
        ({"Origin": OTHER_SITE, "Sec-Fetch-Site": "same-origin"}, False),
        ({"Origin": OTHER_SITE, "Sec-Fetch-Site": "same-site"}, True),
        ({"Sec-Fetch-Site": "cross-site"}, True),
        ({"Origin": GAME_SITE, "Sec-Fetch-Site": "cross-site"}, False),
    ],
)
def test_another_site_can_neither_use_a_cookie_nor_set_one(serve, tmp_path, headers, is_foreign):
    def log_in():
        return JSONResponse({}, headers={"Set-Cookie": "session=theirs"})

    site = serve(tmp_path / "db", with_routes(login=log_in), allow_origins=["*", GAME_SITE])
    headers = {name: value.format(own=site.url) for name, value in headers.items()}
    first = site.post("/v1/login", headers=headers)
    assert (first.status_code, "Set-Cookie" in first.headers) == (200, not is_foreign)
    headers["Cookie"] = "session=mine"
    assert site.post("/v1/login", headers=headers).status_code == (403 if is_foreign else 200)
    assert site.get("/v1/login", headers=headers).is_success
    assert verifies(site, headers=headers)


def test_a_hosts_login_is_guarded_even_without_a_cookie(serve, tmp_path):
    site = serve(tmp_path / "db", authenticate=lambda request: "ada")
    forged = site.post("/v1/tickets", json={"game": "snake"}, headers={"Origin": OTHER_SITE})
    assert refusal(forged) == (403, "cross_site")


def test_credentials_cross_only_to_a_named_origin(serve):
    site = serve(None, allow_origins=["*", "https://Game.example/"])
    for origin, expected in [(GAME_SITE, (GAME_SITE, "true")), (OTHER_SITE, ("*", None))]:
        asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        for method in ("OPTIONS", "POST"):
            headers = site.request(method, "/v1/verify", headers=asking).headers
            allowed = (headers.get(f"Access-Control-Allow-{x}") for x in ("Origin", "Credentials"))
            assert tuple(allowed) == expected


def test_thousands_of_unknown_keys_are_one_fault():
    keys = dict.fromkeys(map(str, range(5000)), 0)
    forms = Closed.__subclasses__()
    for form in forms:
        with pytest.raises(ValidationError) as caught:
            TypeAdapter(form).validate_python(keys)
        unknown = [each for each in caught.value.errors() if each["type"].startswith("unexpected")]
        assert [each["loc"] for each in unknown] == [("0",)]
    assert len(forms) > 8
