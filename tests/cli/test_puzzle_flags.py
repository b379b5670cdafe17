"""Every command that takes a puzzle takes all of its options."""

from pathlib import Path

import pytest

import plurisnake as ps
from plurisnake.cli.options import flag_of
from tests.support.cli import run
from tests.support.games import each_variant, random_game


def flags(options):
    return [word for key, value in options.items() for word in flag_of(key, value).split()]


@each_variant
def test_a_game_is_recorded_checked_and_solved_under_its_options(name, options):
    game, puzzle = random_game(name, 7, moves=8, **options), ["--seed", 7, *flags(options)]
    assert (
        run("record", name, *puzzle, "-o", "game.txt", *map(ps.move_text, game.moves)).status == 0
    )
    assert ps.load("game.txt") == game.replay()
    for command, *rest in (["verify"], ["show"], ["export", "game.svg"], ["audit", "--work", "."]):
        call = (command, "game.txt", *rest, "--game", name)
        assert run(*call, *puzzle).status == 0, command
        assert run(*call, *puzzle, "--seed", 8).status == 1, command
    (solved,) = run("solve", name, *puzzle, "--effort", 0.01, "--json").rows
    assert solved["puzzle"] == game.puzzle.to_dict()


def test_the_revision_is_part_of_the_expected_puzzle():
    run("record", "snake", "--seed", 7, "--rules", 2, "-o", "game.json", "d1+e1")
    expect = ("verify", "game.json", "--json", "--game", "snake", "--seed", 7)
    codes = [run(*expect, *more).rows[0]["code"] for more in (["--rules", 2], [], ["--no-loops"])]
    assert codes == ["ok", "wrong_puzzle", "wrong_puzzle"]


def test_a_picture_says_which_rules_it_was_played_by():
    run("record", "snake", "--seed", 7, "--crossing", "--no-loops", "-o", "game.json", "d1+e1")
    run("export", "game.json", "game.svg")
    assert ">rules 2, crossing on, loops off<" in Path("game.svg").read_text(encoding="utf-8")


def test_a_named_value_may_be_typed_in_any_case():
    assert run("record", "wipeout", "--seed", 7, "--rounding", "DOWN", "-o", "g", "4R").status == 0
    assert ps.load("g").puzzle.rounding == "down"


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["snake", "--rules", 1, "--no-loops"], "loops"),
        (["snake", "--rules", 3], "3"),
        (["snake", "--rules", -1], "rules"),
        (["snake", "--rules", 10**30], "rules"),
        (["snake", "--whole-percent"], "--whole-percent is for wipeout only"),
        (["wipeout", "--no-tail-blocks"], "--no-tail-blocks is for snake only"),
        (["wipeout", "--rounding", "up"], "nearest"),
        (["wipeout", "--rounding", ""], "rounding"),
    ],
)
def test_options_that_name_no_puzzle_are_a_wrong_call(arguments, named):
    result = run("record", *arguments, "--seed", 7, "-o", "game.json", stdin="")
    assert (result.status, Path("game.json").exists()) == (2, False)
    assert named in result.err
