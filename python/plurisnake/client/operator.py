"""The side of a game's own backend, which holds the operator's key."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime, timedelta
from typing import Any, TypeAlias

from plurisnake import api, values
from plurisnake._native import Puzzle, Replay
from plurisnake.api import (
    Account,
    Event,
    KeyHolder,
    OperatorRound,
    Pattern,
    Receipt,
    Row,
    Series,
    Site,
)
from plurisnake.api.records import ABSENT, Absent
from plurisnake.client.connection import path, user_id
from plurisnake.client.moderator import Moderator

_ROUNDS = "/v1/operator/rounds"
_SERIES = "/v1/operator/series"
_DAILY = "/v1/operator/daily"
_EVENTS = "/v1/operator/events"
_MODERATORS = "/v1/operator/moderators"
_SIGNALS = "/v1/operator/signals"
_SITE = "/v1/operator/site"
_PUZZLES = "/v1/operator/puzzles"
_READERS: dict[str, Callable[[object], object]] = {
    "opens_at": api.time_or_now,
    "closes_at": api.time_or_now,
    "time_limit": values.parse_seconds,
}

Duration: TypeAlias = int | timedelta | str


class Operator(Moderator):
    """Talks to the operator's routes of the leaderboard at `url`. It retries as `Client` does."""

    def set_round(
        self,
        id: str,
        puzzle: Puzzle | Mapping[str, Any] | str | Absent = ABSENT,
        *,
        title: str | Absent | None = ABSENT,
        opens_at: datetime | str | Absent | None = ABSENT,
        closes_at: datetime | str | Absent | None = ABSENT,
        attempts: int | Absent | None = ABSENT,
        time_limit: Duration | Absent | None = ABSENT,
        tie_break: api.TieBreak | Absent | None = ABSENT,
        hold_top: int | Absent | None = ABSENT,
    ) -> OperatorRound:
        """Make or change a round. What is left out keeps its value, and None resets it.

        For a secret deal, give a game's name, or keys with no seed. A time may be "now".
        """
        form = _given(
            title=title,
            puzzle={"game": puzzle} if isinstance(puzzle, str) else puzzle,
            opens_at=opens_at,
            closes_at=closes_at,
            attempts=attempts,
            time_limit=time_limit,
            tie_break=tie_break,
            hold_top=hold_top,
        )
        return self._server.fetch(OperatorRound, "PUT", path(_ROUNDS, id), form)

    def round(self, id: str) -> OperatorRound:
        """A round with its puzzle, also before it opens."""
        return self._server.fetch(OperatorRound, "GET", path(_ROUNDS, id))

    def remove_round(self, id: str) -> None:
        """Remove a round that has had no ticket and no entry."""
        self._server.send("DELETE", path(_ROUNDS, id), once=True)

    def set_series(
        self,
        id: str,
        rounds: Iterable[str] | Absent = ABSENT,
        *,
        title: str | Absent | None = ABSENT,
        scale: api.Scale | Absent | None = ABSENT,
        best: int | Absent | None = ABSENT,
    ) -> Series:
        """Make or change a series of these rounds. What is left out keeps its value."""
        if rounds is not ABSENT:
            rounds = [rounds] if isinstance(rounds, str) else list(rounds)
        form = _given(title=title, rounds=rounds, scale=scale, best=best)
        return self._server.fetch(Series, "PUT", path(_SERIES, id), form)

    def set_season(
        self,
        id: str,
        game: str,
        first_day: date | str | Absent | None = ABSENT,
        last_day: date | str | Absent | None = ABSENT,
        *,
        title: str | Absent | None = ABSENT,
        scale: api.Scale | Absent | None = ABSENT,
        best: int | Absent | None = ABSENT,
    ) -> Series:
        """Make or change a series of a game's days. An end that is None, or never set, is open."""
        days = {"from": first_day, "to": last_day}
        form = _given(title=title, game=game, scale=scale, best=best, **days)
        return self._server.fetch(Series, "PUT", path(_SERIES, id), form)

    def series(self, id: str) -> Series:
        """A series, which says whether it is `final`."""
        return self._server.fetch(Series, "GET", path("/v1/series", id))

    def remove_series(self, id: str) -> None:
        """Remove a series and its ranking. Its rounds stay."""
        self._server.send("DELETE", path(_SERIES, id), once=True)

    def ranking(self, id: str) -> Iterator[Row]:
        """The rows of a round or a series, each with its `user`."""
        # A ranking is public, so with a wrong key it would come without users and with no error.
        self.site()
        return self._server.pages(Row, path("/v1/rankings", id), "entries")

    def events(self, after: int = 0) -> Iterator[Event]:
        """The events so far, the oldest first. To go on later, give the last one's id."""
        while page := self._server.fetch(
            api.Events, "GET", path(_EVENTS, after=after, limit=api.MAX_EVENTS)
        ).events:
            yield from page
            after = page[-1].id

    def set_daily(
        self,
        game: str,
        *,
        attempts: int | Absent | None = ABSENT,
        time_limit: Duration | Absent | None = ABSENT,
        tie_break: api.TieBreak | Absent | None = ABSENT,
        hold_top: int | Absent | None = ABSENT,
        **options: Any,
    ) -> Pattern:
        """Change the terms, and the options of a `Puzzle`, of daily rounds that are not stored yet.

        What is left out keeps its value, and None resets it.
        """
        form = _given(
            puzzle=options,
            attempts=attempts,
            time_limit=time_limit,
            tie_break=tie_break,
            hold_top=hold_top,
        )
        return self._server.fetch(Pattern, "PUT", path(_DAILY, game), form)

    def daily(self, game: str) -> Pattern:
        """The pattern that a game's daily rounds are made from."""
        return self._server.fetch(Pattern, "GET", path(_DAILY, game))

    def set_puzzle(self, puzzle: Puzzle, day: date | str = "today") -> None:
        """Set the puzzle of a day that has had no ticket and no entry."""
        self._server.call("PUT", path(_PUZZLES, puzzle.game, day), puzzle)

    def puzzle(self, game: str, day: date | str = "today") -> Puzzle:
        """Any day's puzzle, also a future one."""
        return self._server.fetch(api.DayPuzzle, "GET", path(_PUZZLES, game, day)).puzzle

    def site(self) -> Site:
        """The site's title, logo, colour, login page and daily games."""
        return self._server.fetch(Site, "GET", _SITE)

    def set_site(
        self,
        *,
        title: str | Absent | None = ABSENT,
        logo: str | Absent | None = ABSENT,
        accent: str | Absent | None = ABSENT,
        login_url: str | Absent | None = ABSENT,
        games: list[str] | Absent | None = ABSENT,
    ) -> Site:
        """Change the site's settings. What is left out keeps its value, and None resets it."""
        change: Any = api.SiteChange
        return self._server.fetch(
            Site, "PATCH", _SITE, change(title, logo, accent, login_url, games)
        )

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
        form = api.SignalChange(threshold, silent, reset)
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
        form = api.TokenRequest(user_id(user), name, keep_others, code)
        return self._server.fetch(Account, "POST", "/v1/operator/tokens", form, once=bool(code))

    def issue_key(self, moderator: str) -> str:
        """Give a moderator a key of their own, in place of any that they had."""
        return self._server.fetch(
            api.ModeratorKey, "POST", _MODERATORS, api.KeyRequest(moderator)
        ).key

    def revoke_key(self, moderator: str) -> None:
        """Revoke a moderator's key. The log keeps what they did."""
        self._server.send("DELETE", path(_MODERATORS, moderator), once=True)

    def moderators(self) -> Iterator[KeyHolder]:
        """The moderators who have a key."""
        return self._server.pages(KeyHolder, _MODERATORS, "moderators")

    def submit(
        self, round: str, replay: Replay | bytes, user: str | int, name: str | None = None
    ) -> Receipt:
        """Send a game that a user played without a ticket. A day is `wipeout-2026-12-25`."""
        route = path(_ROUNDS, round, "scores", user=user_id(user), name=name)
        return self._server.submit(route, replay)

    def stats(self, days: int = api.DEFAULT_STATS_DAYS) -> list[api.DayStats]:
        """Each day's players, tickets, scores and refusals, the oldest first, up to today."""
        return self._server.fetch(api.Stats, "GET", path("/v1/operator/stats", days=days)).days


def _given(**arguments: Any) -> dict[str, Any]:
    """The arguments that were passed, with times and durations read as the commands read them."""
    given = {key: value for key, value in arguments.items() if value is not ABSENT}
    for key, read in _READERS.items():
        try:
            if given.get(key) is not None:
                given[key] = read(given[key])
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
    return given
