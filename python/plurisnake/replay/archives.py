"""Lists and opens the files in a zip or tar archive. Nothing is written to disk."""

import io
import stat
import struct
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, NamedTuple

from plurisnake.replay.chunks import CHUNK_BYTES, Corruption, Damage

#: An archive may unpack to so many bytes, or to so many times its own size if that is more.
ALWAYS_ALLOWED = 128 << 20
GREATEST_RATIO = 200

_ZIP_OPENINGS = (b"PK\x03\x04", b"PK\x05\x06")
# Word, Excel and OpenDocument files are zip archives too.
_IN_DOCUMENTS = frozenset({"[Content_Types].xml", "mimetype"})
_UNICODE_PATH_FIELD = 0x7075
_SMALL_STEP = 64
_MAY_HOLD_MORE = "the archive is damaged or cut short, and may have held more files"


class Member(NamedTuple):
    name: str
    open: Callable[[], IO[bytes]]
    #: A compressed tar has one checksum, at its end. This is why that could not be confirmed.
    doubt: Damage | None = None


class Allowance:
    """Counts what an archive of this size unpacks to."""

    def __init__(self, size: int) -> None:
        self._limit = max(ALWAYS_ALLOWED, GREATEST_RATIO * size)
        self._spent = 0

    @property
    def is_exceeded(self) -> bool:
        return self._spent > self._limit

    def spend(self, size: int) -> None:
        self._spent += size
        if self.is_exceeded:
            raise Damage(
                f"the archive unpacks to over {ALWAYS_ALLOWED >> 20} MiB and over "
                f"{GREATEST_RATIO} times its size; if you trust it, unpack it yourself",
                is_too_large=True,
            )


@contextmanager
def as_damage() -> Iterator[None]:
    """On bad bytes, `zipfile`, `tarfile` and their decompressors raise errors of a dozen kinds."""
    try:
        yield
    except Damage:
        raise
    except Exception as error:
        cause = f"the archive cannot be unpacked ({error or 'it is cut short'})"
        raise Corruption(cause) from error


def is_archive(head: bytes) -> bool:
    """Whether a file that begins with this chunk is one."""
    if head.startswith(_ZIP_OPENINGS):
        return True
    try:
        with as_damage(), tarfile.open(fileobj=io.BytesIO(head), tarinfo=_TarHeader) as archive:
            return archive.next() is not None
    except Damage as damage:
        return damage.is_too_large


def members(file: IO[bytes], head: bytes, size: int) -> Iterator[Member]:
    """Yield an archive's plain files, and then raise any `Damage` that hides the others.

    One that unpacks to too much is refused before its first file.
    """
    listing = _zip_members if head.startswith(_ZIP_OPENINGS) else _tar_members
    with as_damage():
        yield from listing(file, Allowance(size))


def _zip_members(file: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    if not zipfile.is_zipfile(file):
        raise Damage("the zip is cut short or damaged: the list of files at its end is missing")
    with zipfile.ZipFile(file) as archive:
        if _IN_DOCUMENTS.intersection(archive.namelist()):
            raise Damage("the file holds nothing like a replay: it is an office document")
        entries = [entry for entry in archive.infolist() if _is_plain_file(entry)]
        allowance.spend(sum(entry.file_size for entry in entries))
        found = [
            Member(_zip_name(entry), partial(_open_zipped, archive, entry)) for entry in entries
        ]
        yield from sorted(found, key=lambda member: member.name)
        # One wrong length in the index turns the entries after it into a comment.
        if any(b"PK\x01\x02" in entry.comment + entry.extra for entry in archive.infolist()):
            raise Damage(_MAY_HOLD_MORE)


def _is_plain_file(entry: zipfile.ZipInfo) -> bool:
    return not entry.filename.endswith(("/", "\\")) and not stat.S_ISLNK(entry.external_attr >> 16)


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """Finder and `zip` write UTF-8 without saying so, and PowerShell writes backslashes."""
    says_utf8 = entry.flag_bits & 0x800
    stored = entry.orig_filename.encode("utf-8" if says_utf8 else "cp437")
    name = _unicode_path(entry.extra, stored) or stored
    return name.partition(b"\0")[0].decode(errors="surrogateescape").replace("\\", "/")


def _unicode_path(extra: bytes, stored_name: bytes) -> bytes | None:
    """The name in UTF-8 that Windows archivers add. `zipfile` reads it only from Python 3.12."""
    wanted, at = struct.pack("<BL", 1, zlib.crc32(stored_name)), 0
    while at + 4 <= len(extra):
        kind, size = struct.unpack_from("<HH", extra, at)
        at += 4 + size
        if kind == _UNICODE_PATH_FIELD and extra.startswith(wanted, at - size, at):
            return extra[at - size + len(wanted) : at]
    return None


def _open_zipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & 1:
        raise Damage("the file is locked with a password: unpack the archive first")
    file = archive.open(entry)
    is_bounded = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    return file if is_bounded else io.BufferedReader(_InSmallSteps(file))


class _InSmallSteps(io.RawIOBase):
    """`zipfile` unpacks all the bzip2 or LZMA that it reads, and 4 kB can hold gigabytes."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        file.MIN_READ_SIZE = _SMALL_STEP  # type: ignore[attr-defined]

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview, /) -> int:  # type: ignore[override]
        filled = 0
        while piece := self._file.read(min(_SMALL_STEP, len(buffer) - filled)):
            buffer[filled : filled + len(piece)] = piece
            filled += len(piece)
        return filled


class _TarHeader(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        """`tarfile` reads a long name, or a file's attributes, whole."""
        if not self.isreg() and self.size > CHUNK_BYTES:
            raise Damage("the archive has a header of over 1 MiB", is_too_large=True)
        return super()._proc_member(archive)  # type: ignore[misc, no-any-return]


def _tar_members(file: IO[bytes], allowance: Allowance) -> Iterator[Member]:
    """In the archive's own order, since a compressed one can only be read forwards."""
    with tarfile.open(fileobj=file, tarinfo=_TarHeader) as archive:
        entries, damage = [], None
        try:
            with as_damage():
                for entry in archive:
                    headers = entry.offset_data - entry.offset
                    allowance.spend(headers + abs(entry.size))
                    entries.append(entry)
                _check_end(archive, allowance)
        except Damage as found:
            if found.is_too_large:
                raise
            damage = found
        doubt = None if archive.fileobj is file else damage
        for entry in filter(tarfile.TarInfo.isreg, entries):
            yield Member(entry.name, partial(archive.fileobject, archive, entry), doubt)
        if damage:
            raise damage


def _check_end(archive: tarfile.TarFile, allowance: Allowance) -> None:
    """`tarfile` takes a damaged header for the end, and stops short of the gzip's checksum."""
    rest = archive.fileobj
    rest.seek(archive.offset)
    is_closed = False
    while chunk := rest.read(CHUNK_BYTES):
        allowance.spend(len(chunk))
        if not (is_closed := chunk.count(0) == len(chunk)):
            break
    if not is_closed:
        raise Damage(_MAY_HOLD_MORE)
