import pytest

from tests.support.games import GAMES


@pytest.fixture(params=GAMES)
def name(request):
    """The name of each game."""
    return request.param
