"""Display names: any script, but no two that differ only in ways that cannot be seen."""

import re
import unicodedata

from plurisnake.leaderboard.db.values import UNSTORABLE
from plurisnake.leaderboard.refusals import Refusal

MAX_LENGTH = 32
# Normalising is quadratic in a run of combining marks, so nothing longer than this is normalised.
# No character is composed of more than four.
_LONGEST_SPELLING = 4 * MAX_LENGTH

_INVISIBLE_CATEGORIES = ("Cc", "Cf")
# What Unicode calls default ignorable outside those categories, and the blank Braille pattern.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U000e0000-\U000e0fff]"
)


def clean(name: str) -> str:
    """The name as it will be shown."""
    name = name.strip()
    if UNSTORABLE.search(name):
        raise Refusal("bad_name", "a name cannot hold a NUL or half of a surrogate pair")
    length = len(name if len(name) > _LONGEST_SPELLING else unicodedata.normalize("NFC", name))
    if not 1 <= length <= MAX_LENGTH:
        raise Refusal("bad_name", f"a name has 1 to {MAX_LENGTH} characters, not {length}")
    if not key(name):
        raise Refusal("bad_name", "a name needs a character that can be seen")
    return name


def key(name: str) -> str:
    """What two names have in common when they count as the same."""
    visible = "".join(
        character
        for character in _INVISIBLE.sub("", name.strip()[:_LONGEST_SPELLING])
        if unicodedata.category(character) not in _INVISIBLE_CATEGORIES
    )
    folded = unicodedata.normalize("NFKC", visible).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())
