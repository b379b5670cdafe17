"""The leaderboard's Alembic scripts, which `leaderboard.db.migrations` runs.

They live here because migration 0002 imports 0001 by this path, and a released migration is never
edited.
"""
