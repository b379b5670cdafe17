"""What pictures and terminals say about puzzles, positions and moves."""

from plurisnake._native import Puzzle
from plurisnake.drawing.frames import Event, Frame, events
from plurisnake.drawing.palette import HUES
from plurisnake.replay.escaping import escape

NAME_LENGTH = 32
_CELL_AND_JOINT = len("a1-")


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def shorten(move: str, cells: int = 8) -> str:
    """A move's text in the room of `cells` cells: a longer one loses its middle."""
    if len(move) < cells * _CELL_AND_JOINT:
        return move
    return f"{move[: (cells - 2) * _CELL_AND_JOINT]}..{move[-_CELL_AND_JOINT:]}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def origin(puzzle: Puzzle, player: str | None = None) -> str:
    """Where a game came from: `seed 7, by ada`."""
    parts = ["own board" if puzzle.seed is None else f"seed {puzzle.seed}"]
    if puzzle.crossing:
        parts.append("crossing allowed")
    if player:
        parts.append(f"by {clip(escape(player[: NAME_LENGTH + 1]), NAME_LENGTH)}")
    return ", ".join(parts)


def resources(frame: Frame) -> str:
    """What the player has besides the score."""
    if frame["game"] == "wipeout":
        return f"{frame['empty']} empty, {count(frame['moves_left'], 'move')} left"
    return f"energy {frame['energy']}"


def status(frame: Frame) -> str:
    return f"score {frame['score']}, {resources(frame)}"


def describe(frame: Frame) -> str:
    """What the move that led to `frame` did, for someone who does not know the rules."""
    happened = events(frame)
    if "hopped" in happened:
        return _describe_hop(frame, happened)
    if "linked" in happened:
        link = happened["linked"]
        circles = len(link["cells"])
        action = f"{circles} {_colour(link)} circles link for {circles - 1} energy"
    elif "slid" in happened:
        slide = happened["slid"]
        action = f"the {_colour(slide)} snake crawls {count(len(slide['steps']), 'step')}"
    else:
        return "the start board"
    if "destroyed" in happened:
        action += f", breaking {count(len(happened['destroyed']['cells']), 'square')}"
    return action


def _describe_hop(frame: Frame, happened: dict[str, Event]) -> str:
    hop = happened["hopped"]
    gate = _colour(frame["cells"][hop["gate"]])
    if "removed" in happened:
        return f"the {gate} {happened['removed']['shape']} matches its gate and vanishes"
    if "created" in happened:
        return f"a gap hops the {gate} gate and becomes a tile"
    return f"{_colour(frame['cells'][hop['to']])} hops the {gate} gate: both change shape"


def _colour(thing: Event) -> str:
    index: int = thing["colour"]
    return HUES[index].name
