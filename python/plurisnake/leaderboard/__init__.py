"""A leaderboard that computes every score itself, from the replay. Needs the `server` extra.

`create_app` gives the ASGI application, to serve on its own or to mount in another.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from plurisnake import extras

if TYPE_CHECKING:
    from plurisnake.leaderboard.accounts.users import User
    from plurisnake.leaderboard.app import create_app
    from plurisnake.leaderboard.limits import Limits

__all__ = ["Limits", "User", "create_app"]
_MODULES = {"Limits": "limits", "User": "accounts.users", "create_app": "app"}


def __getattr__(name: str) -> Any:
    """Imported on first use, so that `admin` and the audit do not load FastAPI."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with extras.explained():
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
