"""Auditing zip and tar archives."""

import pytest

from tests.audit.archives import audit, packed, season
from tests.support.cli import run
from tests.support.packing import PACKERS


@pytest.mark.parametrize("kind", ["stored zip", "tar", "tar.gz"])
def test_an_archive_is_audited_like_its_folder(kind, tmp_path, tiny_tasks):
    replays = season()
    files = {"a-many": packed(replays[:300]), "b-empty": b"", "c-junk": bytes(50)}
    files |= {f"d-{number}.txt": replays[number].to_text().encode() for number in range(300, 380)}
    (tmp_path / "folder").mkdir()
    for name, data in files.items():
        (tmp_path / "folder" / name).write_bytes(data)
    (tmp_path / "packed").write_bytes(PACKERS[kind](files))

    found = {}
    for source in ("folder", "packed"):
        result = audit(source, "--report", "report.html", cwd=tmp_path)
        texts = (result.out, result.err, (tmp_path / "report.html").read_text())
        found[source] = [result.status, *(text.replace(f"{source}/", "/") for text in texts)]
    assert found["packed"] == found["folder"]
    assert len(result.rows) == 381
    assert "packed/b-empty: there is no replay" in result.err
    assert any("group" in row for row in result.rows)


def test_a_csv_tells_excel_that_it_is_utf8(tmp_path):
    season()[0].save(tmp_path / "Zoë.msgpack")
    run("audit", "--any-puzzle", "Zoë.msgpack", "-o", "rows.csv", cwd=tmp_path)
    text = (tmp_path / "rows.csv").read_bytes().decode()
    assert (text.startswith("\ufeffsource,"), "Zoë.msgpack" in text) == (True, True)
