import pytest

from tests.bridges.mock_discord import MockDiscord
from tests.bridges.mosquitto import Mosquitto
from tests.server.conftest import ada, gm, pins, player, stranger, token, tray  # noqa: F401
from tray.bridges import courier
from tray.bridges.discord import webhook
from tray.bridges.mqtt import broker


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """Retries come quickly, and no time limit runs out merely because the machine is busy."""
    monkeypatch.setattr(broker, "TIMEOUT_SECONDS", 30)
    monkeypatch.setattr(webhook, "TIMEOUT_SECONDS", 30)
    monkeypatch.setattr(courier, "_PARTING_SECONDS", 30)
    monkeypatch.setattr(courier, "RETRY_SECONDS", (0.05,))


@pytest.fixture
def discord():
    with MockDiscord() as mock:
        yield mock


@pytest.fixture
def mosquitto(need, tmp_path_factory):
    with Mosquitto(need, tmp_path_factory.mktemp("mosquitto")) as program:
        yield program
