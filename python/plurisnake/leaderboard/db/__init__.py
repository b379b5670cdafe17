"""The schema, transactions, migrations and backups, on SQLite or PostgreSQL.

Each feature has its own queries. A query is a function that takes the open transaction of
`Database.read` or `Database.write`.
"""

from plurisnake.leaderboard.db.database import Database, Transaction
from plurisnake.leaderboard.db.errors import StoreError

__all__ = ["Database", "StoreError", "Transaction"]
