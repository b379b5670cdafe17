"""A name is measured before any work is done on it."""

import sys
import unicodedata

import pytest

from plurisnake.leaderboard.accounts import names
from plurisnake.leaderboard.refusals import Refusal


def test_a_long_run_of_marks_is_never_normalised(monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measuring(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measuring)
    name = "a" + "\u0301\u0323" * 5_000
    with pytest.raises(Refusal, match="1 to 32 characters"):
        names.clean(name)
    names.key(name)
    assert 0 < max(lengths) <= 128


def test_the_longest_spelling_of_a_name_still_fits():
    spellings = (unicodedata.normalize("NFD", chr(code)) for code in range(sys.maxunicode))
    name = max(spellings, key=len) * names.MAX_LENGTH
    assert names.clean(name) == name
    assert names.key(name) != names.key(name[:-1])
