"""The board as text."""

import re
from textwrap import dedent

import pytest
from rich.console import Console

import plurisnake as ps
from plurisnake.drawing.palette import HUES
from plurisnake.render import large_terminal, terminal, words
from plurisnake.render.terminal import Marks
from tests.render.stories import diagonal, striped
from tests.support.games import GAMES, random_replay


def last_frame(replay):
    return list(replay.frames())[-1]


def picture(text):
    return dedent(text).strip("\n")


def test_a_swipe_is_drawn_with_its_arrow():
    assert terminal.plain_board(last_frame(diagonal("2R"))) == picture("""
             a    b    c    d    e    f
        1  [rs]  gc   bs   ys   tc   rc
        2>  yc  [os]  ..   gs   bc   ts
        3   rs   oc  [yc]  gs   bs   ts
        4   rc   os   ys  [gs]  tc   bc
        5   rs   oc   yc   gc  [ts]  bs
        6   rc   os   ys   gs   ts  [bc]
    """)


def test_links_of_every_direction_are_drawn():
    frame = last_frame(striped("a1+b1", "c1+d1+e1+f1+g1", "g1-f2-g3-g2-f3"))
    assert (
        terminal.plain_board(frame).splitlines()[:6]
        == picture(r"""
             a    b    c    d    e    f    g
        1   .R---.R   .o   .y   .o   .y   .R
                                        /
        2   oo   oo   oo   oo   oo   oR   oR
                                        X  |
        3   yy   yy   yy   yy   yy   yR   yR
    """).splitlines()
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_plain_board_spells_the_engines_board(game):
    for frame in random_replay(game, 4).frames():
        text = terminal.plain_board(frame)
        assert text.isascii()
        cells = re.findall(r"\[?[a-z.]{2}\]?", text.lower().partition("\n")[2])
        assert cells == frame["board"].replace("/", " ").split()


def test_symbols_and_letters_say_as_much_as_colours():
    for frame in random_replay("wipeout", 4).frames():
        expected = [
            HUES[piece["colour"]].letter + {"square": "■", "circle": "●"}[piece["shape"]]
            for piece in frame["cells"]
            if piece
        ]
        assert re.findall("[A-Z][■●]", terminal.board(frame).plain) == expected
        large = large_terminal.board(frame).plain
        assert re.findall("[A-Z][■●]", large.replace(" ", "")) == expected


@pytest.mark.parametrize("style", [terminal, large_terminal])
@pytest.mark.parametrize("game", GAMES)
def test_a_marked_cell_is_where_the_mouse_finds_it(style, game):
    frame = last_frame(random_replay(game, 4))
    columns, rows = style.size(frame)
    for cell in range(frame["width"] ** 2):
        lines = style.board(frame, Marks(fault=cell)).plain.splitlines()
        assert len(lines) == rows
        assert max(map(len, lines)) <= columns
        marked = [(y, line) for y, line in enumerate(lines) if "!" in line]
        middles = [((line.index("!") + line.rindex("!")) // 2, y) for y, line in marked]
        assert {style.cell_at(frame, *middle) for middle in middles} == {cell}
    assert style.cell_at(frame, 0, 0) is None


def test_the_large_board_colours_each_circle():
    frame = last_frame(random_replay("snake", 4))
    lines = large_terminal.board(frame).split()
    for cell, colour in enumerate(frame["circles"]):
        line, x = lines[2 + 3 * (cell // 7)], 5 + 7 * (cell % 7)
        assert line.plain[x].upper() == HUES[colour].letter
        assert line.get_style_at_offset(Console(), x).bgcolor.name == HUES[colour].fill


@pytest.mark.parametrize(
    ("replay", "caption"),
    [
        (diagonal(), "the start board"),
        (diagonal("2R"), "the orange square matches its gate and vanishes"),
        (diagonal("2R", "2L"), "a gap hops the orange gate and becomes a tile"),
        (diagonal("4R"), "yellow hops the green gate: both change shape"),
        (striped("a1+b1+c1"), "3 red circles link for 2 energy, breaking 3 squares"),
        (striped("a1+b1", "b1-c1"), "the red snake crawls 1 step, breaking 1 square"),
        (striped("a1+b1", "b1-b2-b3"), "the red snake crawls 2 steps"),
    ],
)
def test_each_kind_of_move_is_put_in_words(replay, caption):
    assert last_frame(replay)["caption"] == caption


def test_a_long_move_keeps_its_ends():
    assert words.shorten("a1-b1-c1-d1-e1", 5) == "a1-b1-c1-d1-e1"
    assert words.shorten("a1-b1-c1-d1-e1-f1", 5) == "a1-b1-c1-..-f1"


def test_a_puzzles_origin_names_what_changes_its_rules():
    assert words.origin(ps.Puzzle("snake", seed=0, crossing=True)) == "seed 0, crossing on"
    assert words.origin(ps.Puzzle("wipeout", seed=0, rules=2), "ada") == "seed 0, by ada, rules 2"
    assert words.rules(ps.Puzzle("snake", seed=0, loops=False)).endswith("during it: off")
