"""Which extra brings which package, so that a missing one is named with its remedy."""

from collections.abc import Iterator
from contextlib import contextmanager

_EXTRA_OF_PACKAGE = {
    "alembic": "server",
    "anyio": "server",
    "fastapi": "server",
    "granian": "server",
    "pydantic": "server",
    "prometheus_client": "server",
    "sqlalchemy": "server",
    "starlette": "server",
    "psycopg": "postgres",
    "gymnasium": "rl",
    "numpy": "rl",
    "dask": "cluster",
    "distributed": "cluster",
}


def advice(error: ModuleNotFoundError) -> str | None:
    """Say which extra to install, or give None when no extra brings the missing module."""
    package = (error.name or "").partition(".")[0]
    if extra := _EXTRA_OF_PACKAGE.get(package):
        return (
            f"{package} is not installed; it comes with the '{extra}' extra: "
            f"pip install 'plurisnake[{extra}]'"
        )
    return None


@contextmanager
def explained() -> Iterator[None]:
    """Make a failed import inside the block name the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        if message := advice(error):
            raise ModuleNotFoundError(message, name=error.name) from None
        raise
