"""Request rates, kept in this process and in bounded memory."""

import ipaddress
import math
import time
from collections import OrderedDict
from collections.abc import Hashable
from typing import Literal

from starlette.types import Scope

from plurisnake.leaderboard.competition.limits import Limits
from plurisnake.leaderboard.competition.refusals import Refusal

REMEMBERED = 50_000
# One subscriber commonly holds a whole IPv6 network of this size.
IPV6_PREFIX = 64


class Throttle:
    """A leaky bucket for each sender. When there are too many, the longest silent is forgotten."""

    def __init__(self, limits: Limits | None, sender: Literal["address", "player"]) -> None:
        rate: float = getattr(limits, f"{sender}_rate") if limits else math.inf
        self._interval = 1 / rate
        self._tolerance = max(limits.burst_seconds - self._interval, 0) if limits else 0
        self._complaint = f"too many requests from this {sender}: the limit is {rate:g} a second"
        self._drained_at: OrderedDict[Hashable, float] = OrderedDict()

    def __len__(self) -> int:
        return len(self._drained_at)

    def admit(self, sender: Hashable) -> None:
        if not self._interval:
            return
        now = time.monotonic()
        drained_at = max(self._drained_at.pop(sender, now), now)
        wait = drained_at - now - self._tolerance
        self._drained_at[sender] = drained_at if wait > 0 else drained_at + self._interval
        if len(self._drained_at) > REMEMBERED:
            self._drained_at.popitem(last=False)
        if wait > 0:
            raise Refusal("rate_limited", self._complaint, retry_after=wait)


def address_of(scope: Scope) -> str:
    """The client's address as the ASGI server gives it. No header is read here."""
    host: str = (scope.get("client") or ("unknown",))[0]
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), IPV6_PREFIX), False))
