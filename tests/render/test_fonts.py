"""Names in other scripts, in PNG and GIF."""

import os
from io import BytesIO

import pytest
from PIL import Image

from plurisnake.render import fonts, words
from tests.render.stories import diagonal
from tests.support.cli import run

# Unicode will never give it a shape.
IN_NO_FONT = "\ufdd0"


def exported(folder, kind, player):
    diagonal("2R", player=player).save(folder / "game")
    result = run("export", "game", f"game.{kind}", "--width", 480, cwd=folder)
    assert result.status == 0
    return Image.open(BytesIO((folder / f"game.{kind}").read_bytes())).tobytes(), result.err


@pytest.fixture
def _system_fonts():
    if fonts.obstacle("ëЖΩ") and not os.environ.get("CI"):
        pytest.skip("the system has no font for Cyrillic and Greek")


@pytest.mark.usefixtures("_system_fonts")
@pytest.mark.parametrize("kind", ["png", "gif"])
def test_each_name_is_drawn_in_its_own_letters(tmp_path, kind):
    names = [None, "???", "Zoe", "Zoë", "Жук", "Жак", "Ωμή"]
    pictures, notes = zip(*(exported(tmp_path, kind, name) for name in names), strict=True)
    assert len(set(pictures)) == len(names)
    assert not any("left out" in note for note in notes)
    assert exported(tmp_path, kind, "Zoe\u0308")[0] == pictures[names.index("Zoë")]


@pytest.mark.parametrize("kind", ["png", "gif"])
def test_a_name_without_a_font_is_left_out_with_a_warning(tmp_path, kind):
    picture, note = exported(tmp_path, kind, f"ada{IN_NO_FONT}")
    assert picture == exported(tmp_path, kind, None)[0]
    assert "name is left out" in note
    assert "U+FDD0" in note


@pytest.mark.usefixtures("_system_fonts")
def test_ascii_needs_no_font_of_the_system_and_other_text_loses_only_what_none_has():
    assert fonts.runs("by ada") == (fonts.Run("by ada", None),)
    assert [run.text for run in fonts.runs(f"Жук{IN_NO_FONT}ada")] == ["Жук", "ada"]


def test_wide_letters_are_clipped_by_the_room_that_they_take():
    assert [words.clip(text, 9) for text in ("李" * 4, "李" * 5, "a" * 10)] == [
        *("李李李李", "李李李...", "aaaaaa...")
    ]
