"""Where a database is: a SQLite file, or whatever libpq takes for PostgreSQL."""

import os
import re
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote, unquote

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from plurisnake.leaderboard.db.errors import StoreError

Location: TypeAlias = Path | dict[str, str]
"""A SQLite file, or libpq's parameters."""

_SCHEME = re.compile(r"\s*(\w+)(?:\+\w+)?://")
_KEYWORD = re.compile(r"\s*\w+\s*=")
# What follows the colon is a password unless it is a port.
_PASSWORD = re.compile(r"\A([^:/\[]*:)(?![0-9]+[/,?])([^@]*)@")
# libpq's own complaint would quote the text, password and all.
_UNREADABLE = (
    "the database's address cannot be read: give postgresql://user@host/name, "
    "or host=... dbname=..., or ./ before the name of a SQLite file"
)


def parse(location: str | os.PathLike[str]) -> Location:
    spelt = os.fspath(location)
    if scheme := _SCHEME.match(spelt):
        if scheme[1] in ("postgresql", "postgres"):
            rest = _PASSWORD.sub(_with_password_escaped, spelt[scheme.end() :].strip())
            return _parameters(f"postgresql://{rest}")
        if scheme[1] != "sqlite":
            advice = "give a SQLite file or a postgresql:// URL"
            raise StoreError(f"{scheme[1]} is not supported: {advice}")
        try:
            spelt = make_url(spelt).database or ""
        except (ArgumentError, ValueError):
            raise StoreError(_UNREADABLE) from None
    elif _is_keywords(spelt):
        return _parameters(spelt)
    elif "://" in spelt:
        raise StoreError(_UNREADABLE)
    if spelt in ("", ":memory:"):
        raise StoreError("a leaderboard promises that scores are on disk: name a SQLite file")
    return Path(os.path.abspath(os.path.expanduser(spelt)))


def _is_keywords(spelt: str) -> bool:
    """Whether this is like `host=db dbname=scores`, and not a file with `=` in its name."""
    return bool(_KEYWORD.match(spelt)) and ("password" in spelt or not os.path.exists(spelt))


def display_name(location: Location) -> str:
    """It holds no password."""
    if isinstance(location, Path):
        return str(location)
    user, host, port, name = (location.get(key, "") for key in ("user", "host", "port", "dbname"))
    login = user and f"{user}{':***' if 'password' in location else ''}@"
    place = "" if host.startswith("/") else f"[{host}]" if ":" in host else host
    return f"postgresql://{login}{place}{port and f':{port}'}/{name}"


def _with_password_escaped(found: re.Match[str]) -> str:
    """People paste a password as it is, with any `/`, `?` or `%` in it."""
    return f"{found[1]}{quote(unquote(found[2]), safe='')}@"


def _parameters(conninfo: str) -> dict[str, str]:
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise StoreError("PostgreSQL needs the postgres extra: plurisnake[postgres]") from None
    try:
        parameters = {key: str(value) for key, value in conninfo_to_dict(conninfo).items()}
    except (ProgrammingError, ValueError):
        raise StoreError(_UNREADABLE) from None
    # A piece of a misplaced password would be shown as the host, the port or the name.
    host, port, name = (parameters.get(key, "") for key in ("host", "port", "dbname"))
    if re.match("[^/]+@", host) or not re.fullmatch("[0-9,]*", port) or re.search("@.*/|=", name):
        raise StoreError(_UNREADABLE)
    return parameters
