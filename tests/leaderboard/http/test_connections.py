"""Clients that send too much before the body, send nothing, or read nothing."""

import select
import socket
import sys
from contextlib import ExitStack, suppress

import pytest

from tests.leaderboard.players import Site
from tests.leaderboard.servers import after_running, wait_for

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses what only Linux has")


def connect(server, source="127.0.0.1"):
    return socket.create_connection(("127.0.0.1", server.port), 60, (source, 0))


def is_closed(connection):
    with suppress(ConnectionError):
        return bool(select.select([connection], [], [], 0)[0]) and not connection.recv(2**16)
    return True


def test_endless_headers_and_idle_connections_are_cut_off(launch):
    server = launch("--verify-only", command=after_running("server.IDLE_SECONDS = 1")).wait()
    with connect(server) as connection, pytest.raises(ConnectionError):
        connection.sendall(b"GET /healthz HTTP/1.1\r\nX: " + b"x" * 2**26)

    with connect(server) as silent, connect(server) as finished, connect(server) as dawdling:
        finished.sendall(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        dawdling.sendall(b"GET /healthz HTTP/1.1\r\nX: ")
        with pytest.raises(ConnectionError):
            wait_for(lambda: dawdling.sendall(b"x"))
        wait_for(lambda: is_closed(silent) and is_closed(finished))


@only_linux
def test_a_client_that_reads_nothing_is_dropped(launch):
    patient = after_running("server.IDLE_SECONDS = 600; connections.UNREAD_SECONDS = 1")
    server = launch("--verify-only", "--no-rate-limit", command=patient).wait()
    (worker,) = server.workers()
    with connect(server) as deaf:

        def is_held():
            return deaf.getsockname() in (each.raddr for each in worker.net_connections())

        deaf.sendall(b"GET /openapi.json HTTP/1.1\r\nHost: x\r\n\r\n" * 1000)
        wait_for(lambda: select.select([deaf], [], [], 0)[0])
        wait_for(lambda: not is_held())


@only_linux
def test_one_address_cannot_use_up_the_open_files(launch):
    program = (
        "server.IDLE_SECONDS = 600\n"
        "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))"
    )
    server = launch(command=after_running(program)).wait()
    with ExitStack() as stack:
        neighbours = [stack.enter_context(connect(server, "127.0.0.3")) for _ in range(20)]
        for _ in range(300):
            stack.enter_context(connect(server, "127.0.0.2"))
        with Site(server.url) as site:
            site.sign_up("ada").ticket()
        assert not any(map(is_closed, neighbours))
    assert "ERROR" not in server.log
