"""PluriSnake."""

from bisect import bisect_left

from plurisnake._native import IllegalMove, Snake
from plurisnake.games.game import Game
from plurisnake.games.snake import cells, scene
from plurisnake.games.snake.draft import SnakeDraft

_SHORTEST_MOVE = 2
_HELP = """\
Break all 49 squares. Each cell holds a square, which never moves, and a circle. \
Its first letter is the square's colour; the circle's is a capital in a snake.

• Link touching circles of one colour into a snake. Corners touch too. Each \
link gives 1 energy. A snake never grows, joins or splits.
• Slide a snake by either end, as far as you like, for 1 energy. Each circle in \
its way teleports to behind its tail. Snakes block it, itself too, and so \
do the diagonal links of other snakes.

Where a snake is made or comes to rest, it breaks the squares of its own colour \
under it. Each is worth a point. Stop when you like."""


def _refused_path(game: Snake, move: list[int]) -> tuple[int, ...]:
    """A slide may pass a cell many times before it is refused there, so ask the engine."""
    kind, *way = move

    def is_refused(length: int) -> bool:
        try:
            game.copy().play([kind, *way[:length]])
        except IllegalMove:
            return True
        return False

    return tuple(way[: bisect_left(range(len(way)), True, _SHORTEST_MOVE, key=is_refused)])


GAME = Game(
    name="snake",
    scene=scene,
    cells=cells,
    refused_path=_refused_path,
    draft=SnakeDraft,
    summary="Link circles into snakes, and slide them over squares of their own colour. "
    "Break all 49.",
    help=_HELP,
    prompt="Drag through circles, pick them with Space, or type a1+b2 or c2-d3-e3.",
    keys={
        "Space, click": "add the cell; a slide finds its own way to a distant one",
        "a1+b2, c2-d3": "type a link, or a slide from its leading end",
    },
    people_reach_par=True,
    clear_score=49,
    score_step=1,
)
