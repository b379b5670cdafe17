"""In CI a skipped test fails, so that a missing browser or database cannot hide one."""

import shutil
import subprocess
import sys

import pytest

from tests.support.cli import environment
from tests.support.paths import ROOT


@pytest.mark.parametrize(("ci", "summary"), [("", "2 skipped"), ("true", "1 failed, 1 error")])
def test_a_skip_fails_only_in_ci(tmp_path, ci, summary):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_one.py").write_text("import pytest\ndef test(): pytest.skip('no browser')")
    (tmp_path / "test_all.py").write_text("import pytest\npytest.importorskip('no_database')")
    path = f"pythonpath={ROOT}"
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "--continue-on-collection-errors", "-o", path],
        cwd=tmp_path,
        env=environment(CI=ci, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, summary in done.stdout) == (int(bool(ci)), True), done.stdout
