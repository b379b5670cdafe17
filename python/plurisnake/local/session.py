"""A game that a person is playing, timed and saved after every move."""

import errno
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

from plurisnake._native import ANY_PUZZLE, Puzzle, Replay, Timekeeper, verify
from plurisnake.replay.files import save
from plurisnake.replay.forms import form_to_save
from plurisnake.solver import Hint, hint

Frame = dict[str, Any]


class PlaySession:
    """Plays a puzzle, and keeps the file at `path` a replay of the game so far.

    If another file is there by the first save, `path` becomes the next free name, unless it is
    to `replace` that one.
    `game` is for reading: a move played on it would be neither timed nor saved.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        path: str | os.PathLike[str],
        *,
        player: str | None = None,
        replace: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.puzzle = puzzle
        self.path = Path(path)
        self.game = puzzle.start()
        #: Why the last save failed, if it did. The moves are kept, and each one tries again.
        self.save_error: str | None = None
        #: How many hints were given since this session began.
        self.hints = 0
        #: Holds all of the replay that does not follow from the moves.
        self._template = Replay(puzzle, player=player)
        self._clock = clock
        self._shown_at: float | None = None
        self._timekeeper = Timekeeper(self.game)
        self._ended = False
        self._owns_file = replace

    @classmethod
    def resumed(
        cls, replay: Replay, path: str | os.PathLike[str], *, player: str | None = None
    ) -> Self:
        """Go on with a game, keeping all else that its replay holds. The pause is not timed."""
        verdict = verify(replay, expect=ANY_PUZZLE)
        if not verdict.ok:
            raise ValueError(f"a rejected replay cannot be resumed: {verdict.message}")
        session = cls(replay.puzzle, path, replace=True)
        session.game.play_all(replay.moves)
        session._template = replay if player is None else replay.replace(player=player)
        session._timekeeper = Timekeeper.resuming(replay)
        return session

    @property
    def player(self) -> str | None:
        return self._template.player

    @property
    def finished(self) -> bool:
        return self._ended or self.game.over

    @property
    def elapsed(self) -> int:
        """Milliseconds since the board was first shown; once the game is over, to its last move."""
        so_far = self._timekeeper.last
        if self._shown_at is None or self.finished:
            return so_far
        return max(so_far, round((self._clock() - self._shown_at) * 1000))

    def show(self) -> None:
        """Start the clock, unless it is running: the board is on the screen."""
        if self._shown_at is None:
            self._shown_at = self._clock() - self.elapsed / 1000

    def frame(self) -> Frame:
        return self.game.frame

    def preview(self, move: Any) -> Frame:
        """The frame that a move would give. Raises as `play` does."""
        trial = self.game.copy()
        trial.play(move)
        return trial.frame

    def play(self, move: Any) -> Frame:
        """Play, time and save a move. Raises `IllegalMove`, or `ValueError` for what is no move."""
        if self._ended:
            raise ValueError("the game has ended")
        self.show()
        now = self.elapsed
        self.game.play(move)
        self._timekeeper.note(self.game, now)
        self._try_to_save()
        return self.frame()

    def take(self, moves: Sequence[Any], times: Sequence[int], hints: int) -> None:
        """Save moves that a page has played and timed, all or none. `hints` is the count so far."""
        game, timekeeper = self.game.copy(), Timekeeper.resuming(self.replay())
        for move, now in zip(moves, times, strict=True):
            game.play(move)
            timekeeper.note(game, now)
        self.game, self._timekeeper = game, timekeeper
        if hints > self.hints:
            self._count_hints(hints - self.hints)
        if moves:
            self._try_to_save()

    def hint(self) -> Hint | None:
        """The solver's next move, or None when stopping is best. The replay counts the hints."""
        found = hint(self.game.copy())
        self._count_hints(1)
        return found

    def finish(self) -> None:
        """End the game here."""
        self._ended = True
        self._try_to_save()

    def replay(self) -> Replay:
        return self._timekeeper.replay(self.game, self._template)

    def close(self) -> None:
        """Try a failed save once more."""
        if self.save_error:
            self._try_to_save()

    def _count_hints(self, more: int) -> None:
        self.hints += more
        # A resumed replay may hold a `meta` that cannot be written again, and must still be saved.
        with suppress(ValueError, TypeError):
            meta = self._template.meta or {}
            self._template = self._template.replace(
                meta={**meta, "hints": meta.get("hints", 0) + more}
            )

    def _try_to_save(self) -> None:
        try:
            if not self._owns_file:
                self.path = unused_path(self.path)
            save(self.replay(), self.path)
            self._owns_file = True
            self.save_error = None
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self.save_error = f"the game could not be saved to {self.path}: {cause}"


def is_taken(path: Path) -> bool:
    """Whether saving at `path` would lose something. An empty file, as from mktemp, is free."""
    return path.is_file() and path.stat().st_size > 0


def unused_path(wanted: Path) -> Path:
    """`wanted`, or if that is taken, the first free one of `game-2.msgpack`, `game-3.msgpack`…"""
    stem, dot, suffixes = wanted.name.partition(".")
    numbered = (wanted.with_name(f"{stem}-{number}{dot}{suffixes}") for number in count(2))
    path = wanted
    while is_taken(path):
        path = next(numbered)
    return path


def check_writable(path: Path) -> None:
    """Raise now, and not after the first move, if no replay can be saved at `path`."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(path))
    form_to_save(path)
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
