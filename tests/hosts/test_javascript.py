"""The JavaScript package as its users have it: installed, and checked by TypeScript."""

import json
import shutil

import pytest

import plurisnake as ps
from tests.hosts.tools import DRIVERS, PACKAGE, run
from tests.support.manual import example


@pytest.fixture
def project(tmp_path):
    """A project that has installed the files that package.json lists, and no others."""
    installed = tmp_path / "node_modules" / "plurisnake"
    installed.mkdir(parents=True)
    for name in ("package.json", *json.loads((PACKAGE / "package.json").read_text())["files"]):
        shutil.copy(PACKAGE / name, installed)
    return tmp_path


def test_the_packages_own_behaviour():
    assert "# pass 0" not in run("node", "--test-reporter=tap", DRIVERS / "api.test.mjs")


def test_the_package_lists_its_files_and_has_the_projects_version():
    manifest = json.loads((PACKAGE / "package.json").read_text())
    assert {path.name for path in PACKAGE.iterdir()} == {"package.json", *manifest["files"]}
    assert manifest["version"] == ps.__version__


def test_the_manual_leads_to_a_ranked_score(project, site):
    (project / "main.mjs").write_text(example("clients.md", "js", "node:readline", site.url))
    printed = run("node", "main.mjs", cwd=project, input="a1+b1+c1\na1+g7\n")
    assert "g7" in printed and printed.endswith("3 points, rank 1\n")
    assert site.standings() == [(1, "judy", 3)]
    run("node", "main.mjs", cwd=project, input="a1+b1+c1+d1\n")
    assert site.standings() == [(1, "judy", 4)]


def test_the_declarations_fit_the_manuals_examples(project):
    examples = [example("javascript.md", "js", words) for words in ("load()", "loadSolver()")]
    (project / "main.mts").write_text("".join(examples))
    options = ("--strict", "--target", "es2022", "--module", "node16", "--skipDefaultLibCheck")
    run("tsc", *options, "main.mts", cwd=project)
    assert json.loads(run("node", "main.mjs", cwd=project).splitlines()[0]) is True
