"""How much one player or one address may ask for."""

from dataclasses import dataclass, fields


@dataclass(frozen=True, kw_only=True)
class Limits:
    """Rates are kept by each process. Daily quotas are kept in the database, by UTC day."""

    address_rate: float = 50
    """Requests a second from one address."""
    player_rate: float = 10
    """Requests a second with one token or login."""
    burst_seconds: float = 5
    """How many seconds' worth of requests may come at once."""
    daily_signups: int = 100
    """From one address."""
    daily_tickets: int = 200
    """For one player."""
    daily_bytes: int = 8 * 2**20
    """Of one player's accepted replays."""

    def __post_init__(self) -> None:
        for field in fields(self):
            if not getattr(self, field.name) > 0:
                raise ValueError(f"{field.name} must be above 0")
