"""What other programs make of a replay: read alike, or refused with the cause."""

import bz2
import csv
import io
import json
import lzma
import pickle
import random
from pathlib import Path
from urllib.parse import quote_plus

import msgpack
import pytest

import plurisnake as ps
from tests.support.games import GAMES, random_replay
from tests.support.packing import zipped
from tests.support.paths import ROOT

BROUGHT = Path(__file__).parent / "brought"
REPLAY = random_replay("wipeout", 7)
PACKED, JSON = REPLAY.to_bytes(), REPLAY.to_json()
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def verdict_of(data):
    (verdict,) = ps.verify_file(
        io.BytesIO(data if isinstance(data, bytes) else data.encode()), expect=ps.ANY_PUZZLE
    )
    return verdict


@pytest.mark.parametrize(
    ("name", "scores"),
    [
        ("mac.zip", [3431, 3431]),
        ("endash.txt", [2]),
        ("game_title.txt", [3431]),
        ("board_rows.txt", [3431]),
        ("perl_text_moves.msgpack", [3431]),
    ],
)
def test_these_files_are_read(name, scores):
    found = [
        (verdict.code, verdict.score)
        for verdict in ps.verify_file(BROUGHT / name, expect=ps.ANY_PUZZLE)
    ]
    assert found == [("ok", score) for score in scores]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("game.msgpack.xz", r'nothing like a replay: it begins with "\xfd7zXZ'),
        ("two_games.txt", "line 7: the key game comes twice, but a text file holds one replay"),
        ("php_object.msgpack", "encode an array"),
        ("curly.json", 'where it has "“seed”: 7'),
        ("urlencoded.json", 'it begins with "%7B%22format'),
    ],
)
def test_these_files_get_one_verdict_with_the_cause(name, cause):
    (verdict,) = ps.verify_file(BROUGHT / name, expect=ps.ANY_PUZZLE)
    assert verdict.code == "malformed"
    assert cause in verdict.message


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        (quote_plus(JSON), "%7B%22format"),
        (f"replay={quote_plus(JSON)}", "replay=%7B"),
        (f"--boundary\r\nContent-Disposition: form-data\r\n\r\n{JSON}", "--boundary"),
        (json.dumps(JSON), "format"),
        (repr(PACKED), "xa6format"),
        (repr(json.loads(JSON)), "'format'"),
        (JSON.replace('"', "&quot;"), "&quot;format"),
        (JSON.replace('"seed"', "\n\n  «seed»"), "«seed»"),
        (JSON + "&user=1", "&user=1"),
        ("[object Object]", "object Object]"),
    ],
)
def test_a_wrapped_body_is_shown_where_reading_stopped(body, shown):
    verdict = ps.verify(body.encode(), expect=ps.ANY_PUZZLE)
    assert verdict.code == "malformed"
    assert shown in verdict.message


FOREIGN = {
    "xz": lzma.compress(PACKED),
    "xz of JSON": lzma.compress(JSON.encode()),
    "bzip2": bz2.compress(PACKED),
    "pickle": pickle.dumps(json.loads(JSON)),
    "picture": (ROOT / "docs/images/fault.png").read_bytes(),
    "zeros": bytes(5000),
    "noise": random.Random(0).randbytes(5000),
    "prose": b"Dear all,\n\nhere are my games: enjoy!\n",
    "table": b"name,score\nada,3431\n",
    "other JSON": json.dumps([{"user": n} for n in range(2000)]).encode(),
    "settings": b"[user]\nname = ada\nmail = none\n",
    "document": zipped({"word/document.xml": "<w/>", "[Content_Types].xml": "<Types/>"}),
}


@pytest.mark.parametrize("name", FOREIGN)
def test_a_file_of_something_else_gets_one_verdict_that_says_so(name):
    verdict = verdict_of(FOREIGN[name])
    assert (verdict.code, verdict.index, verdict.offset) == ("malformed", 0, 0)
    assert "nothing like a replay" in verdict.message


@pytest.mark.parametrize(
    ("data", "codes"),
    [
        (bytes(500) + PACKED, "m" * 500 + "o"),
        (bytes(20) + (PACKED + b"\0") * 2, "m" * 20 + "omom"),
        (b"\0" + PACKED + b"\0", "mom"),
        (('{"event": 1}\n' * 20 + JSON + '\n{"event": 2}').encode(), "m" * 20 + "om"),
        (msgpack.packb(list(json.loads(JSON).values())) * 3, "mmm"),
    ],
    ids=range(5),
)
def test_a_file_of_replays_that_begins_badly_keeps_every_verdict(data, codes):
    assert (
        "".join(
            verdict.code[0] for verdict in ps.verify_file(io.BytesIO(data), expect=ps.ANY_PUZZLE)
        )
        == codes
    )


@pytest.mark.parametrize("dash", "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u30fc\uff0d")
def test_any_dash_joins_a_slide(dash):
    game = ps.Snake(seed=7)
    game.play_all(["d1+e1", f"e1{dash}f1{dash}f2"])
    assert game.score == 2
    assert verdict_of(game.replay().to_text().replace("1-f", f"1{dash}f")).replay == game.replay()


@pytest.mark.parametrize("game", GAMES)
def test_full_width_letters_are_read_but_a_name_keeps_them(game):
    replay = random_replay(game, 7, player="ada".translate(FULL_WIDTH) + "ー")
    typed = f"# note: mine\n{replay.replace(player=None).to_text()}board: {replay.puzzle.board}\n"
    typed = f"{typed}player: ".translate(FULL_WIDTH) + replay.player
    found = verdict_of(typed).replay
    assert (found.puzzle, found.moves, found.player) == (replay.puzzle, replay.moves, replay.player)


def test_a_letter_that_only_looks_right_is_named():
    assert "U+0441" in verdict_of("game: wipeout\nseed: 7\n4R \u0441U").message
    with pytest.raises(ValueError, match=r"U\+0435"):
        ps.Snake(seed=7).play("d1+\u04351")


@pytest.mark.parametrize(
    ("title", "game"),
    [("tile-wipeout", "wipeout"), ("“TileWipeout”", "wipeout"), ("PluriSnake", "snake")],
)
def test_a_title_is_a_name(title, game):
    assert verdict_of(f"game: {title}\nseed: 7").replay.game == game


BOARD_HABITS = {
    "under the key": lambda rows: "board:\n" + "\n".join(rows),
    "from the key's line": lambda rows: "board: " + "\n       ".join(rows),
    "with slashes": lambda rows: "board:\n" + "/\n".join(rows),
    "double spaced, with notes": lambda rows: "board:\n" + " # a row\n\n".join(rows),
    "as YAML": lambda rows: "board: |\n  " + "\n  ".join(rows),
    "from a spreadsheet": lambda rows: "board:\n" + "\r\n".join(rows).replace(" ", "\t").upper(),
    "without the key": "\n".join,
    "with coordinates": lambda rows: "\n".join(
        ["board:", " ".join("abcdefg"[: len(rows)]), *(f"{n} {r}" for n, r in enumerate(rows, 1))]
    ),
}


@pytest.mark.parametrize("habit", BOARD_HABITS)
@pytest.mark.parametrize("game", GAMES)
def test_a_board_may_be_pasted_as_rows(game, habit):
    for seed in range(5):
        replay = random_replay(game, seed)
        board = BOARD_HABITS[habit](replay.puzzle.board.split("/"))
        moves = " ".join(map(ps.move_text, replay.moves))
        found = verdict_of(f"game: {game}\n{board}\n{moves}\nscore: {replay.score}")
        assert (found.code, found.fingerprint) == (
            "ok",
            ps.verify(replay, expect=ps.ANY_PUZZLE).fingerprint,
        )


def test_a_slip_in_a_pasted_board_is_blamed_on_its_cell():
    verdict = verdict_of((BROUGHT / "board_rows.txt").read_text().replace("gs bc ys", "gs b0 ys"))
    assert (verdict.code, "b2" in verdict.message) == ("bad_board", True)


@pytest.mark.parametrize("between", ["\n", "---\n", "Game 2\n"])
def test_two_typed_games_are_refused_as_such(between):
    text = REPLAY.to_text()
    for second in (text, "seed: 8\n3R"):
        assert "a text file holds one replay" in verdict_of(text + between + second).message


@pytest.mark.parametrize("game", GAMES)
def test_moves_may_be_text_in_bin(game):
    replay = random_replay(game, 7)
    fields = json.loads(replay.to_json())
    fields["moves"] = [ps.move_text(move).encode() for move in replay.moves]
    assert ps.verify(msgpack.packb(fields), expect=ps.ANY_PUZZLE).replay == replay


def test_a_zip_from_a_windows_archiver_has_its_unicode_names():
    table = ps.read_table(BROUGHT / "unicode_path.zip", expect=ps.ANY_PUZZLE)
    assert table["verdict"] == ["ok", "ok"]
    assert table["source"][1].endswith("unicode_path.zip/игра.msgpack")


@pytest.mark.parametrize("fence", ["```json\n{}\n```\n", "\r\n~~~\r\n{}\r\n~~~", "```{}```"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replays_in_a_markdown_fence_are_read(fence, encoding):
    replay = ps.Replay(ps.Puzzle("wipeout", seed=7), ["3R"])
    one = replay.to_json()
    for inside, count in ((one, 1), (f"{one}\n{one}", 2), (f"[{one}, {one}]", 2)):
        file = io.BytesIO(fence.format(inside).encode(encoding))
        assert list(ps.iter_replays(file)) == [replay] * count


def test_a_fence_round_the_text_form_is_skipped_and_elsewhere_it_is_named():
    replay = ps.Replay(ps.Puzzle("wipeout", seed=7), ["3R"])
    assert verdict_of(f"```text\n{replay.to_text()}```\n").replay == replay
    fenced = f"```json\n{replay.to_json()}\n```\n"
    assert "before the JSON on line 4" in verdict_of(f"My best so far\n\n{fenced}").message
    assert ps.Puzzle("wipeout", board=f"```text\n{replay.puzzle.board}\n```") == replay.puzzle
    assert "Markdown" in ps.verify(fenced.encode(), expect=replay.puzzle).message


@pytest.mark.parametrize("game", ["snake", "wipeout"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_board_may_have_a_spreadsheets_quotes(game, delimiter):
    puzzle, sheet = ps.Puzzle(game, seed=7), io.StringIO()
    rows = [row.split() for row in puzzle.board.split("/")]
    csv.writer(sheet, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    assert ps.Puzzle(game, board=sheet.getvalue()) == puzzle
    for gap in (" ", "\n"):
        assert verdict_of(f"game: {game}\nboard:{gap}{sheet.getvalue()}").puzzle == puzzle


def test_a_replay_that_its_many_unknown_keys_make_too_large_says_so():
    fields = msgpack.unpackb(ps.Replay(ps.Puzzle("wipeout", seed=7)).to_bytes())
    replay = ps.Replay.from_bytes(msgpack.packb(fields | {f"k{n}": 0 for n in range(100_000)}))
    with pytest.raises(ValueError, match="100000 unknown keys"):
        replay.to_json()
