"""The leaderboard's tables, queries and migrations, on SQLite or PostgreSQL.

Nothing else in the package speaks SQL, and nothing here knows of HTTP. A query is a function that
takes the open transaction of `Database.read` or `Database.write`. None of this is public.
"""

from plurisnake.store.database import Database, Transaction
from plurisnake.store.errors import StoreError

__all__ = ["Database", "StoreError", "Transaction"]
