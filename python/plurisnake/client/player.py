"""A player's side of a leaderboard."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date
from typing import Any, get_args

from plurisnake import api, values
from plurisnake._native import Replay
from plurisnake.api import Account, Entry, LinkCode, Receipt, Round, Row, Series, Session, Ticket
from plurisnake.client.connection import Connection, checked_address, path

_ME = "/v1/players/me"


class Client:
    """Talks to the leaderboard at `url`, as the player whose token it holds.

    A call that is safe to repeat is tried `retries` more times when the server is busy or down.
    """

    def __init__(
        self, url: str, token: str | None = None, *, timeout: float = 30, retries: int = 3
    ) -> None:
        self.url = checked_address(url)
        self.token = token
        self._connection = Connection(self.url, token, timeout, retries)

    def sign_up(self, name: str | None = None) -> Account:
        """Make a player, or a guest, and act as them. The token and recovery code come once."""
        retry_key = {"Idempotency-Key": secrets.token_hex()}
        return self._log_in("/v1/players", api.SignUpRequest(name), headers=retry_key)

    def log_in(self, code: str) -> Account:
        """Log in with a link code or the recovery code, and act as its player."""
        return self._log_in("/v1/sessions", api.LoginRequest(code))

    def link_code(self) -> LinkCode:
        """Get a code that logs another device in."""
        return self._server.fetch(LinkCode, "POST", f"{_ME}/link-codes")

    def new_recovery_code(self) -> str:
        """Get a recovery code that takes the place of the last."""
        return self._server.fetch(api.RecoveryCode, "POST", f"{_ME}/recovery-code").recovery_code

    def sessions(self) -> Iterator[Session]:
        """The devices that are logged in, the newest first."""
        return self._server.pages(Session, f"{_ME}/sessions", "sessions")

    def log_out(self, session: int | None = None) -> None:
        """End one session; by default, this one."""
        which = "current" if session is None else session
        self._server.send("DELETE", path(f"{_ME}/sessions", which), once=True)
        if session is None:
            self.token = None

    def log_out_others(self) -> None:
        """End every session but this one."""
        self._server.send("DELETE", f"{_ME}/sessions")

    def rename(self, name: str) -> str:
        """Gives the name as it will be shown."""
        return self._server.fetch(api.Player, "PATCH", _ME, api.NameRequest(name)).name

    def entries(self) -> Iterator[Entry]:
        """The player's games, the newest first."""
        return self._server.pages(Entry, f"{_ME}/entries", "entries")

    def streak(self) -> int:
        """The days in a row on which the player has scored, up to today or yesterday."""
        return self._server.fetch(api.Entries, "GET", f"{_ME}/entries?limit=1").streak

    def export(self) -> dict[str, Any]:
        """The player's `account` and `entries`, each with its replay in base 64."""
        return self._server.call("GET", f"{_ME}/export")

    def erase(self) -> None:
        """Erase the player and their replays, for good."""
        self._server.send("DELETE", _ME, once=True)
        self.token = None

    def rounds(
        self, *, state: str | None = None, game: str | None = None, series: str | None = None
    ) -> Iterator[Round]:
        """The rounds, the last to open first. `state` may be upcoming, open or closed."""
        query = {
            "state": state and values.parse_choice(state, get_args(api.RoundState)),
            "game": _game(game),
            "series": series,
        }
        return self._server.pages(Round, "/v1/rounds", "rounds", **query)

    def round(self, id: str) -> Round:
        """A round. Its `puzzle` is None until it has closed."""
        return self._server.fetch(Round, "GET", path("/v1/rounds", id))

    def all_series(self) -> Iterator[Series]:
        """Every series, in order of id."""
        return self._server.pages(Series, "/v1/series", "series")

    def series(self, id: str) -> Series:
        """A series, with its rounds or its days."""
        return self._server.fetch(Series, "GET", path("/v1/series", id))

    def ticket(self, game: str | None = None, *, round: str | None = None) -> Ticket:
        """Begin an attempt at a round, or at today's puzzle of a game."""
        return self._server.fetch(
            Ticket, "POST", "/v1/tickets", api.TicketRequest(round, _game(game))
        )

    def submit(self, replay: Replay | bytes, ticket: Ticket | str | None = None) -> Receipt:
        """Send a finished game. `ticket` may be left out when the replay holds it."""
        code = ticket.ticket if isinstance(ticket, Ticket) else ticket
        return self._server.submit("/v1/scores", replay, code)

    def leaderboard(self, game: str, day: date | str = "today") -> Iterator[Row]:
        """The rows from the top, fetched as they are needed. `day` may be `all-time`."""
        return self._server.pages(Row, path("/v1/leaderboards", game, day), "entries")

    def around(
        self, player: int, game: str, day: date | str = "today", *, limit: int = 11
    ) -> list[Row]:
        """A player's row, with its neighbours."""
        return self._rows(path("/v1/leaderboards", game, day, around=player, limit=limit))

    def ranking(self, id: str, *, players: Collection[int] | None = None) -> Iterator[Row]:
        """The rows of a round or a series. With `players`, these are ranked among themselves."""
        if players is not None and len(players) == 0:
            return iter(())
        friends = (
            None if players is None else ",".join(str(values.parse_id(each)) for each in players)
        )
        return self._server.pages(Row, path("/v1/rankings", id), "entries", players=friends)

    def ranking_around(self, player: int, id: str, *, limit: int = 11) -> list[Row]:
        """A player's row in a round or a series, with its neighbours."""
        return self._rows(path("/v1/rankings", id, around=player, limit=limit))

    def replay(self, id: int) -> Replay:
        """Fetch an entry's replay: the player's own, or anyone's once its round has closed."""
        return Replay.from_bytes(self._server.send("GET", path("/v1/replays", id))[1])

    def report(self, reason: str, *, entry: int | None = None, player: int | None = None) -> int:
        """Report an entry or a player to the moderators. Gives the report's id."""
        request = api.ReportRequest(reason, entry, player)
        return self._server.fetch(api.Reported, "POST", "/v1/reports", request).id

    @property
    def _server(self) -> Connection:
        self._connection.url, self._connection.token = self.url, self.token
        return self._connection

    def _log_in(self, route: str, request: object, **options: Any) -> Account:
        account = self._server.fetch(Account, "POST", route, request, **options)
        self.token = account.token
        return account

    def _rows(self, page: str) -> list[Row]:
        return self._server.fetch(api.Ranking, "GET", page).entries


def _game(name: str | None) -> str | None:
    """An unknown name is sent as it is: the server may be newer, and says which games it has."""
    with suppress(ValueError):
        return name and values.parse_game(name)
    return name
