"""`plurisnake.draw`: a game, a puzzle or a replay as a picture."""

from collections.abc import Sequence
from os import PathLike
from typing import SupportsIndex, TypeAlias, overload

from plurisnake._native import AnyPuzzle, Puzzle, Replay, Snake, Wipeout, move_code
from plurisnake.drawing.frames import Frame
from plurisnake.drawing.scene import Shape
from plurisnake.games import GAMES
from plurisnake.render import card, export
from plurisnake.render.story import Story, verdict_for
from plurisnake.replay.atomic import write_whole

Drawable: TypeAlias = Wipeout | Snake | Puzzle | Replay
Move: TypeAlias = str | SupportsIndex | Sequence[str | SupportsIndex]

#: The arguments that each kind of file has a use for, besides `expect`.
_ARGUMENTS = {
    "html": (),
    "svg": ("at", "mark", "width"),
    "png": ("at", "mark", "width"),
    "gif": ("at", "width", "speed"),
}


class Svg(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


@overload
def draw(
    game_or_replay: Drawable,
    path: None = None,
    *,
    at: int | None = None,
    mark: Move | None = None,
    width: int | None = None,
    expect: Puzzle | AnyPuzzle | None = None,
) -> str: ...
@overload
def draw(
    game_or_replay: Drawable,
    path: str | PathLike[str],
    *,
    at: int | None = None,
    mark: Move | None = None,
    width: int | None = None,
    speed: float | None = None,
    expect: Puzzle | AnyPuzzle | None = None,
) -> None: ...
def draw(
    game_or_replay: Drawable,
    path: str | PathLike[str] | None = None,
    *,
    at: int | None = None,
    mark: Move | None = None,
    width: int | None = None,
    speed: float | None = None,
    expect: Puzzle | AnyPuzzle | None = None,
) -> str | None:
    """Return SVG text, or write a `.svg`, `.png`, `.gif` or `.html` file to `path`.

    It shows the last position, or the one `at` so many moves, and a GIF the game up to there.
    `mark` is a move to point out on the board, legal or not. A replay is drawn as `plurisnake
    export` draws it, with its verdict against the puzzle that you `expect`.

    >>> ps.draw(ps.Wipeout(seed=7), mark="4R")[:4]
    '<svg'
    """
    if not isinstance(game_or_replay, Drawable):
        found = type(game_or_replay).__name__
        raise TypeError(f"draw takes a game, a puzzle or a replay, not {found}")
    kind = "svg" if path is None else export.kind_of(path)
    for name, value in {"at": at, "mark": mark, "width": width, "speed": speed}.items():
        if value is not None and name not in _ARGUMENTS[kind]:
            raise ValueError(f"{name} does not apply to a .{kind} file")

    expected = None if isinstance(expect, AnyPuzzle) else expect
    subject = game_or_replay.start() if isinstance(game_or_replay, Puzzle) else game_or_replay
    if not isinstance(subject, Replay) and kind in ("svg", "png") and expected is None:
        frame = (subject if at is None else _rewound(subject, at)).frame
        data = export.still(card.position_scene(frame, _marked(frame, mark)), kind, width)
    else:
        replay = subject if isinstance(subject, Replay) else subject.replay()
        story = Story(verdict_for(replay, expected))
        number = story.last if at is None else story.number(at)
        shapes = _marked(story.frame(number), mark)
        if kind == "html":
            from plurisnake.render.html import viewer_html
            from plurisnake.replay.privacy import without_private_keys

            data = viewer_html(without_private_keys(replay), expect=expected).encode()
        else:
            speed = 1 if speed is None else speed
            data = export.picture(story, kind, number, width, speed, mark=shapes)
    if path is None:
        return Svg(data.decode())
    write_whole(path, data)
    return None


def _rewound(game: Wipeout | Snake, at: int) -> Wipeout | Snake:
    """A copy after `at` moves. It undoes, since a game that began from a state has no replay."""
    played, earlier = len(game.moves), game.copy()
    count = at if at >= 0 else played + 1 + at
    if not 0 <= count <= played:
        raise ValueError(f"there is no move {at}: the game runs to move {played}")
    for _ in range(played - count):
        earlier.undo()
    return earlier


def _marked(frame: Frame, move: Move | None) -> list[Shape]:
    if move is None:
        return []
    return list(GAMES[frame["game"]].scene.mark(move_code(frame["game"], move), frame["width"]))
