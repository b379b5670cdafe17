"""The side of a game's own backend, which holds the operator's key."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, datetime
from typing import Any

from plurisnake._native import Puzzle, Replay
from plurisnake.client.answers import Account, KeyHolder, Pattern, Receipt, Round, Series, read
from plurisnake.client.connection import path
from plurisnake.client.moderator import Moderator

_ROUNDS = "/v1/operator/rounds"
_SERIES = "/v1/operator/series"
_DAILY = "/v1/operator/daily"
_MODERATORS = "/v1/operator/moderators"
_SIGNALS = "/v1/operator/signals"
_PUZZLES = "/v1/operator/puzzles"


class Operator(Moderator):
    """Talks to the operator's routes of the leaderboard at `url`. It retries as `Client` does."""

    def set_round(
        self,
        id: str,
        puzzle: Puzzle | Mapping[str, Any] | str,
        *,
        title: str | None = None,
        opens_at: datetime | None = None,
        closes_at: datetime | None = None,
        attempts: int | None = None,
        time_limit: int | None = None,
        hold_top: int | None = None,
    ) -> Round:
        """Make or replace a round. For a secret deal, give a game's name, or keys with no seed.

        `opens_at` keeps its value if it is left out. After a ticket or an entry, so do the rest.
        """
        keys = {"game": puzzle} if isinstance(puzzle, str) else puzzle
        form = {
            "title": title,
            "puzzle": keys.to_dict() if isinstance(keys, Puzzle) else dict(keys),
            "opens_at": opens_at and opens_at.isoformat(),
            "closes_at": closes_at and closes_at.isoformat(),
            "attempts": attempts,
            "time_limit": time_limit,
            "hold_top": hold_top,
        }
        return read(Round, self._server.call("PUT", path(_ROUNDS, id), form))

    def round(self, id: str) -> Round:
        """A round with its puzzle, also before it opens."""
        return read(Round, self._server.call("GET", path(_ROUNDS, id)))

    def remove_round(self, id: str) -> None:
        """Remove a round that has had no ticket and no entry."""
        self._server.send("DELETE", path(_ROUNDS, id), once=True)

    def set_series(self, id: str, rounds: Iterable[str], *, title: str | None = None) -> Series:
        """Make or replace a series of these rounds."""
        form = {"title": title, "rounds": [rounds] if isinstance(rounds, str) else list(rounds)}
        return read(Series, self._server.call("PUT", path(_SERIES, id), form))

    def set_season(
        self,
        id: str,
        game: str,
        first_day: date | str | None = None,
        last_day: date | str | None = None,
        *,
        title: str | None = None,
    ) -> Series:
        """Make or replace a series of a game's days. An end that is None is left open."""
        first, last = (None if day is None else str(day) for day in (first_day, last_day))
        form = {"title": title, "game": game, "from": first, "to": last}
        return read(Series, self._server.call("PUT", path(_SERIES, id), form))

    def remove_series(self, id: str) -> None:
        """Remove a series and its ranking. Its rounds stay."""
        self._server.send("DELETE", path(_SERIES, id), once=True)

    def set_daily(
        self,
        game: str,
        *,
        attempts: int | None = None,
        time_limit: int | None = None,
        hold_top: int | None = None,
        **options: Any,
    ) -> Pattern:
        """Set the terms, and the options of a `Puzzle`, for days that have no puzzle stored yet."""
        terms = {"attempts": attempts, "time_limit": time_limit, "hold_top": hold_top}
        form = {"puzzle": options, **terms}
        return read(Pattern, self._server.call("PUT", path(_DAILY, game), form))

    def daily(self, game: str) -> Pattern:
        return read(Pattern, self._server.call("GET", path(_DAILY, game)))

    def set_puzzle(self, puzzle: Puzzle, day: date | str = "today") -> None:
        """Set the puzzle of a day that has had no ticket and no entry."""
        self._server.call("PUT", path(_PUZZLES, puzzle.game, day), puzzle.to_dict())

    def puzzle(self, game: str, day: date | str = "today") -> Puzzle:
        """Any day's puzzle, also a future one."""
        return Puzzle(**self._server.call("GET", path(_PUZZLES, game, day))["puzzle"])

    def signals(
        self, game: str | None = None, *, round: str | None = None, sample: int | None = None
    ) -> list[dict[str, Any]]:
        """Each signal's threshold, and how the latest `sample` entries lie against it."""
        answer = self._server.call("GET", path(_SIGNALS, game=game, round=round, sample=sample))
        return list(answer["signals"])

    def set_signal(
        self,
        game: str,
        kind: str,
        *,
        threshold: float | None = None,
        silent: bool | None = None,
        reset: bool = False,
    ) -> dict[str, Any]:
        """Set a signal's threshold, or silence it. What is left out keeps its value."""
        form = {"threshold": threshold, "silent": silent, "reset": reset}
        return self._server.call("PATCH", path(_SIGNALS, game, kind), form)

    def token(
        self,
        user: str | int,
        name: str | None = None,
        *,
        keep_others: bool = False,
        code: str | None = None,
    ) -> Account:
        """Get a token for one of the backend's users. A link `code` makes its player theirs."""
        form = {"user": user, "name": name, "keep_others": keep_others, "code": code}
        answer = self._server.call("POST", "/v1/operator/tokens", form, once=code is not None)
        return read(Account, answer)

    def issue_key(self, moderator: str) -> str:
        """Give a moderator a key of their own, in place of any that they had."""
        return str(self._server.call("POST", _MODERATORS, {"name": moderator})["key"])

    def revoke_key(self, moderator: str) -> None:
        self._server.send("DELETE", path(_MODERATORS, moderator), once=True)

    def moderators(self) -> Iterator[KeyHolder]:
        return self._server.pages(KeyHolder, _MODERATORS, "moderators")

    def submit(
        self, round: str, replay: Replay | bytes, user: str | int, name: str | None = None
    ) -> Receipt:
        """Send a game that a user played without a ticket. A day is `wipeout-2026-12-25`."""
        return self._server.submit(path(_ROUNDS, round, "scores", user=user, name=name), replay)
