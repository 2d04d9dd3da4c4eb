import pytest

from tests.book.playing import FODDER, HERO, OFFICER, Play
from tests.table.conftest import ada, guard  # noqa: F401
from tray.app.games import GAMES
from tray.table.table import Table


@pytest.fixture
def game():
    with Table(None, GAMES, random_face=lambda: 3) as table:
        yield Play(table)


@pytest.fixture
def fight(game):
    """Round 1, with no initiative to throw."""
    game.do("scene", round=1)


@pytest.fixture
def eve(game):
    return game.add(HERO, name="Eve")


@pytest.fixture
def bram(game):
    return game.add(HERO, name="Bram")


@pytest.fixture
def officer(game):
    return game.add(OFFICER)


@pytest.fixture
def mook(game):
    return game.add(FODDER)
