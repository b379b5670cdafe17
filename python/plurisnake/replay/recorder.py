"""Records when each move was made, and the position that it led to."""

import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from plurisnake._native import Puzzle, Replay, Snake, Wipeout

Game = TypeVar("Game", bound=Wipeout | Snake)

_MILLISECONDS_PER_SECOND = 1000


def checks_of(puzzle: Puzzle, moves: Iterable[Any]) -> list[int]:
    """The CRC-32 of the position after each of these legal moves."""
    game = puzzle.start()
    checks = []
    for move in moves:
        game.play(move)
        checks.append(zlib.crc32(game.position_bytes()))
    return checks


class Recorder(Generic[Game]):
    """Plays moves on a game, and gives its replay with `times` and `checks`.

    Make it when the board is shown: times count from then. `clock` gives seconds. A move that was
    played on the game itself gets the time at which the recorder next saw it.

    >>> recorder = Recorder(Wipeout(seed=7), clock=iter([10.0, 11.5, 13.0]).__next__)
    >>> recorder.play("3R")
    >>> recorder.play("cU")
    >>> recorder.replay(player="ada").times
    [1500, 3000]
    """

    def __init__(self, game: Game, *, clock: Callable[[], float] = time.monotonic) -> None:
        if not isinstance(game, Wipeout | Snake):
            raise TypeError(f"a Recorder takes a Wipeout or a Snake, not {type(game).__name__}")
        if game.puzzle is None:
            raise ValueError("a game made from a state has no replay, so it cannot be recorded")
        self.game = game
        self._clock = clock
        self._started = clock()
        self._moves: list[Any] = game.moves
        self._times = [0] * len(self._moves)

    def play(self, move: Any, /) -> None:
        """Play a move, and note its time. An illegal one changes nothing."""
        self.game.play(move)
        self._catch_up()

    def play_all(self, moves: Iterable[Any], /) -> None:
        """Play all of these moves at one time, or none."""
        self.game.play_all(moves)
        self._catch_up()

    def link(self: "Recorder[Snake]", *cells: str | int) -> None:
        """As `Snake.link`."""
        self.game.link(*cells)
        self._catch_up()

    def slide(self: "Recorder[Snake]", *cells: str | int) -> None:
        """As `Snake.slide`."""
        self.game.slide(*cells)
        self._catch_up()

    def undo(self) -> None:
        """Take back the last move. The clock runs on."""
        self.game.undo()
        self._catch_up()

    def replay(
        self,
        *,
        player: str | None = None,
        ticket: str | None = None,
        meta: Mapping[str, Any] | None = None,
    ) -> Replay:
        """The game so far, with its score as the claim."""
        self._catch_up()
        replay = self.game.replay(times=self._times, player=player, ticket=ticket, meta=meta)
        return replay.replace(checks=checks_of(replay.puzzle, self._moves))

    def __repr__(self) -> str:
        return f"Recorder({self.game!r})"

    def _catch_up(self) -> None:
        """Keep the times of the moves that still stand, and give the present one to the rest."""
        moves: list[Any] = self.game.moves
        standing = 0
        for noted, played in zip(self._moves, moves, strict=False):
            if noted != played:
                break
            standing += 1
        del self._times[standing:]
        if standing < len(moves):
            elapsed = round((self._clock() - self._started) * _MILLISECONDS_PER_SECOND)
            # A caller's clock may be set back, and a replay's times may not fall.
            now = max(elapsed, self._times[-1] if self._times else 0)
            self._times += [now] * (len(moves) - standing)
        self._moves = moves
