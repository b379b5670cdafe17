"""Opens what a user names: a file is one part, and an archive has a part for each of its files."""

import errno
import io
import os
import re
from collections.abc import Generator, Iterator
from typing import IO, TYPE_CHECKING, BinaryIO, NamedTuple, TypeAlias

from plurisnake.replay.chunks import CHUNK_BYTES, Damage, Rewound, read_chunks, read_up_to
from plurisnake.replay.folders import is_wanted

if TYPE_CHECKING:
    from plurisnake.replay.archives import Allowance, Member

Source: TypeAlias = str | os.PathLike[str] | BinaryIO

#: An archive is not read from start to end, so one that comes through a pipe is held in memory.
LARGEST_PIPED = 128 << 20
_TAR_HEADER_BYTES = 512
# A msgpack map, UTF-16, or text. Such a file is not kept waiting for more of its bytes, and a tar
# hidden in its `meta` is never found. A tar may open as text does, but its header has a NUL.
_OPENS_AS_REPLAYS = re.compile(
    rb'[\x80-\x8f\xde\xfe\xff]|(?:\s|\xef\xbb|[{\[]["{\s])(?![^\0]{0,%d}\0)' % _TAR_HEADER_BYTES
)


class Part(NamedTuple):
    """`chunks` may raise `Damage`, and is good only until the next part is asked for."""

    name: str
    chunks: Iterator[bytes]
    #: Whether a checksum is tested when the last chunk has been read.
    has_checksum: bool = False
    #: Damage later in its archive that leaves its own bytes unconfirmed.
    doubt: Damage | None = None


def name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source)
    return str(getattr(source, "name", "<stream>"))


def read_parts(source: Source, name: str | None = None) -> Generator[Part, None, None]:
    """Yield at least one part. A path may lead into an archive, as `games.zip/ada/1.json` does."""
    name = name or name_of(source)
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise TypeError(
                f"expected a path or a binary file, not {type(source).__name__}; "
                "for bytes, there are verify and Replay.from_bytes"
            )
        yield from _parts_of_file(source, name)
        return
    try:
        file = open(source, "rb")  # noqa: SIM115 - only the opening may fail into the search
    except (NotADirectoryError, FileNotFoundError):
        if not (yield from _parts_within(os.fspath(source))):
            raise
    else:
        with file:
            yield from _parts_of_file(file, name)


def opens_an_archive(head: bytes) -> bool:
    """Whether a file that begins with this chunk is a zip or a tar."""
    if _OPENS_AS_REPLAYS.match(head):
        return False
    from plurisnake.replay import archives

    return archives.is_archive(head)


def is_archive(path: str | os.PathLike[str]) -> bool:
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return opens_an_archive(_read_head(file)[0])


def _read_head(file: IO[bytes]) -> tuple[bytes, Rewound]:
    """Enough of a file to tell an archive, and the whole file."""
    head = read_up_to(file, _TAR_HEADER_BYTES, enough=2)
    if _OPENS_AS_REPLAYS.match(head):
        return head, Rewound(head, file)
    head += read_up_to(file, CHUNK_BYTES - len(head))
    return head, Rewound(head, file if len(head) == CHUNK_BYTES else io.BytesIO())


def _parts_of_file(file: IO[bytes], name: str) -> Iterator[Part]:
    head, whole = _read_head(file)
    if not opens_an_archive(head):
        yield Part(name, read_chunks(whole), has_checksum=whole.is_gzip)
        return
    parts = _parts_of_archive(file, head, name)
    yield next(parts, Part(name, iter(())))
    yield from parts


def _parts_within(path: str) -> Generator[Part, None, bool]:
    """Yield what a path names inside an archive, and return whether it leads into one."""
    archive = path = path.rstrip("/")
    while archive and not os.path.lexists(archive) and archive != os.path.dirname(archive):
        archive = os.path.dirname(archive)
    if not os.path.isfile(archive):
        return False
    is_found, doubt = False, None
    with open(archive, "rb") as file:
        head, _ = _read_head(file)
        if not opens_an_archive(head):
            return False
        for part in _parts_of_archive(file, head, archive):
            if f"{part.name}/".startswith(f"{path}/"):
                is_found, doubt = True, part.doubt
                yield part
    if doubt:
        yield Part(archive, _failing(doubt))
    if not is_found:
        cause = "the archive has no such file, or none that can be read"
        raise FileNotFoundError(errno.ENOENT, cause, path) from None
    return True


def _parts_of_archive(file: IO[bytes], head: bytes, name: str) -> Iterator[Part]:
    from plurisnake.replay import archives

    try:
        file, size = _from_its_start(file, head)
        # The listing knows nothing of what its gzipped files unpack to.
        allowance = archives.Allowance(size)
        for member in archives.members(file, head, size):
            steps = [step for step in member.name.split("/") if step not in ("", ".")]
            if is_wanted([step for step in steps if step != ".."]):
                chunks = _chunks_of_member(member, allowance)
                yield Part("/".join([name, *steps]), chunks, has_checksum=True, doubt=member.doubt)
            if allowance.is_exceeded:
                return
    except Damage as damage:
        yield Part(name, _failing(damage))


def _from_its_start(file: IO[bytes], head: bytes) -> tuple[IO[bytes], int]:
    """The archive as a file that can seek, and its size."""
    if len(head) < CHUNK_BYTES:
        return io.BytesIO(head), len(head)
    if hasattr(file, "seekable") and file.seekable() and file.tell() == len(head):
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        return file, size
    data = read_up_to(Rewound(head, file), LARGEST_PIPED + 1)
    if len(data) > LARGEST_PIPED:
        cause = f"an archive in a pipe may have {LARGEST_PIPED >> 20} MiB: give its file's name"
        raise Damage(cause, is_too_large=True)
    return io.BytesIO(data), len(data)


def _chunks_of_member(member: "Member", allowance: "Allowance") -> Iterator[bytes]:
    from plurisnake.replay.archives import as_damage

    with as_damage(), member.open() as file:
        head, whole = _read_head(file)
        if opens_an_archive(head):
            raise Damage("an archive inside an archive is not read: unpack the outer one")
        for chunk in read_chunks(whole):
            allowance.spend(len(chunk))
            yield chunk


def _failing(damage: Damage) -> Iterator[bytes]:
    yield from ()
    raise damage
