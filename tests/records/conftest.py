import pytest

from tests.server.conftest import ada, gm, pins, player, stranger, token, tray  # noqa: F401
from tray.table.table import Table


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path / "table") as table:
        yield table
