"""How much one player or one address may ask for."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from plurisnake.values import parse_int, parse_number


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Rates are kept by each process. Daily quotas are kept in the database, by UTC day."""

    address_rate: float = 50
    """Requests a second from one address."""
    player_rate: float = 10
    """Requests a second with one token or login."""
    burst_seconds: float = 5
    """How many seconds' worth of requests may come at once."""
    daily_signups: int = 1000
    """Sign-ups a day from one address, which a mobile carrier shares among many people."""
    idle_guests: int = 100_000
    """A guest with no score is deleted after 30 days, or once this many more have signed up."""
    daily_tickets: int = 200
    """Tickets a day for one player."""
    daily_bytes: int = 8 * 2**20
    """Bytes of accepted replays a day from one player."""
    daily_reports: int = 10
    """Reports a day from one player."""
    address_guesses: int = 10
    """Wrong codes from one address in five minutes."""
    total_guesses: int = 300
    """Wrong codes from everyone in five minutes."""

    def __post_init__(self) -> None:
        for field in fields(self):
            if not getattr(self, field.name) > 0:
                raise ValueError(f"{field.name} must be above 0")


def parse(settings: Iterable[str]) -> Limits:
    """Reads settings such as `daily_signups=5000`."""
    kinds = {it.name: parse_int if it.type is int else parse_number for it in fields(Limits)}
    given: dict[str, Any] = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        if (name := name.strip().lower().replace("-", "_")) not in kinds:
            raise ValueError(f"there is no limit {name!r}: the limits are {', '.join(kinds)}")
        try:
            given[name] = kinds[name](value)
        except ValueError:
            number = "a whole number" if kinds[name] is parse_int else "a number"
            raise ValueError(f"{name} takes {number}, as in {name}=10, not {value!r}") from None
    return Limits(**given)
