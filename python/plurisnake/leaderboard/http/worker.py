"""One process of `plurisnake serve`: the application, and what Granian leaves undone around it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Awaitable, Callable

from starlette.types import ASGIApp, Receive, Scope, Send

from plurisnake.leaderboard.http import connections, gate
from plurisnake.leaderboard.http.proxies import TrustedProxies

# Long enough for a request that waits on a hung database to get its 503.
SHUTDOWN_SECONDS = gate.RESPONSE_SECONDS + 5
# A request takes the GIL back dozens of times, and each time waits this long for a busy thread.
SWITCH_SECONDS = 0.0002
# More than the requests in flight hold, which the collector would otherwise walk again and again.
YOUNG_OBJECTS = 20_000


def load(
    make_app: Callable[[], ASGIApp],
    *,
    port: int,
    most_connections: int,
    proxies: TrustedProxies,
    root_path: str,
) -> ASGIApp:
    app = make_app()
    if root_path:
        app = _under(root_path, app)
    app = proxies.wrap(app)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    threading.Thread(
        target=connections.watch, args=(port, most_connections, proxies), daemon=True
    ).start()
    # Otherwise each full collection walks every module's objects, and holds up all requests.
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    sys.setswitchinterval(SWITCH_SECONDS)
    return app


def _under(root_path: str, app: ASGIApp) -> ASGIApp:
    """In ASGI a path begins with the root path, which the proxy has taken off."""

    def prefixed(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "http":
            scope.update(root_path=root_path, path=root_path + scope["path"])
        return app(scope, receive, send)

    return prefixed


def _exit_with_parent() -> None:
    """Exit if the parent is killed, or this worker keeps the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
        time.sleep(SHUTDOWN_SECONDS)
        os._exit(1)
