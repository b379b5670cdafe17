"""Whatever the form of a file, and however it is cut up, the rows are those of `verify`."""

import gzip

import pytest

from plurisnake.audit import scan
from tests.audit.archives import (
    audit,
    groups_found_one_by_one,
    groups_in,
    json_lines,
    packed,
    season,
    without_screening,
    write_season,
)
from tests.support.cli import run


def json_array(replays):
    return "[\n" + ",\n".join(replay.to_json() for replay in replays) + "\n]\n"


def with_lines_cut_short(replays):
    """Such a line is known to have ended only two lines on, which may be past a cut."""
    lines = json_lines(replays).splitlines(keepends=True)
    lines[249::250] = [b'{"moves":\n'] * len(lines[249::250])
    return b"".join(lines)


def with_garbage(run_length):
    return lambda replays: packed(replays[:300]) + b"\x80" * run_length + packed(replays[300:])


FORMS = {
    "msgpack": packed,
    "json lines": json_lines,
    "json array": lambda replays: json_array(replays).encode(),
    "json with a mark": lambda replays: json_array(replays).encode("utf-8-sig"),
    "utf-16": lambda replays: json_array(replays).encode("utf-16"),
    "gzip": lambda replays: gzip.compress(packed(replays)),
    "gzip that only stores": lambda replays: gzip.compress(packed(replays), 0),
}
DAMAGED = {
    "cut short": lambda replays: packed(replays)[:-20],
    "invalid byte": lambda replays: packed(replays[:400]) + b"\xc1" + packed(replays[400:]),
    "gzip cut short": lambda replays: gzip.compress(packed(replays))[:-3000],
    "array left open": lambda replays: json_array(replays).encode()[:-3],
    "1000 malformed": with_garbage(1000),
}
READ_TO_THE_END = {"999 malformed": with_garbage(999), "lines cut short": with_lines_cut_short}
FILES = FORMS | DAMAGED | READ_TO_THE_END


@pytest.mark.parametrize("is_cut_up", [False, True], ids=["whole", "cut up"])
@pytest.mark.parametrize("form", FILES)
def test_rows_and_groups(tmp_path, request, monkeypatch, form, is_cut_up):
    (tmp_path / "season").write_bytes(FILES[form](season()))
    expected = run("verify", "--any-puzzle", "season", "--json", cwd=tmp_path).rows
    if is_cut_up:
        request.getfixturevalue("tiny_tasks")
    segments, write = [], scan._Draft.write
    monkeypatch.setattr(scan._Draft, "write", lambda *given: segments.append(1) or write(*given))

    result = audit("season", cwd=tmp_path)

    assert len(segments) > 5 if is_cut_up else len(segments) == 1
    assert result.status == 1
    assert without_screening(result.rows) == expected
    assert groups_in(result.rows) == groups_found_one_by_one(tmp_path / "season") != []
    unread = f"Could not be read:\n  season from offset {expected[-1]['offset']} on: "
    assert (unread in result.err) == (form in DAMAGED)


def test_copies_are_found_across_files_and_no_one_is_blamed(tmp_path, tiny_tasks):
    folder = write_season(tmp_path / "season")
    rows = audit("season", cwd=tmp_path).rows
    groups = groups_in(rows)
    assert groups == groups_found_one_by_one(*sorted(folder.iterdir()))
    assert len(groups) > 50
    assert any(rows[first]["source"] != rows[last]["source"] for first, *_, last in groups)
    assert len({tuple(rows[number]) for group in groups for number in group}) == 1


def test_one_game_many_times_is_one_group(tmp_path, tiny_tasks):
    (tmp_path / "same").write_bytes(packed([season()[1].replace(player="ada")] * 700))
    result = audit("same", cwd=tmp_path)
    assert groups_in(result.rows) == [list(range(700))]
    assert result.status == 0
    assert "700 replays are in 1 group of copies" in result.err


def test_a_typed_replay_is_screened_too(tmp_path):
    (tmp_path / "a.txt").write_text(season()[0].to_text())
    season()[0].save(tmp_path / "b.msgpack")
    assert groups_in(audit("a.txt", "b.msgpack", cwd=tmp_path).rows) == [[0, 1]]


def test_the_number_of_workers_changes_nothing(tmp_path, tiny_tasks):
    write_season(tmp_path / "season")
    assert len({audit("season", "--workers", n, cwd=tmp_path).raw for n in (1, 5)}) == 1


def test_verifying_alone(tmp_path):
    write_season(tmp_path / "season")
    result = audit("season", "--no-screen", cwd=tmp_path)
    assert result.raw == run("verify", "--any-puzzle", "season", "--json", cwd=tmp_path).raw
    assert "Copies were not looked for" in result.err


def test_an_expected_puzzle_is_checked(tmp_path):
    write_season(tmp_path / "season")
    result = audit("season", "--game", "snake", "--seed", 7, cwd=tmp_path)
    is_wrong = [row["code"] == "wrong_puzzle" for row in result.rows]
    assert is_wrong == [replay.game == "wipeout" for replay in season()]
    assert "not checked" not in result.err
    assert "not checked" in audit("season", cwd=tmp_path).err
