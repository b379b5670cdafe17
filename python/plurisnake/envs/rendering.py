"""Draws a game in the mode that Gymnasium asks for."""

from typing import Any

import numpy as np

from plurisnake._native import Snake, Wipeout

FRAMES_PER_SECOND = 4
PICTURE_MODES = ("ansi", "rgb_array")


def checked_mode(mode: str | None, modes: list[str]) -> str | None:
    if mode is not None and mode not in modes:
        raise ValueError(f"render_mode must be one of {', '.join(modes)}, not {mode!r}")
    return mode


def draw(game: Wipeout | Snake, mode: str) -> Any:
    """The game's position: as pixels, as text, or for `human` printed."""
    frame = game.frame
    if mode == "rgb_array":
        from plurisnake.render.pictures import position_image

        return np.array(position_image(frame))

    from plurisnake.render import terminal, words

    if mode == "ansi":
        return f"{terminal.plain_board(frame)}\n{words.status(frame)}\n"
    terminal.print_board(frame)
    return None
