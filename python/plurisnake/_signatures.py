"""The signatures of constructors that take a game's options as `**options`."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import TypeVar, cast

from plurisnake._native import GAMES

Constructor = TypeVar("Constructor", bound=Callable[..., None])


def spelt_out(first: str, keywords: list[str], game: str | None) -> Signature:
    """A native constructor's signature. `first` has an `=` if it is optional."""
    name, is_optional, _ = first.partition("=")
    leading = Parameter(
        name, Parameter.POSITIONAL_OR_KEYWORD, default=None if is_optional else Parameter.empty
    )
    return Signature([leading, *_keywords(keywords, game)])


def shows_options(game: str) -> Callable[[Constructor], Constructor]:
    """List `rules` and the game's options in place of a Python constructor's `**options`."""

    def relabel(constructor: Constructor) -> Constructor:
        @wraps(constructor)
        def labelled(*arguments: object, **keywords: object) -> None:
            constructor(*arguments, **keywords)

        *own, _ = signature(constructor).parameters.values()
        vars(labelled)["__signature__"] = Signature([*own, *_keywords(["rules"], game)])
        return cast(Constructor, labelled)

    return relabel


def _keywords(names: list[str], game: str | None) -> list[Parameter]:
    """These, and one for each of the game's options, or with no game, for each of any game's."""
    defaults = dict.fromkeys(names) | {
        option["key"]: option["default"] if game else None
        for described in GAMES
        if game in (None, described["name"])
        for option in described["options"]
    }
    return [Parameter(key, Parameter.KEYWORD_ONLY, default=it) for key, it in defaults.items()]
