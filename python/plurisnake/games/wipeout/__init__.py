"""Tile Wipeout."""

from plurisnake.games.game import Game
from plurisnake.games.wipeout import cells, scene
from plurisnake.games.wipeout.draft import SwipeDraft

_HELP = """\
Empty the board in as few moves as you can. The gates are framed or in brackets.

A swipe moves a row or a column by one cell. It wraps at the edge, the gate stays \
where it is, and one thing hops over the gate:

• A tile of the gate's colour and shape vanishes.
• Any other tile changes its shape, and so does the gate.
• An empty cell becomes a new tile like the gate.

The opposite swipe takes a swipe back, and costs a move too. The score is 1000 for \
each per cent of the board that is empty, plus the moves left. Stop when you like."""

GAME = Game(
    name="wipeout",
    scene=scene,
    cells=cells,
    draft=SwipeDraft,
    summary="Swipe rows and columns so that tiles hop their gates and vanish. "
    "Clear the board in the fewest moves.",
    help=_HELP,
    prompt="Drag a line, press Space and an arrow, or type a move such as 3R.",
    keys={
        "Space, arrow": "grip the cell, and preview a swipe of its row or column",
        "Shift+arrow": "swipe at once",
        "3R, cU": "type a swipe: a row and L or R, or a column and U or D",
    },
    people_reach_par=False,
    clear_score=100_000,
    score_step=100_000 // 30,
)
