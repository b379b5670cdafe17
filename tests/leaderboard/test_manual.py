"""The manual's examples that need a running server, just as they are printed."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from plurisnake.api import STATUS
from tests.leaderboard.players import scoring
from tests.leaderboard.servers import OPERATOR_KEY
from tests.support.paths import REPLAYS, ROOT

ADDRESS_IN_MANUAL = "http://127.0.0.1:8000"


def example(page, containing, site):
    blocks = re.findall(
        r"(?ms)^```(?:sh|py)\n(.*?)^```$", (ROOT / "docs" / page).read_text("utf-8")
    )
    (block,) = (block for block in blocks if containing in block)
    return block.replace(ADDRESS_IN_MANUAL, site.url)


@pytest.fixture
def shell(tmp_path):
    """Runs a script, and gives the JSON values that it printed and the text after them."""
    if not (shutil.which("curl") and shutil.which("jq")):
        pytest.skip("curl and jq are not both installed")
    (tmp_path / "replays").symlink_to(REPLAYS)
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PLURISNAKE_OPERATOR_KEY": OPERATOR_KEY,
    }

    def run(script):
        call = ["bash", "-euo", "pipefail", "-c", script]
        text = subprocess.check_output(call, cwd=tmp_path, env=environment, text=True)
        values = []
        while text.startswith("{"):
            value, end = json.JSONDecoder().raw_decode(text)
            values.append(value)
            text = text[end:].lstrip()
        return values, text

    return run


def test_curl_goes_from_nothing_to_a_ranked_score(sqlite_site, shell):
    parts = [
        example("leaderboard.md", text, sqlite_site) for text in ("curl -s", "PLURISNAKE_TOKEN")
    ]
    (receipt, board), submitted = shell("".join(parts))
    assert receipt["rank"] == 1
    assert [(row["name"], row["id"]) for row in board["entries"]] == [("grace", receipt["id"])]
    assert submitted.startswith("already accepted as entry 1")


def test_the_python_client_gets_on_the_board(sqlite_site, capsys):
    exec(example("leaderboard.md", "import Client", sqlite_site), {})
    assert capsys.readouterr().out.startswith("1 bob ")


def test_the_tutorial_ranks_a_game_and_catches_a_forgery(sqlite_site, capsys):
    namespace = {}
    for step in ("game.play(", "ps.verify(", "sign_up(", "score=100_000"):
        exec(example("tutorial.md", step, sqlite_site), namespace)
    printed = capsys.readouterr().out
    for line in ("ok: the moves earn 3432", "wrong_puzzle", "rank 1", "score_mismatch the replay"):
        assert line in printed


def test_a_second_device_is_linked(sqlite_site, capsys):
    exec(example("accounts.md", "import Client", sqlite_site), {})
    assert capsys.readouterr().out == "['link', 'signup']\n"


def test_a_backend_holds_a_tournament(sqlite_site, capsys, monkeypatch):
    monkeypatch.setenv("PLURISNAKE_OPERATOR_KEY", OPERATOR_KEY)
    exec(example("rounds.md", "import Client", sqlite_site), {})
    assert capsys.readouterr().out.startswith("1 Dana ")


def test_a_backend_verifies_over_http(serve, shell):
    (verdict,), _ = shell(example("backends.md", "/v1/verify", serve(None)))
    assert verdict["code"] == "ok"


def test_a_backend_uses_the_operators_routes(sqlite_site, shell):
    (day, account, receipt), _ = shell(example("backends.md", "$OPERATOR", sqlite_site))
    assert (day["puzzle"]["seed"], account["name"]) == (7, "Ada")
    assert sqlite_site.standings("wipeout") == [(1, "Bob", receipt["score"])]


def test_a_moderator_judges_from_python(unscreened, sqlite_site, capsys):
    sqlite_site.plant((sqlite_site.sign_up("bob").play(scoring(49))["id"], "copy"))
    key = sqlite_site.act("issue-key", "mo").strip()
    exec(example("fair-play.md", "import Moderator", sqlite_site), {"key": key})
    assert capsys.readouterr().out == "bob 1 ['copy']\n"
    assert [row["verb"] for row in sqlite_site.admin("log", "--json", "--by", "mo").rows] == [
        "restore",
        "hide",
    ]


def test_every_error_is_listed_with_its_status():
    page = (ROOT / "docs/leaderboard.md").read_text("utf-8")
    for code in STATUS.keys() - {"rejected"}:
        assert re.search(rf"(?m)^\| [^|]*{STATUS[code]}[^|]* \|.*`{code}`", page), code
