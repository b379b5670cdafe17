"""A leaderboard that computes every score itself, from the replay. Needs the `server` extra.

`create_app` gives the ASGI application, to serve on its own or to mount in another.
"""

from plurisnake import extras

with extras.explained():
    from plurisnake.leaderboard.app import create_app
    from plurisnake.leaderboard.competition.limits import Limits
    from plurisnake.leaderboard.competition.users import User

__all__ = ["Limits", "User", "create_app"]
