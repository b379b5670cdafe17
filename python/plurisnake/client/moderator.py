"""A moderator's side of a leaderboard."""

from collections.abc import Iterable, Iterator
from typing import Any, get_args

from plurisnake import api, values
from plurisnake.api import Action, Activity, Case
from plurisnake.client.connection import Connection, checked_address, path

_CASES = "/v1/operator/cases"
_PLAYERS = "/v1/operator/players"
_ACTIONS = "/v1/operator/actions"


class Moderator:
    """Judges cases at `url`, with a moderator's key or the operator's. Every action is logged."""

    def __init__(self, url: str, key: str, *, timeout: float = 30, retries: int = 3) -> None:
        self._server = Connection(checked_address(url), key, timeout, retries)

    def cases(self) -> Iterator[Case]:
        """The open cases, the weightiest first."""
        return self._server.pages(Case, _CASES, "cases")

    def case(self, player: int) -> dict[str, Any]:
        """A player's `case`, open `flags` and `reports`, and their history under `player`."""
        return self._server.call("GET", path(_CASES, player))

    def evidence(self, entry: int) -> dict[str, Any]:
        """An entry with its flags. Its `replay`, the solver's and the `nearest` are in Base64."""
        return self._server.call("GET", path("/v1/operator/entries", entry))

    def leaders(self, round: str, limit: int = api.DEFAULT_LEADERS) -> api.Leaders:
        """A round's leaders, with their solver points against those of its `field`."""
        route = path("/v1/operator/rounds", round, "leaders", limit=limit)
        return self._server.fetch(api.Leaders, "GET", route)

    def find(self, name: str | None = None, *, user: str | int | None = None) -> int:
        """The id of the player with this name, or of one of the backend's users."""
        return self._server.fetch(api.Player, "GET", path(_PLAYERS, name=name, user=user)).id

    def activity(self, player: int) -> Iterator[Activity]:
        """A player's tickets, scores and refused games, the newest first."""
        return self._server.pages(Activity, path(_PLAYERS, player, "activity"), "activity")

    def judge(
        self,
        player: int,
        outcome: api.Outcome,
        reason: str,
        *,
        rounds: Iterable[str] = (),
        version: str | None = None,
        group: bool | Iterable[int] = False,
    ) -> list[tuple[api.Verb, int]]:
        """Clear a case, hide the player's entries in its round or in `rounds`, or ban them.

        With `group=True`, or with some of the case's `group`, the same is decided for them.
        With the `version` that `case` gave, a case that has changed since is not cleared or
        hidden. Gives the steps with which `act` undoes the judgement.
        """
        named = [rounds] if isinstance(rounds, str) else list(rounds)
        outcome = values.parse_choice(outcome, get_args(api.Outcome))
        others = group if isinstance(group, bool) else list(group)
        request = api.JudgementRequest(reason, outcome, named, version, others)
        return self._act(path(_CASES, player, "judgement"), request)

    def act(self, steps: Iterable[tuple[api.Verb, int]], reason: str) -> list[tuple[api.Verb, int]]:
        """Take steps such as `("dismiss", 3)`, all or none. Gives the steps that undo them."""
        return self._act(_ACTIONS, api.StepsRequest(reason, [api.Step(*step) for step in steps]))

    def log(self, moderator: str | None = None) -> Iterator[Action]:
        """What was done and why, by anyone or by one moderator, the newest first."""
        return self._server.pages(Action, _ACTIONS, "actions", moderator=moderator)

    def _act(self, route: str, request: object) -> list[tuple[api.Verb, int]]:
        undo = self._server.fetch(api.Undo, "POST", route, request, once=True).undo
        return [(step.verb, step.id) for step in undo]
