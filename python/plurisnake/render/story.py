"""A verified replay as something to show: its frames up to the fault, and the fault."""

from dataclasses import dataclass
from itertools import islice

from plurisnake._native import ANY_PUZZLE, Puzzle, Replay, Verdict, move_text, shared_moves, verify
from plurisnake.drawing.frames import Frame, cell_index
from plurisnake.games import GAMES
from plurisnake.render import words


def verdict_for(replay: Replay | bytes, expected: Puzzle | None) -> Verdict:
    return verify(replay, expect=expected or ANY_PUZZLE)


def shared(first: Verdict, second: Verdict) -> list[tuple[int, int]]:
    """The pairs of moves that screening finds the same, as far as each replay can be shown."""
    if first.replay is None or second.replay is None:
        return []
    pairs = shared_moves(first.replay, second.replay)
    return [(a, b) for a, b in pairs if a <= (first.move or a) and b <= (second.move or b)]


@dataclass(frozen=True)
class Fault:
    """An illegal move, which is shown on the position that refused it."""

    number: int
    move: str
    cell: int | None
    #: The cells that the move names, as far as the one at which it is refused.
    path: tuple[int, ...]


class Story:
    """The frames of a replay as far as its verdict lets it go."""

    def __init__(self, verdict: Verdict) -> None:
        replay = verdict.replay
        if replay is None:
            raise ValueError(f"there is no game to show: {verdict.message}")
        self.verdict = verdict
        self.verdict_line = words.verdict_line(verdict)
        self.tone = words.tone(verdict)
        self.replay = replay
        #: The name to draw, which a picture drops when it has no font for it.
        self.player = replay.player
        self.title = GAMES[replay.game].title
        self.origin = words.origin(replay.puzzle, replay.player)
        end = None if verdict.move is None else verdict.move + 1
        self.frames: list[Frame] = list(islice(replay.frames(), end))
        self.fault = self._find_fault()

    @property
    def last(self) -> int:
        """The number of the last move that can be shown, an illegal one included."""
        return self.fault.number if self.fault else len(self.frames) - 1

    def number(self, move: int) -> int:
        """Check a move's number, which counts from the end when it is negative."""
        number = move if move >= 0 else self.last + 1 + move
        if not 0 <= number <= self.last:
            why = "" if self.verdict.move is None else ", where it is rejected"
            raise ValueError(f"there is no move {move}: the replay runs to move {self.last}{why}")
        return number

    def frame(self, number: int) -> Frame:
        """The position after move `number`. An illegal move changes nothing."""
        if self.fault_at(number):
            return {**self.frames[-1], "events": []}
        return self.frames[number]

    def fault_at(self, number: int) -> Fault | None:
        return self.fault if self.fault and self.fault.number == number else None

    def move(self, number: int) -> str:
        """The text of move `number`; for 0, the start, it is empty."""
        fault = self.fault_at(number)
        return fault.move if fault else self.frames[number]["move"] or ""

    def caption(self, number: int) -> str:
        if self.fault_at(number):
            return f"illegal: {self.verdict.rule}"
        return str(self.frames[number]["caption"])

    def _find_fault(self) -> Fault | None:
        verdict = self.verdict
        if verdict.code != "illegal_move" or verdict.move is None:
            return None
        *played, move = self.replay.moves[: verdict.move]
        cell = cell_index(verdict.cell, self.frames[0]["width"]) if verdict.cell else None
        game = self.replay.puzzle.start()
        game.play_all(played)
        path = GAMES[self.replay.game].refused_path(game, move)
        return Fault(verdict.move, move_text(move), cell, path)
