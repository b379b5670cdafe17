"""Sources, outputs, statuses and wrong calls."""

import csv
import gzip
import io
import os
import re
import sys

import pytest

from tests.audit.archives import audit, groups_in, packed, read_rows, season, write_season
from tests.support.cli import run, spawn, without
from tests.support.paths import REJECTED


@pytest.fixture
def folder(tmp_path):
    """Three independent games."""
    for number, name in enumerate(["a/1.msgpack", "a/deep/2.json", "b/[3].msgpack.gz"]):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        season()[number].save(tmp_path / name)
    return tmp_path


@pytest.mark.parametrize(
    ("sources", "found"),
    [
        (["b", "a"], ["b/[3].msgpack.gz", "a/1.msgpack", "a/deep/2.json"]),
        (["*/*.msgpack*"], ["a/1.msgpack", "b/[3].msgpack.gz"]),
        (["**/*.json"], ["a/deep/2.json"]),
        (["b/[3].msgpack.gz"], ["b/[3].msgpack.gz"]),
        (["a", "./a/deep", "a/**", "a/1.msgpack"], ["a/1.msgpack", "a/deep/2.json"]),
    ],
)
def test_each_file_is_audited_once(folder, sources, found):
    result = audit(*sources, cwd=folder)
    assert [row["source"] for row in result.rows] == found
    assert (result.status, groups_in(result.rows)) == (0, [])


def test_what_cannot_be_opened_is_named_and_the_rest_is_audited(folder):
    (folder / "a/empty").touch()
    (folder / "a/link").symlink_to("nowhere")
    (folder / "bare").mkdir()
    os.mkfifo(folder / "pipe")
    result = run(
        "audit",
        "--any-puzzle",
        "gone",
        "a",
        "bare",
        "*.nil",
        "pipe",
        "-o",
        "rows.jsonl",
        cwd=folder,
    )
    assert result.status == 2
    assert len(read_rows(folder / "rows.jsonl")) == 2
    for line in (
        "gone: No such file or directory",
        "a/link: No such file or directory",
        "a/empty: there is no replay",
        "bare: there is no replay",
        "*.nil: there is no replay",
        "pipe: an audit reads files",
    ):
        assert line in result.out
        assert line in result.err
        page = (folder / "rows.report.html").read_text()
        assert line in re.sub(r"</td>\s*<td>all</td>\s*<td>", ": ", page)


def test_no_replay_at_all_is_an_error_and_keeps_the_last_rows(folder):
    (folder / "rows.jsonl").write_text("the last audit's\n")
    assert run("audit", "--any-puzzle", "gone", "-o", "rows.jsonl", cwd=folder).status == 2
    assert (folder / "rows.jsonl").read_text() == "the last audit's\n"


def test_the_summary_counts_every_code(tmp_path):
    expected = run("verify", "--any-puzzle", REJECTED, "--json").rows
    result = run("audit", "--any-puzzle", REJECTED, cwd=tmp_path)
    assert result.status == 1
    for code in {row["code"] for row in expected} - {"ok"}:
        count = sum(row["code"] == code for row in expected)
        assert [code, str(count)] in [line.split() for line in result.out.splitlines()]
    assert list(tmp_path.iterdir()) == []


def test_outputs_among_the_sources_are_not_audited_and_no_work_is_left(folder):
    for _ in range(2):
        assert run("audit", "--any-puzzle", ".", "-o", "rows.jsonl", cwd=folder).status == 0
    assert len(read_rows(folder / "rows.jsonl")) == 3
    assert sorted(os.listdir(folder)) == ["a", "b", "rows.jsonl", "rows.report.html"]


def test_csv_holds_what_json_does(tmp_path, tiny_tasks):
    write_season(tmp_path / "season")
    rows = audit("season", REJECTED, cwd=tmp_path).rows
    run("audit", "--any-puzzle", "season", REJECTED, "-o", "rows.CSV.gz", cwd=tmp_path)
    text = gzip.decompress((tmp_path / "rows.CSV.gz").read_bytes()).decode("utf-8-sig")
    table = list(csv.DictReader(io.StringIO(text), strict=True))

    def cell(value):
        return (
            "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
        )

    assert table == [{key: cell(row.get(key)) for key in table[0]} for row in rows]
    assert set().union(*rows) <= set(table[0])
    assert (tmp_path / "rows.report.html").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_files_name_stays_text(tmp_path):
    names = ['=HYPERLINK("x"),1', "two\nlines\x1b[2J", os.fsdecode(b"caf\xe9")]
    for name in names:
        (tmp_path / name).write_bytes(packed(season()[49:50]))
    result = run("audit", "--any-puzzle", *names, "-o", "rows.csv", cwd=tmp_path)
    with (tmp_path / "rows.csv").open(newline="", encoding="utf-8-sig") as file:
        sources = [row["source"] for row in csv.DictReader(file)]
    assert sources == ["'" + names[0], "two\\nlines\\u{1b}[2J", "caf\\udce9"]
    assert "two\\nlines\\x1b[2J" in result.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a", "-o", "a/1.msgpack"], "holds a replay: choose another name, or pass --force"),
        (["a", "--report", "b/[3].msgpack.gz"], "holds a replay"),
        (["a", "-o", "-", "--report", "-"], "both write to standard output"),
        (["a", "-o", "gone/rows.csv"], "there is no folder gone"),
        (["a", "-o", "b"], "Is a directory"),
        (["a", "-o", "."], "Is a directory"),
        (["a", "-o", "x", "--report", "./x"], "cannot be the same file"),
        (["a", "--flag-copies"], "only a database's entries"),
        (["a", "--flag-copies", "--no-screen"], "cannot go with"),
        (["a", "--workers", 2, "--scheduler", "127.0.0.1:1"], "a cluster has its own"),
        (["-"], "not standard input"),
    ],
)
def test_a_wrong_call_is_refused_before_any_work(folder, arguments, cause):
    before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
    result = run("audit", "--any-puzzle", *arguments, cwd=folder)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before


def test_files_need_no_extra_and_a_missing_one_is_named(folder):
    plain = without("numpy", "dask", "distributed", "sqlalchemy", "alembic", "fastapi")
    season()[0].save(folder / "a/copy.json")
    assert (
        spawn("audit", "--any-puzzle", "a", "-o", "rows.csv", cwd=folder, command=plain).status == 0
    )
    assert (folder / "rows.report.pairs/group-1-1.html").exists()
    for arguments, extra in (
        (["--scheduler", "127.0.0.1:1"], "cluster"),
        (["sqlite:///x"], "server"),
    ):
        result = spawn("audit", "--any-puzzle", "a", *arguments, cwd=folder, command=plain)
        assert result.status == 2
        assert f"plurisnake[{extra}]" in result.err
        assert "resumes" not in result.err


def test_the_report_can_go_to_standard_output(folder):
    season()[0].save(folder / "a/copy.json")
    before = set(folder.iterdir())
    result = run("audit", "--any-puzzle", "a", "--report", "-", "-o", "rows.csv", cwd=folder)
    assert result.out.lower().startswith("<!doctype html>")
    assert result.out.rstrip().endswith("</html>")
    assert "Group 1" in result.out
    assert "Side by side" not in result.out
    assert "in 1 group of copies" in result.err
    assert set(folder.iterdir()) - before == {folder / "rows.csv"}


@pytest.mark.parametrize("flag", ["-o", "--report"])
def test_a_replay_with_a_typing_slip_is_replaced_only_by_force(folder, flag):
    slip = "game: wipeout\nseed: 7\nmoves: 3R 9X\n"
    (folder / "slip.txt").write_text(slip)
    call = ("audit", "--any-puzzle", "--no-screen", "a", flag, "slip.txt")
    assert run(*call, cwd=folder).status == 2
    assert (folder / "slip.txt").read_text() == slip
    assert run(*call, "--force", cwd=folder).status == 0
    assert (folder / "slip.txt").read_text() != slip
