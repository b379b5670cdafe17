"""Finds the files in a folder that may hold replays."""

import os
from collections.abc import Callable, Iterator, Sequence

_SYSTEM_LITTER = frozenset({"__macosx", "desktop.ini", "thumbs.db"})
# Notes and exported pictures often lie beside the replays that they are about.
_NEVER_REPLAYS = (".gif", ".html", ".md", ".png", ".svg")


def find_files(path: str | os.PathLike[str], on_error: Callable[[OSError], None]) -> Iterator[str]:
    """Yield `path` itself or, for a folder, the files at any depth in it, sorted by name.

    Hidden files, notes and pictures in a folder are passed over. A folder that cannot be listed
    goes to `on_error`, and the rest are still searched.
    """
    top = os.fspath(path)
    if not os.path.isdir(top):
        yield top
        return
    # Links may lead to one folder twice, or in a circle.
    visited = set()
    for folder, subfolders, names in os.walk(top, onerror=on_error, followlinks=True):
        real = os.path.realpath(folder)
        if real in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders[:] = sorted(filter(_is_visible, subfolders))
        for name in sorted(names):
            file = os.path.join(folder, name)
            if is_wanted([name]) and not _is_special(file):
                yield file


def is_wanted(steps: Sequence[str]) -> bool:
    """Whether to read the file that these names lead to, in a folder or an archive."""
    return all(map(_is_visible, steps)) and not "/".join(steps).lower().endswith(_NEVER_REPLAYS)


def _is_visible(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _SYSTEM_LITTER


def _is_special(file: str) -> bool:
    """A pipe or a device, which could keep a reader waiting for ever. A broken link is not."""
    return not os.path.isfile(file) and os.path.exists(file)
