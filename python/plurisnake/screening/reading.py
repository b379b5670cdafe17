"""What a signal's function returns."""

from typing import Any, NamedTuple


class Reading(NamedTuple):
    """A signal's figure for one entry, with the message and evidence that a flag would carry."""

    figure: float
    message: str
    evidence: dict[str, Any]
    #: Raises a flag at any threshold, unless the signal is silent.
    is_conclusive: bool = False
