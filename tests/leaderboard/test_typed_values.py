"""The admin commands, the client and the pages read typed values as every other command does."""

import gzip
import uuid

import numpy as np
import pytest

from plurisnake.client import Client, Moderator, Operator
from tests.leaderboard.players import scoring
from tests.leaderboard.servers import OPERATOR_KEY
from tests.support.cli import run


@pytest.fixture
def cup(sqlite_site):
    sqlite_site.set_round("cup")
    for name in ("ada", "bob", "cyd"):
        sqlite_site.sign_up(name).play(scoring(7), "cup")
    return sqlite_site


def admin(site, *arguments):
    result = run("admin", *arguments, "--db", site.db, env={"COLUMNS": "200"})
    return result.status, result.out + result.err


def test_a_pages_address_may_come_out_of_a_sentence(cup):
    def names(query):
        page = cup.get(f"/rounds/cup?{query}")
        assert page.status_code == 200
        return [name for name in ("ada", "bob", "cyd") if f">{name}<" in page.text]

    assert names("players=1,2.") == names("players=1,%202)") == ["ada", "bob"]
    assert names("players=") == names("around=2.") == ["ada", "bob", "cyd"]
    cup.set_round("cup", closes_at="now")
    pages = "rounds/Cup. series/Snake-All-Time play/Snake) practice/CUP, players/1. replays/1."
    queries = "rounds?state=Closed. rounds?series=Snake-All-Time."
    for path in f"{pages} {queries} boards/PluriSnake/Today. boards/snake/2026-03-10).".split():
        assert cup.get(f"/{path}").status_code == 200, path


def test_no_refusal_shows_a_regular_expression(cup):
    for path in ("/rounds/cup", "/v1/rankings/cup", "/rounds", "/v1/rounds"):
        queries = ("players=ada", "around=ada") if "cup" in path else ("series=a%20b",)
        for query in (*queries, "cursor=x"):
            refused = cup.get(f"{path}?{query}")
            assert refused.status_code == 400
            assert not any(word in refused.text for word in ("[0-9]", "should match", "to parse"))


def test_admin_takes_any_case_and_says_what_an_id_is(cup):
    for call in (
        ("judge", "#1", "CLEAR", "--reason", "fine"),
        ("set-signal", "PluriSnake", "Solver-Like", "--silent"),
        ("set-round", "Cup", "--title", "The Cup"),
        ("signals", "SNAKE", "--round", "CUP"),
        ("flags", "--kind", "Solver-Like"),
        ("rounds", "CUP"),
        ("rounds", "PluriSnake/today"),
        ("set-series", "Spring", "CUP"),
        ("series", "SPRING"),
        ("export", "Cup"),
    ):
        assert admin(cup, *call)[0] == 0, call
    status, said = admin(cup, "ban", "bob", "--reason", "rude")
    assert (status, "'bob' is not an id: type the number" in said) == (2, True)


def test_the_client_takes_titles_any_case_and_whole_floats(cup):
    client = Client(cup.url)
    client.sign_up("dee")
    assert client.ticket("PluriSnake").puzzle.game == "snake"
    assert "cup" in [round.id for round in client.rounds(state="OPEN", game="Snake")]
    assert [row.name for row in client.ranking("cup", players=[1.0, "2"])] == ["ada", "bob"]
    assert Moderator(cup.url, OPERATOR_KEY).judge(1.0, "Ban", "rude") == [("unban", 1)]


def test_the_operator_takes_a_tables_numbers_and_any_spelling_of_a_signal(cup):
    operator = Operator(cup.url, OPERATOR_KEY)
    round = operator.set_round("heat", {"game": "snake", "seed": np.int64(7)}, hold_top=np.int8(3))
    assert (round.puzzle.seed, round.hold_top) == (7, 3)
    assert len({operator.token(user).id for user in (5, "5", 5.0, np.int64(5))}) == 1
    signal = operator.set_signal("PluriSnake", "Solver-Like", silent=True)
    assert (signal["game"], signal["kind"]) == ("snake", "solver_like")
    with pytest.raises(TypeError, match="which is a UUID"):
        operator.set_round("heat", title=uuid.uuid4())


@pytest.mark.parametrize("user", [None, True, float("nan"), 1.5])
def test_a_missing_user_id_is_never_sent_as_text(sqlite_site, user):
    operator = Operator(sqlite_site.url, OPERATOR_KEY)
    with pytest.raises(TypeError, match="a string or an integer"):
        operator.submit("cup", scoring(7), user)
    with pytest.raises(TypeError, match="a string or an integer"):
        operator.token(user)


def test_a_route_refuses_a_value_in_our_own_words(cup):
    answers = {
        "seed: it must be a whole number, in digits only": cup.post(
            "/v1/verify?game=snake&seed=1,234"
        ),
        "body.user: it is missing": cup.operate("POST", "tokens", name="ada"),
        "body.user: it must have at least 1 character": cup.operate("POST", "tokens", user=""),
        "body.scale: it must be 'score' or 'percent'": cup.operate("PUT", "series/s", scale="sum"),
    }
    assert [answer.json()["message"] for answer in answers.values()] == list(answers)


def test_admin_writes_what_a_files_name_says(cup, tmp_path):
    for name, start in (("cup.csv.gz", '\ufeff"rank"'), ("cup.jsonl.gz", '{"rank"')):
        assert admin(cup, "export", "cup", "-o", tmp_path / name)[0] == 0
        assert gzip.decompress((tmp_path / name).read_bytes()).decode().startswith(start)
    refused = run("admin", "backup", "-", "--db", cup.db, cwd=tmp_path)
    assert (refused.status, (tmp_path / "-").exists()) == (2, False)
