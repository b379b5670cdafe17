"""A small client for a leaderboard. It needs no extra.

`Client` is a player, and `Operator` is the game's own backend.
"""

from plurisnake.client.answers import (
    Account,
    Entry,
    LinkCode,
    Pattern,
    Receipt,
    Round,
    Row,
    Series,
    Session,
    Ticket,
)
from plurisnake.client.connection import LeaderboardError
from plurisnake.client.operator import Operator
from plurisnake.client.player import Client

__all__ = [
    "Account",
    "Client",
    "Entry",
    "LeaderboardError",
    "LinkCode",
    "Operator",
    "Pattern",
    "Receipt",
    "Round",
    "Row",
    "Series",
    "Session",
    "Ticket",
]
