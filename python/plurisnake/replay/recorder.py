"""Records when each move was made, and the position that it led to."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from plurisnake._native import Replay, Snake, Timekeeper, Wipeout

Game = TypeVar("Game", bound=Wipeout | Snake)

_MILLISECONDS_PER_SECOND = 1000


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
        self.game = game
        self._clock = clock
        self._started = clock()
        self._times = Timekeeper(game)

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
        template = self.game.replay(player=player, ticket=ticket, meta=meta)
        return self._times.replay(self.game, template)

    def __repr__(self) -> str:
        return f"Recorder({self.game!r})"

    def __getstate__(self) -> dict[str, Any]:
        noted = self._times.replay(self.game)
        return vars(self) | {"_moves": noted.moves, "_times": noted.times}

    def __setstate__(self, state: dict[str, Any]) -> None:
        noted = Replay(state["game"].puzzle, state.pop("_moves"), times=state["_times"])
        vars(self).update(state, _times=Timekeeper.resuming(noted))

    def _catch_up(self) -> None:
        # The clock is read only when there is a move to time.
        seconds = self._clock() - self._started if self._times.unseen(self.game) else 0
        self._times.note(self.game, round(seconds * _MILLISECONDS_PER_SECOND))
