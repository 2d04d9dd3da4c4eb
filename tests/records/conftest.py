import pytest

from tests.server.conftest import ada, gm, pins, player, stranger, token, tray  # noqa: F401
from tray.app.games import GAMES
from tray.table.table import Table


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path / "table", GAMES) as table:
        yield table
