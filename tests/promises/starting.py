"""The one private name that these tests use. All else goes through what docs/interfaces.md promises."""

from contextlib import closing, contextmanager

from gpiozero.pins.mock import MockFactory

from tray.app.wiring import running


@contextmanager
def started(folder, **parts):
    """Gives the address of a tray that runs on the data folder `folder`."""
    with closing(MockFactory()) as pins, running(folder, pin_factory=pins, **parts) as tray:
        yield tray.url
