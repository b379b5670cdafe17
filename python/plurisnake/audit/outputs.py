"""Where the rows and the report go."""

import errno
import gzip
import os
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

from plurisnake.audit.job import AuditError, RowForm
from plurisnake.audit.rows import CSV_HEADER
from plurisnake.replay.atomic import whole_file
from plurisnake.replay.overwriting import check_overwrite

# Rows are so alike that harder packing gains little.
_GZIP_LEVEL = 1


@dataclass(frozen=True)
class Outputs:
    """The rows and the report each go to a file, to a function, or nowhere."""

    rows: Path | None = None
    report: Path | None = None
    stream: Callable[[bytes], None] | None = None
    report_stream: Callable[[bytes], None] | None = None

    @classmethod
    def beside(cls, rows: Path | None, report: Path | None) -> Self:
        """Unless it is given a place, the report of `season.csv` is `season.report.html`."""
        if rows and not report and _is_file_or_absent(rows):
            report = rows.with_name(f"{_unpacked(rows).stem}.report.html")
        return cls(rows, report)

    @property
    def row_form(self) -> RowForm | None:
        if self.rows and _unpacked(self.rows).suffix.lower() == ".csv":
            return "csv"
        return "json" if self.rows or self.stream else None

    def files(self) -> list[str]:
        return [os.path.abspath(path) for path in (self.rows, self.report) if path]

    def check(self, *, force: bool) -> None:
        """Refuse now what would fail, or do harm, after hours of work."""
        files = self.files()
        if len(set(map(os.path.realpath, files))) < len(files):
            raise AuditError("the rows and the report cannot be the same file")
        for path in filter(None, (self.rows, self.report)):
            if path.is_dir():
                raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
            if not path.parent.is_dir():
                raise AuditError(f"{path}: there is no folder {path.parent}")
            check_overwrite(path, force=force)

    def work_parent(self) -> Path:
        """Beside the results, where there must be room, or else in the user's cache.

        The temporary folder comes last: it is often in memory, and does not outlive a restart.
        """
        for path in (self.rows, self.report):
            if path and _is_file_or_absent(path):
                return path.parent
        cache = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
        try:
            (cache / "plurisnake").mkdir(parents=True, exist_ok=True)
        except OSError:
            return Path(tempfile.gettempdir())
        return cache / "plurisnake"

    def write_rows(self, pieces: Iterable[bytes], *, private: bool) -> None:
        if self.stream:
            for piece in pieces:
                self.stream(piece)
        elif self.rows:
            is_packed = _unpacked(self.rows) != self.rows
            # Without a byte order mark, Excel reads a CSV in the system's own code page.
            header = [CSV_HEADER.encode("utf-8-sig")] if self.row_form == "csv" else []
            with whole_file(self.rows, private=private) as file:
                for piece in chain(header, pieces):
                    file.write(gzip.compress(piece, _GZIP_LEVEL, mtime=0) if is_packed else piece)


def _unpacked(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def _is_file_or_absent(path: Path) -> bool:
    """Not a device or a pipe, nor `/dev/stdout`, which can lead to a file."""
    is_device = str(path.absolute().parent) in ("/dev", "/dev/fd", "/proc/self/fd")
    return not is_device and (path.is_file() or not path.exists())
