"""Keeps clients from using up a worker's connections or memory by doing nothing.

Granian caps the connections and closes idle ones. It has no limit for one address, and none on
the time to read a response, so this works on the worker's sockets from outside.
"""

import os
import socket
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from plurisnake.leaderboard.http.proxies import TrustedProxies
from plurisnake.leaderboard.http.rate_limit import network_of

MAX_CONNECTIONS = 8192
OTHER_FILES = 128
UNREAD_SECONDS = 15
SWEEP_SECONDS = 0.25
# However full the worker is, an address keeps as many as a browser or two would open.
FAIR_SHARE = 16
_OPEN_FILES = "/dev/fd"


def raise_file_limit() -> int:
    """Raises the limit on open files, if it may, and gives the connections that then fit."""
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    allowed, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + OTHER_FILES
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return max(wanted - OTHER_FILES, wanted // 2)


def watch(port: int, most: int, proxies: TrustedProxies) -> None:
    """Runs for as long as the worker does."""
    if not os.path.isdir(_OPEN_FILES):
        return
    while not _limit_unread_responses(port):
        time.sleep(SWEEP_SECONDS / 10)
    while True:
        time.sleep(SWEEP_SECONDS)
        with suppress(OSError):
            if len(os.listdir(_OPEN_FILES)) > most * 3 // 4:
                _drop_excess(port, most // 2, proxies)


def _limit_unread_responses(port: int) -> bool:
    """Has Linux drop a client that takes none of its response. Says False until Granian listens."""
    if sys.platform != "linux":
        return True
    is_listening = False
    # Connections inherit the option. The second pass finds any that came before it was set.
    for _ in range(2):
        for descriptor in _descriptors():
            with suppress(OSError), _borrowed(descriptor, port) as ours:
                ours.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_SECONDS * 1000)
                is_listening |= bool(ours.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN))
    return is_listening


def _drop_excess(port: int, keep: int, proxies: TrustedProxies) -> None:
    """Hangs up on the addresses that hold the most connections, until only `keep` are left."""
    held, total = defaultdict(list), 0
    for descriptor in _descriptors():
        with suppress(OSError), _borrowed(descriptor, port) as connection:
            peer = connection.getpeername()
            total += 1
            if peer[0] not in proxies:
                held[network_of(peer[0])].append((descriptor, peer))
    spare = sorted(
        (place, *connection)
        for own in held.values()
        for place, connection in enumerate(own[FAIR_SHARE:])
    )
    for _, descriptor, peer in spare[::-1][: max(total - keep, 0)]:
        with suppress(OSError), _borrowed(descriptor, port) as connection:
            if connection.getpeername() == peer:
                connection.shutdown(socket.SHUT_RDWR)


def _descriptors() -> list[int]:
    return sorted(map(int, os.listdir(_OPEN_FILES)))


@contextmanager
def _borrowed(descriptor: int, port: int) -> Iterator[socket.socket]:
    """Raises OSError unless this is a socket on the port.

    It is neither copied nor closed, since closing a copy of SQLite's file would drop its locks.
    """
    borrowed = socket.socket(fileno=descriptor)
    try:
        is_tcp = borrowed.family in (socket.AF_INET, socket.AF_INET6)
        if not is_tcp or borrowed.getsockname()[1] != port:
            raise OSError("not a socket of the server")
        yield borrowed
    finally:
        borrowed.detach()
