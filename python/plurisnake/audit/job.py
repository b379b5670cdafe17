"""What every task of one audit is told, and the work folder through which they talk."""

import errno
import hashlib
import json
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from plurisnake import Puzzle, __version__, _native

RowForm: TypeAlias = Literal["json", "csv"]

_RESULT = "result.json"
_LOCK = "lock"


class AuditError(Exception):
    """The audit cannot go on. The message is fit for a user."""


class Abandoned(Exception):
    """Ends a task whose audit has been interrupted."""


def name_for(*inputs: object) -> str:
    """A name that changes whenever the inputs do."""
    return hashlib.blake2b(ascii(inputs).encode(), digest_size=10).hexdigest()


def engine_identity() -> tuple[object, ...]:
    """Changes when the rules may have: verdicts from before a fix must not be resumed."""
    built = os.stat(_native.__file__)
    return __version__, built.st_size, built.st_mtime_ns


@dataclass(frozen=True)
class Job:
    folder: Path
    rows: RowForm | None
    screen: bool
    expect: Puzzle | None
    # Only threads of this process can be told to stop.
    abandoned: threading.Event | None = None
    version: str = __version__

    def check_wanted(self) -> None:
        if self.abandoned and self.abandoned.is_set():
            raise Abandoned

    def check(self) -> None:
        """Raise if this worker should not go on with the job."""
        self.check_wanted()
        if self.version != __version__:
            raise AuditError(f"a worker has plurisnake {__version__}, and not {self.version}")
        if not (self.folder / _LOCK).exists():
            raise AuditError(
                f"a worker cannot see {self.folder}; give --work a folder that all machines share"
            )

    def read(self, name: str) -> Any:
        """What a task gave that is known to have finished."""
        return json.loads((self.folder / name / _RESULT).read_bytes())["result"]

    def result(self, name: str) -> Any:
        """What the task of this name gave, or None if it has not finished."""
        # NFS remembers that a name was missing, also after another machine has made it. So the
        # folder is listed, which NFS does afresh, and only a name that is there is looked up.
        return self.read(name) if name in os.listdir(self.folder) else None

    def once(self, name: str, produce: Callable[[Path], Any]) -> Any:
        """Let `produce` fill the folder of this name, unless it is there, and give its result."""
        self.check()
        if (result := self.result(name)) is not None:
            return result
        draft = self.folder / f"draft-{os.urandom(8).hex()}"
        draft.mkdir()
        try:
            result = produce(draft)
            (draft / _RESULT).write_text(json.dumps({"result": result, "sizes": _sizes(draft)}))
            draft.rename(self.folder / name)
        except OSError as error:
            # Another run of the same task was quicker, and made the same.
            if error.errno not in (errno.ENOTEMPTY, errno.EEXIST):
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return self.result(name)


@contextmanager
def work_folder(
    parent: Path, name: str, restart: bool, note: Callable[[str], None]
) -> Iterator[Path]:
    """Hold this audit's own folder in `parent`. It stays only after a failure, to resume from."""
    folder = parent.absolute() / f".plurisnake-audit-{name}"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    with _locked(folder / _LOCK):
        for task in folder.iterdir():
            if task.is_dir() and (restart or not _is_whole(task)):
                shutil.rmtree(task, ignore_errors=True)
        is_worth_keeping = False
        try:
            yield folder
        except BaseException as failure:
            # Whoever closed the pipe has read all that they want.
            has_work = any(folder.glob(f"*/{_RESULT}"))
            is_worth_keeping = has_work and not isinstance(failure, BrokenPipeError)
            raise
        finally:
            if is_worth_keeping:
                note(f"the same command resumes from here; the work so far is in {folder}")
            else:
                shutil.rmtree(folder, ignore_errors=True)


def _sizes(task: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in task.iterdir() if file.name != _RESULT}


def _is_whole(task: Path) -> bool:
    """Work files are not synced, so a power cut can leave them short."""
    try:
        sizes = json.loads((task / _RESULT).read_bytes())["sizes"]
        return bool(sizes == _sizes(task))
    except (OSError, ValueError):
        return False


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    with path.open("w") as file:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise AuditError(f"the same audit is already running, in {path.parent}") from None
        yield
