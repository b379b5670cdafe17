"""Finds a client's address behind trusted proxies."""

from collections.abc import Awaitable, Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from starlette.types import ASGIApp, Receive, Scope, Send

from plurisnake.leaderboard.http.request_head import header

_MAPPED_BITS = 96
_PROXY_HEADERS = (b"forwarded", b"x-forwarded-for", b"x-forwarded-proto", b"x-real-ip")


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Without the port that some proxies add, and as IPv4 if it is one mapped into IPv6."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    with suppress(ValueError):
        address = ip_address(text)
        return getattr(address, "ipv4_mapped", None) or address
    return None


def is_private_and_direct(scope: Scope) -> bool:
    """Whether a request comes from this machine or its private network, through no proxy."""
    return _is_private(scope) and not any(header(scope, name) for name in _PROXY_HEADERS)


def is_from_untrusted_proxy(scope: Scope) -> bool:
    """Whether a nearby proxy has named a client, and has been taken for the client itself."""
    hops = _hops(scope)
    client = parse_address(host_of(scope))
    return bool(hops) and _is_private(scope) and client not in map(parse_address, hops)


def host_of(scope: Scope) -> str:
    return str((scope.get("client") or ("unknown",))[0])


def _is_private(scope: Scope) -> bool:
    """A client with no address is on a Unix socket."""
    address = parse_address(host_of(scope))
    return address is None or not address.is_global


def _hops(scope: Scope) -> list[str]:
    listed = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    return [hop for hop in listed.decode("latin-1").split(",") if hop.strip()]


class TrustedProxies:
    def __init__(self, networks: Iterable[str]) -> None:
        self._networks = []
        for text in networks:
            network = ip_network(text.strip(), strict=False)
            if mapped := getattr(network.network_address, "ipv4_mapped", None):
                network = ip_network((mapped, network.prefixlen - _MAPPED_BITS))
            self._networks.append(network)

    def __contains__(self, host: str) -> bool:
        address = parse_address(host)
        return address is not None and any(address in network for network in self._networks)

    def wrap(self, app: ASGIApp) -> ASGIApp:
        """Believes the X-Forwarded headers of these proxies. Granian's own wrapper keeps ports."""

        def forwarded(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
            if scope["type"] == "http" and host_of(scope) in self:
                scope["client"] = (self._client(scope), 0)
                if (scheme := header(scope, b"x-forwarded-proto")) in ("http", "https"):
                    scope["scheme"] = scheme
            return app(scope, receive, send)

        return forwarded if self._networks else app

    def _client(self, scope: Scope) -> str:
        """The last hop that is not trusted. Those before it are the client's own claims."""
        hops = _hops(scope) or [host_of(scope)]
        client = next((hop for hop in reversed(hops) if hop not in self), hops[0])
        return str(parse_address(client) or "unknown")
