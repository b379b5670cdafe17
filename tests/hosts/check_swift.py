"""The Swift package. Swift is too large for CI, so only `make swift` runs this file."""

import json

import pytest

from tests.hosts import cases
from tests.hosts.tools import DRIVERS, FFI, library_folder, run
from tests.support.manual import example

SWIFT = FFI / "swift"
MANIFEST = """// swift-tools-version: 6.0
import PackageDescription

let package = Package(
    name: "app",
    platforms: [.macOS(.v13)],
    dependencies: [.package(name: "Plurisnake", path: %s)],
    targets: [.executableTarget(name: "app", dependencies: ["Plurisnake"])]
)
"""


def swift(command, package, *arguments, **options):
    folder = library_folder()
    linking = ("-Xlinker", f"-L{folder}", "-Xlinker", f"-rpath={folder}")
    return run("swift", command, "--package-path", package, *linking, *arguments, **options)


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """Runs a program in a package that depends on ours."""
    folder = tmp_path_factory.mktemp("app")
    (folder / "Package.swift").write_text(MANIFEST % json.dumps(str(SWIFT)))
    (folder / "Sources").mkdir()

    def ran(program, typed):
        (folder / "Sources" / "main.swift").write_text(program)
        return swift("run", folder, "--quiet", "app", input=typed)

    return ran


def without_nulls(answer):
    """Swift's encoder leaves out a property that is nil."""
    if isinstance(answer, list):
        return [without_nulls(outcome) for outcome in answer]
    if isinstance(answer, dict):
        return {key: value for key, value in answer.items() if value is not None}
    return answer


def test_swift_answers_as_python_does(app):
    cases.check(app((DRIVERS / "answer.swift").read_text(), cases.questions()), tidy=without_nulls)


def test_the_manual_leads_to_a_ranked_score(app, site):
    program = example("swift-and-c.md", "swift", "signUp", site.url)
    printed = app(program, "a1+b1+c1\na1+g7\n")
    assert "g7" in printed and printed.endswith("3 points, rank 1\n")
    assert site.standings() == [(1, "sam", 3)]
    with pytest.raises(AssertionError, match="name_taken"):
        app(program, "")


def test_the_packages_own_tests(tmp_path):
    assert "with 0 failures" in swift("test", SWIFT, "--scratch-path", tmp_path)
