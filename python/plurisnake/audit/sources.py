"""Turns what the user named into files and databases."""

import glob
import os
import re
import stat
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from plurisnake.audit.findings import Problem
from plurisnake.replay.escaping import printable
from plurisnake.replay.folders import find_files

_SQLITE_MAGIC = b"SQLite format 3\0"
_SQLITE_SCHEME = "sqlite:///"
_LIBPQ_KEYWORDS = re.compile(r"(?:.*\s)?(?:host|hostaddr|dbname|service|user|password)\s*=")
_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


class File(NamedTuple):
    """`name` is for people, and `path` for workers, whose current folder is not ours."""

    name: str
    path: str
    size: int
    #: Its mtime, and its ctime, which also moves when a changed file is given its old mtime.
    dates_ns: tuple[int, int]


def is_sqlite(path: str) -> bool:
    """Whether this is a SQLite file, by its content."""
    try:
        with open(path, "rb") as file:
            return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC
    except OSError:
        return False


class Sources:
    """Each file and database once, however often it was named: or it would be its own copy."""

    def __init__(self, names: Iterable[str], outputs: Iterable[str]) -> None:
        self.files: list[File] = []
        self.databases: list[str] = []
        self.problems: list[Problem] = []
        self._outputs = set(map(os.path.realpath, outputs))
        self._seen: set[str] = set()
        for name in names:
            if name.startswith(_SQLITE_SCHEME):
                self._add_database(os.path.realpath(name.removeprefix(_SQLITE_SCHEME)))
            elif _is_database_address(name):
                self._add_database(name)
            else:
                self._add_paths(name)

    def _add_database(self, url: str) -> None:
        if url not in self.databases:
            self.databases.append(url)

    def _add_paths(self, name: str) -> None:
        problems = len(self.problems)
        found = False
        for path in self._paths(name):
            real = os.path.realpath(path)
            if real in self._outputs or _is_sqlite_side_file(real):
                continue
            found = True
            if real not in self._seen:
                self._seen.add(real)
                self._add_file(path, real)
        if not found and len(self.problems) == problems:
            self.problems.append(Problem.unopened(name, "there is no replay"))

    def _paths(self, name: str) -> Iterator[str]:
        # A name such as `week[1].msgpack` is that file, if there is one.
        is_pattern = glob.escape(name) != name and not os.path.lexists(name)
        for match in sorted(glob.glob(name, recursive=True)) if is_pattern else [name]:
            yield from find_files(match, self._add_problem)

    def _add_problem(self, error: OSError) -> None:
        self.problems.append(Problem.unopened(str(error.filename), error))

    def _add_file(self, name: str, path: str) -> None:
        try:
            status = os.stat(name)
        except OSError as error:
            self._add_problem(error)
            return
        if not stat.S_ISREG(status.st_mode):
            self.problems.append(Problem.unopened(name, "an audit reads files, and not a pipe"))
        elif _could_be_sqlite(status.st_size) and is_sqlite(path):
            self._add_database(path)
        else:
            dates = status.st_mtime_ns, status.st_ctime_ns
            self.files.append(File(printable(name), path, status.st_size, dates))


def _is_database_address(name: str) -> bool:
    """A pattern such as `user=*/games` is not one, if it finds files."""
    is_keywords = _LIBPQ_KEYWORDS.match(name) and not glob.glob(name, recursive=True)
    return bool("://" in name or is_keywords) and not os.path.lexists(name)


def without_password(url: str) -> str:
    """A database's address, less the parts that can hold a password, even a misplaced one."""
    if _LIBPQ_KEYWORDS.match(url):
        return "the connection string"
    scheme, mark, rest = url.partition("://")
    return scheme + mark + rest.rpartition("@")[2].partition("?")[0]


def _could_be_sqlite(size: int) -> bool:
    """A database is whole pages. Knowing that saves opening each of a million small files."""
    smallest_page = 512
    return size % smallest_page == 0


def _is_sqlite_side_file(path: str) -> bool:
    return path.endswith(_SQLITE_SIDE_FILES) and is_sqlite(path.rpartition("-")[0])
