"""Connects the features to each other, for the server and for `admin`."""

from typing import Any

from plurisnake.leaderboard.context import Competition, Hooks
from plurisnake.leaderboard.db import Database
from plurisnake.leaderboard.moderation import erasure
from plurisnake.leaderboard.scores import backfill, holds

_HOOKS = Hooks(
    user_enrolled=erasure.restore_kept,
    round_changed=holds.enforce,
    series_changed=backfill.total_series,
)


def competition_in(database: Database, **options: Any) -> Competition:
    return Competition(database, _HOOKS, **options)
