"""`plurisnake infer-rules`, on the games of simulated apps that the plain model plays."""

import json
import random
import re
from pathlib import Path

import msgpack
import pytest

from tests.support import model
from tests.support.cli import run
from tests.support.games import STRIPED_BOARD, each_variant
from tests.support.model.judge import GAMES
from tests.support.model.options import combinations
from tests.support.model.play import legal_move
from tests.support.paths import REJECTED, SAMPLES

HEADER = {"format": "plurisnake-replay", "version": 1}
EXPERIMENT = re.compile(r"Left open: (\w+).*\n.*\n(.*)\n(?:.*\n)+?Play: (.*)\n((?:  with .*\n)+)")


def app_games(name, options, count):
    """As an app writes them that has never heard of options."""
    chance = random.Random(1)
    for seed in range(count):
        game, moves = GAMES[name].deal(seed, **options), []
        while len(moves) < 25 and (move := legal_move(game, chance)) is not None:
            game.play(move)
            moves.append(move)
        yield {"game": name, "seed": seed, "moves": moves, "score": game.score}


def saved(games, file="app.msgpack"):
    Path(file).write_bytes(b"".join(msgpack.packb(HEADER | game) for game in games))
    return file


def verifies(game, options):
    return model.judge(msgpack.packb(HEADER | game | {"rules": 2} | options)).code == "ok"


def striped(*moves):
    return {"game": "snake", "board": STRIPED_BOARD, "moves": moves}


@each_variant
def test_the_apps_own_options_come_first_among_all_that_fit(name, options):
    games = list(app_games(name, options, count=16))
    fitting = [each for each in combinations(name) if all(verifies(g, each) for g in games)]
    result = run("infer-rules", saved(games), "--json")
    (row,) = result.rows
    assert (result.status, list(row), row["game"]) == (0, ["game", "fits"], name)
    assert sorted(map(json.dumps, row["fits"])) == sorted(map(json.dumps, fitting))
    # Without loops no step can reach the tail, so those games cannot show `tail_blocks`.
    assert row["fits"][0] == options | ({} if options.get("loops", True) else {"tail_blocks": True})


def test_the_options_that_replays_name_are_set_aside():
    game = striped("a1+b1", "b1-a1") | {"rules": 2, "tail_blocks": True, "loops": False}
    (row,) = run("infer-rules", saved([game]), "--json").rows
    assert row["fits"][0] == {"crossing": False, "tail_blocks": False, "loops": True}


@pytest.mark.parametrize("name", GAMES)
def test_each_open_option_has_an_experiment_that_tells_its_readings_apart(name):
    result = run("infer-rules", saved([{"game": name, "seed": 7, "moves": []}]))
    experiments = EXPERIMENT.findall(result.out)
    assert [key for key, *_ in experiments] == list(combinations(name)[0])
    assert result.out.count("  a    b    c") == len(experiments)
    for key, board, moves, outcomes in experiments:
        said = re.findall(rf"  with {key}: (.*?), (.*)", outcomes)
        assert len(said) == 2
        for value, seen in said:
            game = {"game": name, "rules": 2, "board": board, "moves": moves.split()}
            outcome = model.judge(msgpack.packb(HEADER | game | {key: json.loads(value)}))
            if name == "snake":
                assert (outcome.code == "ok") == ("allows" in seen)
            else:
                assert str(outcome.score) in seen


def test_both_games_get_a_line_from_folders_and_standard_input():
    Path("games").mkdir()
    saved(app_games("snake", {}, 2), "games/one")
    rows = run(
        "infer-rules", "games", "-", "--json", stdin=(SAMPLES / "wipeout.txt").read_bytes()
    ).rows
    assert sorted(row["game"] for row in rows) == ["snake", "wipeout"]


def test_with_no_fit_the_nearest_is_shown_with_the_move_that_breaks_it():
    file = saved([striped("a1+b1", "b1-a1"), striped("a1+b1", "b1-c1-e1")], "\x1b[2J")
    result = run("infer-rules", file)
    assert result.status == 1
    for part in ("tail_blocks: false", "1 of 2", r"\x1b[2J[1]", "move 2 (b1-c1-e1)", "! rr !"):
        assert part in result.out
    result = run("infer-rules", file, "--json")
    assert (result.status, result.rows) == (1, [{"game": "snake", "fits": []}])
    assert "move 2 (b1-c1-e1)" in result.err


@pytest.mark.parametrize("code", ["desync", "bad_times", "score_mismatch"])
def test_a_fault_that_is_no_rule_fits_nothing(code):
    result = run("infer-rules", REJECTED / f"{code}.msgpack")
    assert result.status == 1
    assert code in result.out


@pytest.mark.parametrize(
    ("path", "status", "named"),
    [
        ("missing", 2, "No such file"),
        ("empty", 2, "there is no replay"),
        (REJECTED / "malformed.msgpack", 1, "malformed.msgpack[0] is left out: malformed"),
        (REJECTED / "unsupported.msgpack", 1, "is left out: unsupported"),
    ],
    ids=["missing", "empty", "malformed", "unsupported"],
)
def test_what_cannot_be_read_is_reported_and_the_rest_is_used(path, status, named):
    Path("empty").touch()
    for rest in ([], [SAMPLES / "snake.json"]):
        result = run("infer-rules", path, *rest, "--json")
        assert (result.status, len(result.rows)) == (status, len(rest))
        assert named in result.err
