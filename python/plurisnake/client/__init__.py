"""A small client for a leaderboard. It needs no extra.

`Client` is a player, `Moderator` judges cases, and `Operator` is the game's own backend.
"""

from plurisnake.api import (
    Account,
    Action,
    Activity,
    Case,
    DayStats,
    Entry,
    Event,
    KeyHolder,
    LinkCode,
    OperatorRound,
    Pattern,
    Receipt,
    Round,
    Row,
    Series,
    Session,
    Site,
    Ticket,
)
from plurisnake.client.connection import LeaderboardError
from plurisnake.client.moderator import Moderator
from plurisnake.client.operator import Operator
from plurisnake.client.player import Client

__all__ = [
    "Account",
    "Action",
    "Activity",
    "Case",
    "Client",
    "DayStats",
    "Entry",
    "Event",
    "KeyHolder",
    "LeaderboardError",
    "LinkCode",
    "Moderator",
    "Operator",
    "OperatorRound",
    "Pattern",
    "Receipt",
    "Round",
    "Row",
    "Series",
    "Session",
    "Site",
    "Ticket",
]
