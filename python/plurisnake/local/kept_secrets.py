"""Keeps the secret of an unfinished game's address, in a file that only its player can read.

A page that stays open knows only that address. `play --resume` on the same port takes the secret
back, so that the page can deliver the moves that were played while the command was stopped.
"""

import os
from contextlib import suppress
from pathlib import Path


def keep(port: int, secret: str) -> None:
    """Without a cache folder that can be written, the page still offers its moves as a download."""
    file = _file(port)
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(file, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as opened:
            opened.write(secret)


def recall(port: int) -> str | None:
    with suppress(OSError, ValueError):
        return bytes.fromhex(_file(port).read_text()).hex()
    return None


def forget(port: int) -> None:
    with suppress(OSError):
        _file(port).unlink()


def _file(port: int) -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(cache, "plurisnake", "play", f"{port}.secret")
