"""JSON and text as people and Windows really write them: read alike, or refused with a cause."""

import io
import json
import re

import pytest

import plurisnake as ps
from tests.support.games import GAMES, random_replay

ENCODINGS = {
    "UTF-8": lambda text: text.encode(),
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
}
HABITS = {
    "clean": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n\n"),
    "stray spaces": lambda text: "  " + text.replace("\n", " \t\n\t ").replace(": ", " :\t "),
    "no space after a colon": lambda text: text.replace(": ", ":"),
    "capitals": lambda text: re.sub(r"game|seed|score|moves|wipeout|snake", shout, text),
}
TYPED = """\
# my best so far
game: wipeout
seed: 7
score: 97

3R cU 3L
"""


def shout(found):
    return found[0].upper()


def verdict_of(data):
    (verdict,) = ps.verify_file(
        io.BytesIO(data if isinstance(data, bytes) else data.encode()), expect=ps.ANY_PUZZLE
    )
    return verdict


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("habit", HABITS)
def test_habits_of_saving_change_nothing(habit, encoding):
    for game in GAMES:
        replay = random_replay(game, 7, timed=True, player="Zoë 李 🐍", meta={"a": "b"})
        indented = json.dumps(json.loads(replay.to_json()), indent=2, ensure_ascii=False)
        for text in (replay.to_text(), indented):
            assert verdict_of(ENCODINGS[encoding](HABITS[habit](text))).replay == replay


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_verify_takes_json_in_every_encoding(encoding):
    replay = random_replay("snake", 7, player="Zoë")
    assert ps.verify(ENCODINGS[encoding](replay.to_json()), expect=ps.ANY_PUZZLE).replay == replay


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("3R cU 3L", "3r,CU;3l"),
        ("3R cU 3L", "3R,\n\tcU ,, 3L;"),
        ("3R cU 3L", "3R\xa0cU\xa03L"),
        ("3R cU 3L", "3R # note: 1L was worse\ncU#again\n# seed: 8\n3L"),
        ("\n\n3R", "\n3R"),
        ("\n\n3R cU 3L", '\nmoves: ["3R", 16, "3L"]'),
        ("\n\n3R", "\nmoves: 3R"),
        ("seed: 7", "seed:\xa07\xa0"),
        ("seed: 7", "seed: 7.0"),
        ("score: 97\n\n3R cU 3L", "3R cU 3L\nscore: 97"),
        ("seed: 7", "seed: 7\n  # a remark: indented"),
        ("seed: 7", "seed: 7\nMove-Limit: 100\nplayer: null"),
        ("game: wipeout", 'Format: plurisnake-replay\nVersion: 1\nGame: "Wipeout"'),
    ],
)
def test_habits_of_typing_change_nothing(old, new):
    verdict = verdict_of(TYPED.replace(old, new))
    assert verdict.replay == ps.Replay.from_text(TYPED), verdict.message
    assert (verdict.code, verdict.score) == ("ok", 97)


@pytest.mark.parametrize(
    "name", ["ada #1", "a: b", "007", "1e3", "true", "[ada]", "O'Neil", "1.50"]
)
def test_a_typed_name_is_kept_as_it_is(name):
    assert verdict_of(f"player: {name}\n{TYPED}").replay.player == name


def test_a_note_that_mentions_a_move_is_an_unknown_key():
    verdict = verdict_of(TYPED.replace("\n\n3R", "\nnote: 3R was the key\nad: none\n3R"))
    assert (verdict.code, verdict.replay.moves) == ("ok", [5, 16, 4])
    assert json.loads(verdict.replay.to_json())["note"] == "3R was the key"


def test_a_typed_board_may_start_with_a_gate():
    puzzle = ps.Puzzle("wipeout", seed=1)
    assert puzzle.board.startswith("[")
    assert ps.Replay.from_text(f"game: wipeout\nboard: {puzzle.board}").puzzle == puzzle


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("seed: 7", "seed: 7\nSeed: 8", "seed"),
        ("seed: 7", "seed: seven", "seed"),
        ("seed: 7", "seed: 7 # lucky", "seed"),
        ("seed: 7", "seed = 7", "seed"),
        ("score: 97", "score: 9,7", "score"),
        ("score: 97", "score: 97\ntimes: 1 2 3", "times"),
        ("score: 97", "score: 97\nmoves: [5]", "moves"),
        ("game: wipeout\n", "", "game"),
        ("3R cU 3L", "3R cX 3L", "cX"),
        ("3R cU 3L", "3RcU 3L", "3RcU"),
        ("3R cU 3L", "1. 3R 2. cU 3. 3L", "1."),
        ("3R cU 3L\n", f"3R cU 3L\n{TYPED}", "game"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused_by_name(old, new, named):
    verdict = verdict_of(TYPED.replace(old, new))
    assert verdict.code == "malformed"
    assert named in verdict.message


def test_colour_codes_from_a_terminal_are_one_verdict_on_their_line():
    verdict = verdict_of(TYPED.replace("3R", "\x1b[31m3R\x1b[0m"))
    assert (verdict.code, "line 6" in verdict.message) == ("malformed", True)


def test_a_comment_before_json_is_blamed():
    indented = json.dumps(json.loads(random_replay("wipeout", 7).to_json()), indent=2)
    assert "line 1:" in verdict_of(f"// my game\n{indented}").message


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be", "utf-32"])
def test_another_encoding_is_read_alike_or_refused_as_such(encoding):
    replay = random_replay("wipeout", 7, player="Zoë")
    for text in (replay.to_text(), replay.to_json()):
        verdict = verdict_of(text.encode(encoding))
        assert verdict.replay == replay or "UTF-" in verdict.message, verdict.message


@pytest.mark.parametrize(
    ("old", "new"),
    [("]", ",]"), ('"seed"', "seed"), ('"seed"', "“seed”"), ('"seed"', '// note\n"seed"')],
)
def test_a_slip_in_json_is_one_verdict_with_its_place(old, new):
    indented = json.dumps(json.loads(random_replay("wipeout", 7).to_json()), indent=2)
    verdict = verdict_of(indented.replace(old, new))
    assert verdict.code == "malformed"
    assert re.search(r"JSON.*(line|byte) \d", verdict.message), verdict.message
