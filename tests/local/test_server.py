"""The loopback server's guards, on a server of the test's own."""

import json
import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest

from plurisnake.local.server import MAX_BODY_BYTES, LoopbackServer, Site, field


@pytest.fixture(scope="module")
def server():
    site = Site(
        lambda: "a page",
        {"/echo": lambda body: body, "/name": lambda body: field(body, "name", str)},
    )
    with LoopbackServer(site) as running:
        threading.Thread(target=running.serve_forever, args=(0.02,), daemon=True).start()
        yield running
        running.shutdown()


def ask(server, method, path, body=None, secret=None, **headers):
    path = (f"/{server.secret}" if secret is None else secret) + path
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(HTTPConnection(*server.server_address, timeout=30)) as connection:
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        return response.status, response.read().decode()


def refusal(answer):
    status, text = answer
    return status, json.loads(text)["code"]


def test_it_binds_to_loopback(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost:9", "LOCALHOST"])
def test_its_own_pages_are_served_on_any_forwarded_port(server, host):
    assert ask(server, "GET", "/?from=mail", Host=host) == (200, "a page")
    assert ask(server, "POST", "/echo", "{}", Host=host, Origin=f"http://{host}") == (200, "{}")


@pytest.mark.parametrize("host", ["other.invalid", "localhost.other.invalid", "localhost:1@x", ""])
def test_a_request_that_names_another_host_is_refused(server, host):
    assert refusal(ask(server, "GET", "/", Host=host)) == (403, "wrong_host")
    assert refusal(ask(server, "POST", "/echo", "{}", Host=host)) == (403, "wrong_host")


@pytest.mark.parametrize("origin", ["http://other.invalid", "null", "http://127.0.0.1:1"])
def test_a_page_of_another_origin_is_refused(server, origin):
    assert refusal(ask(server, "POST", "/echo", "{}", Origin=origin)) == (403, "wrong_origin")


@pytest.mark.parametrize("secret", ["", "/" + "0" * 32, "/%C3%A9"])
def test_nothing_is_served_without_the_secret(server, secret):
    answers = [ask(server, "GET", "/", None, secret), ask(server, "POST", "/echo", "{}", secret)]
    assert list(map(refusal, answers)) == [(403, "wrong_secret")] * 2
    answers.append(ask(server, "GET", "/", None, secret, Host="other.invalid"))
    assert server.secret not in str(answers)


def test_each_server_has_its_own_secret(server):
    with LoopbackServer(server.site) as other:
        assert other.secret != server.secret and other.url.endswith(f"/{other.secret}/")


def test_a_form_is_refused(server):
    assert refusal(ask(server, "POST", "/echo", "{}", Content_Type="text/plain")) == (
        415,
        "not_json",
    )


@pytest.mark.parametrize("length", [str(MAX_BODY_BYTES + 1), "9" * 5000], ids=["over", "absurd"])
def test_a_large_body_is_refused_unread(server, length):
    assert refusal(ask(server, "POST", "/echo", Content_Length=length)) == (413, "too_large")


@pytest.mark.parametrize("length", ["-1", "many", ""])
def test_a_body_needs_its_length(server, length):
    assert refusal(ask(server, "POST", "/echo", Content_Length=length)) == (411, "no_length")


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * 20_000,
        b"{}",
        b'{"name": 1}',
    ],
    ids=lambda body: repr(body[:24]),
)
def test_a_bad_body_is_a_bad_request(server, body):
    assert refusal(ask(server, "POST", "/name", body)) == (400, "bad_request")


@pytest.mark.parametrize("path", ["/echo", "/../pyproject.toml", "/theme.css"])
def test_only_its_pages_can_be_fetched(server, path):
    assert refusal(ask(server, "GET", path)) == (404, "not_found")
