"""The OpenAPI document tells the truth."""

import json
import subprocess
import sys

import jsonschema_rs

from plurisnake.leaderboard import Limits
from tests.leaderboard import contract
from tests.leaderboard.players import OPERATOR, scoring

EXAMPLES = 12
# A request can fit the schema and still break a rule: a snake with a move limit, 30 February.
CHECKS = ("--checks", "all", "--exclude-checks", "positive_data_acceptance")


def run_schemathesis(site, headers, *selection, folder):
    done = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/openapi.json"),
            *("--header", f"Authorization: {headers['Authorization']}", *CHECKS, *selection),
            *("--max-examples", str(EXAMPLES), "--generation-deterministic", "--no-color"),
            *("--suppress-health-check", "all", "--request-timeout", "60"),
        ],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


def with_a_round_and_a_series(site):
    """Under the id that the document gives as an example."""
    site.set_round("spring-cup", attempts=2, time_limit=60)
    site.set_past_round(
        "closed", opens_at="2026-01-01T00:00:00Z", closes_at="2026-01-02T00:00:00.5Z"
    )
    site.set_series("season", rounds=["spring-cup"])


def test_schemathesis_finds_no_fault_as_a_player(site, tmp_path):
    with_a_round_and_a_series(site)
    site.sign_up("bob").play(scoring(7))
    ada = site.sign_up("ada")
    ada.play(scoring(14), "spring-cup")
    # These would end the token's life, or leave a cookie that passes for no login at all.
    left_out = ("--exclude-operation-id-regex", "erase_player|end_session|set_cookie")
    run_schemathesis(site, ada.headers, *left_out, "--exclude-tag", "Operator", folder=tmp_path)
    assert site.metric('plurisnake_request_seconds_count{route="/v1/tickets",status="201"}') > 2


def test_schemathesis_finds_no_fault_as_the_operator(site, tmp_path):
    with_a_round_and_a_series(site)
    run_schemathesis(site, OPERATOR, "--include-tag", "Operator", folder=tmp_path)
    for route, status in [("tokens", 201), ("rounds/{id}", 200), ("series/{id}", 200)]:
        labels = f'route="/v1/operator/{route}",status="{status}"'
        assert site.metric(f"plurisnake_request_seconds_count{{{labels}}}")


def test_the_answers_that_chance_cannot_reach_are_documented_too(serve, tmp_path):
    site = serve(tmp_path / "db", limits=Limits(daily_tickets=1))
    document = site.get("/openapi.json").json()
    site.stripe()
    ada = site.sign_up("ada")
    ticket, _ = ada.ticket()
    site.set_round("cup", attempts=1)
    bob = site.sign_up("bob")
    offline = {"content": scoring(7).to_bytes(), "headers": OPERATOR}
    for path, status, response in [
        ("/v1/tickets", 429, ada.ask_for_ticket()),
        ("/v1/scores", 403, ada.send(scoring(7))),
        ("/v1/scores", 422, ada.send(scoring(7).replace(times=[10**6]), ticket)),
        ("/v1/scores", 422, ada.send(scoring(7).replace(moves=["a1+a3"]), ticket)),
        ("/v1/scores", 201, ada.send(scoring(7), ticket)),
        ("/v1/scores", 200, ada.send(scoring(7), ticket)),
        ("/v1/scores", 409, ada.send(scoring(14), ticket)),
        ("/v1/verify", 200, site.post("/v1/verify?puzzle=any", content=scoring(7).to_bytes())),
        ("/v1/replays/{id}", 403, site.get("/v1/replays/1")),
        (
            "/v1/operator/scores/{game}/{day}",
            201,
            site.post("/v1/operator/scores/snake/today?user=1", **offline),
        ),
        ("/v1/tickets", 201, bob.ask_for_ticket(round="cup")),
        ("/v1/tickets", 200, bob.ask_for_ticket(round="cup")),
        ("/v1/operator/rounds/{id}", 409, site.operate("DELETE", "rounds/cup")),
        ("/v1/operator/rounds/{id}/scores", 201, site.send_offline("cup", scoring(7), 1)),
        ("/v1/sessions", 201, site.log_in(bob.link_code())),
        ("/v1/sessions", 201, site.log_in(bob.recovery_code)),
        ("/v1/players/me/link-codes", 403, site.user(1).call("POST", "/link-codes")),
        ("/v1/players/me/cookie", 200, bob.call("PUT", "/cookie")),
        ("/v1/players/me/sessions/{id}", 404, bob.call("DELETE", "/sessions/99")),
        ("/v1/players/me/sessions/{id}", 204, bob.call("DELETE", "/sessions/current")),
        ("/v1/players/me", 204, site.delete("/v1/players/me", headers=ada.headers)),
    ]:
        assert response.status_code == status
        promised = document["paths"][path][response.request.method.lower()]["responses"][
            str(status)
        ]
        assert ("content" in promised) == bool(response.content)
        if response.content:
            schema = promised["content"][response.headers["Content-Type"]]["schema"]
            jsonschema_rs.validate(schema | {"components": document["components"]}, response.json())


def test_the_reference_page_lists_every_route(sqlite_site):
    page = sqlite_site.get("/docs").text
    for path in sqlite_site.get("/openapi.json").json()["paths"]:
        assert f"<code>{path}</code>" in page


def test_the_suite_notices_a_key_that_is_missing_or_not_declared():
    row = {"rank": 1, "player": 1, "name": "ada", "id": 1, "board": "snake/today"}
    body = json.dumps({"entries": [row], "next_cursor": None})
    assert contract.faults_in("GET", "/v1/rankings/cup", 200, body) == [
        "GET /v1/rankings/cup 200.entries[]: board is not declared",
        "GET /v1/rankings/cup 200.entries[]: score is missing",
    ]
