"""Applies a change to a puzzle's keys: an absent key keeps its value, None resets it."""

from collections.abc import Mapping
from typing import Any

from plurisnake import Puzzle, _native
from plurisnake.leaderboard.refusals import Refusal

_OPTIONS = {option["key"]: option for game in _native.GAMES for option in game["options"]}


def merge(old: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """The keys for a `Puzzle`. Nothing is kept of a puzzle of another game."""
    given = {key: value for key, value in changes.items() if value is not None}
    if "game" in old and given.get("game", old["game"]) != old["game"]:
        return given

    def is_kept(key: str) -> bool:
        if key in ("seed", "board"):
            return not given.keys() & {"seed", "board"}
        if option := _OPTIONS.get(key):
            is_in_revision = option["since"] <= given.get("rules", _native.LATEST_RULES)
            return bool(is_in_revision and old[key] != option["default"])
        return True

    keys = {key: old[key] for key in old.keys() - changes.keys() if is_kept(key)} | given
    if "rules" in keys and "rules" not in given:
        needed = (_OPTIONS[key]["since"] for key in keys.keys() & _OPTIONS)
        keys["rules"] = max([keys["rules"], *needed])
    return keys


def to_puzzle(keys: Mapping[str, Any]) -> Puzzle:
    if "game" not in keys:
        raise Refusal("bad_puzzle", "the puzzle needs a game")
    try:
        return Puzzle(**keys)
    except (ValueError, TypeError, OverflowError) as error:
        raise Refusal("bad_puzzle", str(error)) from None
