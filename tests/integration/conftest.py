from tests.bridges.conftest import ada, discord, gm, mosquitto, patience, pins, token, tray  # noqa: F401
