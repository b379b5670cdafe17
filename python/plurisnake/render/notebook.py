"""What games, puzzles and replays show of themselves in Jupyter."""

from html import escape

from plurisnake._native import Replay
from plurisnake.drawing.frames import Frame
from plurisnake.games import GAMES
from plurisnake.render import card
from plurisnake.render.html import viewer_html
from plurisnake.render.svg import to_svg
from plurisnake.replay.privacy import without_private_keys

POSITION_WIDTH = 360
VIEWER_HEIGHT = 640


def position_svg(frame: Frame) -> str:
    return to_svg(card.position_scene(frame), POSITION_WIDTH)


def replay_html(replay: Replay) -> str:
    """The whole viewer, in a frame that keeps its scripts and styles apart from the notebook's."""
    return (
        f'<iframe title="{GAMES[replay.game].title} replay" '
        'sandbox="allow-scripts allow-downloads" '
        f'style="width:100%;height:{VIEWER_HEIGHT}px;border:0" '
        f'srcdoc="{escape(viewer_html(without_private_keys(replay)))}"></iframe>'
    )
