import pytest


@pytest.fixture(autouse=True)
def colourful_terminal(monkeypatch):
    """The apps choose their board by the terminal, which must not be the developer's."""
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
