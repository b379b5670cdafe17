"""The parts of a page's address, which people type, or copy out of a sentence."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, get_args

from pydantic import BeforeValidator

from plurisnake import api, values


def _typed(read: Callable[[str], str]) -> BeforeValidator:
    """Text that cannot be read is left as it is, for the page to say that it names nothing."""

    def tidy(text: str) -> str:
        with suppress(ValueError):
            return read(values.without_punctuation(text))
        return text

    return BeforeValidator(tidy)


#: A round, a series, a game, a day, or the number of a player or an entry.
TYPED_ID = _typed(values.parse_slug)
TypedId = Annotated[str, TYPED_ID]
TypedState = Annotated[
    api.RoundState | None, _typed(partial(values.parse_choice, choices=get_args(api.RoundState)))
]
