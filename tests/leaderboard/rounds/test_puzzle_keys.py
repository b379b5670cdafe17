"""Every option of every revision, in the query of /v1/verify and the puzzle of /v1/play."""

import jsonschema_rs
import pytest

import plurisnake as ps
from plurisnake._native import GAMES, LATEST_RULES
from tests.leaderboard.players import STRIPED, refusal

OPTIONS = {option["key"]: (game["name"], option) for game in GAMES for option in game["options"]}


def departures(option):
    schema = option["schema"]
    ends = [schema["minimum"], schema["maximum"]] if "minimum" in schema else [False, True]
    return [value for value in schema.get("enum", ends) if value != option["default"]]


def play(site, puzzle, moves=()):
    return site.post("/v1/play", json={"puzzle": puzzle, "moves": moves})


def test_every_option_is_taken_checked_and_documented(serve):
    site = serve(None)
    document = site.get("/openapi.json").json()
    query = {p["name"]: p["schema"] for p in document["paths"]["/v1/verify"]["post"]["parameters"]}
    assert query.keys() == {"game", "rules", "seed", "board", "puzzle", *OPTIONS}
    assert query["puzzle"]["enum"] == ["any"]
    assert query["rules"]["maximum"] == LATEST_RULES
    verdicts = {"$ref": "#/components/schemas/Verdict", "components": document["components"]}
    for key, (game, option) in OPTIONS.items():
        assert query[key] == option["schema"]
        for value in departures(option):
            keys = {"game": game, "seed": 7, key: value}
            replay = ps.Puzzle(**keys).start().replay()

            def verify(expected, replay=replay):
                return site.post("/v1/verify", content=replay.to_bytes(), params=expected)

            assert verify(keys).json()["ok"]
            assert verify(replay.puzzle.to_dict()).json()["ok"]
            assert verify({"game": game, "seed": 7}).json()["code"] == "wrong_puzzle"
            jsonschema_rs.validate(verdicts, verify(keys).json())
            assert play(site, keys).json()["frames"] == list(replay.frames())
            other = next(each["name"] for each in GAMES if each["name"] != game)
            wrong = [{"game": other}, *([{"rules": 1}] if option["since"] > 1 else [])]
            for change in wrong:
                assert refusal(verify(keys | change)) == (400, "bad_puzzle")
                assert refusal(play(site, keys | change)) == (400, "bad_puzzle")
        assert refusal(verify(keys | {key: "sideways"})) == (400, "bad_puzzle")


def test_play_follows_the_options(serve):
    site, moves = serve(None), ["a1+b1", "b1-b2-a2-a1"]
    assert play(site, STRIPED.to_dict(), moves).json()["refusal"] is None
    strict = {"game": "snake", "board": STRIPED.board, "loops": False}
    assert play(site, strict, moves).json()["refusal"]["move"] == 2


@pytest.mark.parametrize(
    ("puzzle", "moves", "plain"),
    [
        ({"game": "Wipeout", "seed": 7.0, "rules": 1.0}, [7.0, "3R"], [7, 5]),
        ({"game": "snake", "seed": 7, "rules": None}, [[0.0, 3, 4.0]], ["d1+e1"]),
    ],
)
def test_play_reads_what_a_replay_may_hold(serve, puzzle, moves, plain):
    site = serve(None)
    expected = play(site, {"game": puzzle["game"].lower(), "seed": 7}, plain).json()
    assert len(expected["frames"]) == len(moves) + 1
    assert play(site, puzzle, moves).json() == expected


def test_a_game_may_be_named_by_its_title_as_in_a_replay(serve):
    site = serve(None)
    for game in GAMES:
        expected = play(site, {"game": game["name"], "seed": 7}).json()
        assert play(site, {"game": game["title"], "seed": 7}).json() == expected
    for name in ("chess", 7, None, ["snake"]):
        assert refusal(play(site, {"game": name, "seed": 7})) == (400, "bad_request")


def test_a_body_that_is_not_json_is_shown_where_reading_stopped(serve):
    site = serve(None)
    for body, ending in {
        '{"puzzle": {“game”: "snake"}}'.encode(): 'at “game”: "snake"}}',
        b"%7B%22puzzle%22%3A%20%7B%22game": "at %7B%22puzzle%22%3A%20%7B…",
        b'{"puzzle": \x1b\xed\xa0\x80': r"at \x1b\ud800",
        b'{"puzzle": ': "it ends too early",
    }.items():
        answer = site.post("/v1/play", content=body)
        assert refusal(answer) == (400, "bad_request")
        assert answer.json()["message"].endswith(ending)
