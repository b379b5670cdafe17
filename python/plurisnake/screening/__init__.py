"""Pure functions from replays to flags, shared by the leaderboard and the audit.

A replay proves that a score is possible, never that a person found it. So nothing here rejects:
a flag is a suspicion, with the evidence that a moderator needs to judge it.

>>> import plurisnake as ps
>>> from plurisnake import screening
>>> replay = ps.load("replays/samples/wipeout.msgpack")
>>> [flag.kind for flag in screening.timing_flags(replay.replace(times=None))]
['no_times']
"""

from plurisnake._native import (
    ENTRIES_PER_KEY,
    FIELD_SIZE,
    KEYS_VERSION,
    MAX_CANDIDATES,
    MAX_KEYS,
    Trace,
    shortlist,
)
from plurisnake.screening.checks import (
    copy,
    even_pace,
    hints,
    no_times,
    solver_habit,
    solver_like,
    solver_outlier,
    sudden_rise,
    timing_flags,
    too_fast,
    too_soon,
)
from plurisnake.screening.copies import Entry, Field, Overlap, nearest, overlap
from plurisnake.screening.flag import Flag, Thresholds, weight
from plurisnake.screening.index import CopyIndex
from plurisnake.screening.leaders import LEADERS, FieldPoints
from plurisnake.screening.placings import Placing
from plurisnake.screening.signals import KINDS

__all__ = [
    "ENTRIES_PER_KEY",
    "FIELD_SIZE",
    "KEYS_VERSION",
    "KINDS",
    "LEADERS",
    "MAX_CANDIDATES",
    "MAX_KEYS",
    "CopyIndex",
    "Entry",
    "Field",
    "FieldPoints",
    "Flag",
    "Overlap",
    "Placing",
    "Thresholds",
    "Trace",
    "copy",
    "even_pace",
    "hints",
    "nearest",
    "no_times",
    "overlap",
    "shortlist",
    "solver_habit",
    "solver_like",
    "solver_outlier",
    "sudden_rise",
    "timing_flags",
    "too_fast",
    "too_soon",
    "weight",
]
