import numpy as np
import pytest

from tests.table.evening import ADA, GUARD, Evening
from tray.app.games import GAMES
from tray.table.table import Table


@pytest.fixture
def game():
    with Table(None, GAMES, random_face=lambda: 3) as table:
        yield Evening(table)


@pytest.fixture
def saved(tmp_path):
    """A game on disk. `saved.reopen()` switches the tray off and on."""
    evening = Evening(Table(tmp_path, GAMES))

    def reopen(**more):
        evening.table.close()
        evening.table = Table(tmp_path, GAMES, **more)

    evening.reopen = reopen
    yield evening
    evening.table.close()


@pytest.fixture
def carbon(game):
    game.do("switch", game="carbon")
    game.taps = 0
    return game


@pytest.fixture
def ada(game):
    return game.add(ADA)


@pytest.fixture
def guard(game):
    return game.add(GUARD)


@pytest.fixture
def picture():
    return np.random.default_rng(0).integers(150, 256, (160, 320, 3), np.uint8)
