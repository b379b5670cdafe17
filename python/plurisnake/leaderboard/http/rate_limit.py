"""Rate limits, kept in this process and in bounded memory."""

import ipaddress
import math
import time
from collections import OrderedDict
from collections.abc import Hashable
from typing import Literal

from starlette.types import Scope

from plurisnake.leaderboard.http.proxies import host_of, parse_address
from plurisnake.leaderboard.limits import Limits
from plurisnake.leaderboard.refusals import Refusal

REMEMBERED = 50_000
# Reading or writing this much costs the server about as much as a small request does.
BYTES_PER_REQUEST = 16 * 1024
# One subscriber commonly holds a whole IPv6 network of this size.
IPV6_PREFIX = 64


class RateLimiter:
    """A leaky bucket for each sender. When there are too many, the longest silent is forgotten."""

    def __init__(self, limits: Limits | None, sender: Literal["address", "player"]) -> None:
        rate: float = getattr(limits, f"{sender}_rate") if limits else math.inf
        self._interval = 1 / rate
        self._tolerance = max(limits.burst_seconds - self._interval, 0) if limits else 0
        self.burst = self._tolerance * rate if self._interval else 0
        self.message = f"too many requests from this {sender}: the limit is {rate:g} a second"
        if sender == "address":
            self.message += ", and a large one counts as several"
        self._drained_at: OrderedDict[Hashable, float] = OrderedDict()

    def __len__(self) -> int:
        return len(self._drained_at)

    def admit(self, sender: Hashable, requests: float = 1, *, forgiven: float = 0) -> None:
        """Counts requests, or refuses if the bucket, less the `forgiven` ones, is already full."""
        if not self._interval:
            return
        now = time.monotonic()
        drained_at = max(self._drained_at.pop(sender, now), now)
        wait = drained_at - now - self._tolerance
        is_full = wait > forgiven * self._interval
        self._drained_at[sender] = drained_at + (0 if is_full else requests * self._interval)
        if len(self._drained_at) > REMEMBERED:
            self._drained_at.popitem(last=False)
        if is_full:
            raise Refusal("rate_limited", self.message, retry_after=wait)

    def seconds_until_half_full(self, sender: Hashable) -> float:
        return max(self._drained_at.get(sender, 0) - time.monotonic() - self._tolerance / 2, 0)


class Meter:
    """Counts one request against its sender's rate, and counts it again for its size.

    A request is never refused for its own size, only for what its sender's others have cost.
    """

    def __init__(self, limiter: RateLimiter, sender: Hashable) -> None:
        limiter.admit(sender)
        self._limiter = limiter
        self.sender = sender
        self._counted = 1
        self._bytes = 0

    def count(self, size: int, *, may_refuse: bool) -> bool:
        """Says whether the size has made the request count once more."""
        self._bytes += size
        if more := 1 + self._bytes // BYTES_PER_REQUEST - self._counted:
            forgiven = self._counted if may_refuse else math.inf
            self._limiter.admit(self.sender, more, forgiven=forgiven)
            self._counted += more
        return more > 0

    def pause(self) -> float:
        """The seconds that hold a stream to the rate, and leave room for the sender's others."""
        return self._limiter.seconds_until_half_full(self.sender)

    def check_burst(self) -> None:
        """Refuses once the sender has cost more than all the small requests of a burst would."""
        self._limiter.admit(self.sender, 0, forgiven=self._counted + self._limiter.burst)


def address_of(scope: Scope) -> str:
    """The client's address as the ASGI server gives it. No header is read here."""
    return network_of(host_of(scope))


def network_of(host: str) -> str:
    """What counts as one client: an IPv4 address, or an IPv6 network."""
    if ":" not in host or (address := parse_address(host)) is None:
        return host
    if address.version == 6:
        return str(ipaddress.IPv6Network((int(address), IPV6_PREFIX), strict=False))
    return str(address)
