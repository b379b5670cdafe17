"""Imports in `web/` point one way, between its files and between its folders."""

import posixpath
import re
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.support.paths import ROOT

WEB = ROOT / "python" / "plurisnake" / "web"
SOURCES = {
    path.relative_to(WEB).as_posix(): path.read_text(encoding="utf-8") for path in WEB.rglob("*.js")
}
IMPORT = re.compile(r'\b(?:from |import |import\()"(\.\.?/[^"]+\.js)"')


def imports(sources):
    return [
        (name, posixpath.normpath(posixpath.join(posixpath.dirname(name), target)))
        for name, source in sources.items()
        for target in IMPORT.findall(source)
    ]


def folder_of(name):
    """A file at the top stands for itself."""
    return name.partition("/")[0]


def check_no_cycle(sources):
    for unit in (str, folder_of):
        graph = TopologicalSorter()
        for importer, imported in imports(sources):
            if unit(importer) != unit(imported):
                graph.add(unit(importer), unit(imported))
        graph.prepare()


def test_every_import_exists_and_none_makes_a_cycle():
    assert {imported for _, imported in imports(SOURCES)} <= SOURCES.keys()
    check_no_cycle(SOURCES)


@pytest.mark.parametrize("name", ["viewer/new.js", "play/attempt.js"])
def test_a_cycle_of_folders_or_of_files_is_found(name):
    with pytest.raises(CycleError):
        check_no_cycle(SOURCES | {name: 'import { mountPlay } from "../play/play.js";'})
