import pytest
from gpiozero.pins.mock import MockFactory

from tests.server.device import Device
from tests.server.wire import until
from tray.app.wiring import running


@pytest.fixture
def pins():
    factory = MockFactory()
    yield factory
    factory.close()


@pytest.fixture
def tray(tmp_path, pins):
    with running(tmp_path, pin_factory=pins) as tray:
        # The status LED comes on a moment after the start, and is part of every view.
        until(lambda: any(led.on for led in tray.lights.state.leds))
        yield tray


@pytest.fixture
def token(tray):
    return tray.seats.claim("tablet").token


@pytest.fixture
def gm(tray, token):
    return Device(tray, token)


@pytest.fixture
def stranger(tray):
    return Device(tray)


@pytest.fixture
def ada(gm):
    return gm.do("edit", set={"name": "Ada", "codes": {"per": "3D"}})["sheet"]


@pytest.fixture
def player(tray, gm, ada):
    """Ada's phone."""
    code = gm.post("/invitations", {"role": "player", "sheet": ada}).json["code"]
    return Device(tray, Device(tray).post("/seat", {"code": code}).json["token"])
