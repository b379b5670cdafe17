"""A webhook's receiver, and how an event is signed and posted to it: see standardwebhooks.com."""

import hmac
import os
import string
import time
from base64 import b64decode, b64encode
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import quote, urlsplit

from plurisnake import __version__, api
from plurisnake.leaderboard import serialize

SECRET_VARIABLE = "PLURISNAKE_WEBHOOK_SECRET"
SECRET_PREFIX = "whsec_"
SHORTEST_KEY_BYTES = 16
TIMEOUT_SECONDS = 15
LONGEST_RESPONSE_BYTES = 64 * 1024
_CONNECTIONS: dict[str, type[HTTPConnection]] = {"http": HTTPConnection, "https": HTTPSConnection}


class NotDelivered(Exception):
    """Its message is fit for the log."""


class Receiver:
    """Keeps one connection between events, and follows no redirect."""

    def __init__(self, url: str, secret: str | None) -> None:
        self._connection, self._target = _parse_url(url.strip())
        self._key = _parse_secret(secret or os.environ.get(SECRET_VARIABLE))

    def post(self, event: api.Event) -> None:
        body = serialize.to_bytes(event)
        try:
            self._connection.request("POST", self._target, body, self._headers(event.id, body))
            with self._connection.getresponse() as response:
                response.read(LONGEST_RESPONSE_BYTES)
                if not response.isclosed():
                    self.close()
        except (OSError, HTTPException) as error:
            self.close()
            raise NotDelivered(repr(error)) from None
        if response.status // 100 != 2:
            raise NotDelivered(f"it responded with {response.status}")

    def close(self) -> None:
        self._connection.close()

    def _headers(self, id: int, body: bytes) -> dict[str, str]:
        # The real time, since the receiver compares it with its own.
        timestamp = int(time.time())
        signature = hmac.digest(self._key, b"%d.%d.%b" % (id, timestamp, body), "sha256")
        return {
            "Content-Type": "application/json",
            "User-Agent": f"plurisnake/{__version__}",
            "webhook-id": str(id),
            "webhook-timestamp": str(timestamp),
            "webhook-signature": f"v1,{b64encode(signature).decode()}",
        }


def _parse_url(url: str) -> tuple[HTTPConnection, str]:
    with suppress(ValueError, KeyError, HTTPException):
        parts = urlsplit(url)
        kind = _CONNECTIONS[parts.scheme]
        if parts.hostname and parts.username is None:
            host, port = parts.hostname.encode("idna").decode(), parts.port or kind.default_port
            target = (parts.path or "/") + (parts.query and f"?{parts.query}")
            return kind(host, port, timeout=TIMEOUT_SECONDS), quote(target, safe=string.punctuation)
    raise ValueError(
        "a webhook is a URL such as https://example.com/events, with no user or password"
    )


def _parse_secret(secret: str | None) -> bytes:
    text = (secret or "").strip().removeprefix(SECRET_PREFIX)
    with suppress(ValueError):
        key = b64decode(text + "=" * (-len(text) % 4), validate=True)
        if len(key) >= SHORTEST_KEY_BYTES:
            return key
    raise ValueError(
        f"a webhook needs a secret in {SECRET_VARIABLE}: {SECRET_PREFIX} and then at least "
        f"{SHORTEST_KEY_BYTES} random bytes in Base64, as from `openssl rand -base64 32`"
    )
