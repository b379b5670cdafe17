"""Each game's options in each revision, as the manual's table has them."""

from itertools import product

# Revision 1 has only the first of each game's.
DEFAULTS = {
    "wipeout": {"move_limit": 100, "rounding": "nearest", "whole_percent": False},
    "snake": {"crossing": False, "tail_blocks": True, "loops": True},
}
_READINGS = {
    "wipeout": {"rounding": ("nearest", "down"), "whole_percent": (False, True)},
    "snake": {"crossing": (False, True), "tail_blocks": (True, False), "loops": (True, False)},
}


def defaults(game, rules):
    return dict(list(DEFAULTS[game].items())[: 1 if rules == 1 else None])


def combinations(game):
    """Every way to set the game's options but `move_limit`, the defaults first."""
    readings = _READINGS[game]
    return [dict(zip(readings, values, strict=True)) for values in product(*readings.values())]
