"""The signatures of the native constructors, which take a game's options as `**options`."""

from inspect import Parameter, Signature

from plurisnake._native import GAMES


def spelt_out(first: str, keywords: list[str], game: str | None) -> Signature:
    """With a keyword for each of the game's options, or with no game, for each of any game's."""
    name, is_optional, _ = first.partition("=")
    defaults = dict.fromkeys(keywords) | {
        option["key"]: option["default"] if game else None
        for described in GAMES
        if game in (None, described["name"])
        for option in described["options"]
    }
    leading = Parameter(
        name, Parameter.POSITIONAL_OR_KEYWORD, default=None if is_optional else Parameter.empty
    )
    named = (Parameter(key, Parameter.KEYWORD_ONLY, default=it) for key, it in defaults.items())
    return Signature([leading, *named])
