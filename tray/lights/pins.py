"""The pins, through gpiozero: the header's on a Raspberry Pi, mock ones anywhere else."""

from collections import deque
from contextlib import ExitStack
from pathlib import Path

from gpiozero import Factory, InputDevice, OutputDevice
from gpiozero.pins.mock import MockFactory

from tray.errors import TrayError
from tray.lights.header import NoHeader, header_factory
from tray.lights.settings import LedName, LightSettings

_MODEL = Path("/proc/device-tree/model")


class PinError(TrayError):
    """The pins cannot be used."""


def pi_model() -> str | None:
    """The name of this Raspberry Pi, or None on any other computer."""
    model = _MODEL.read_text().rstrip("\0") if _MODEL.exists() else ""
    return model if model.startswith("Raspberry Pi") else None


class Pins:
    """Owns the LEDs' and the button's pins until it is closed. Every LED starts and ends dark."""

    def __init__(self, settings: LightSettings, factory: Factory | None = None) -> None:
        try:
            with ExitStack() as opened:
                if factory is None:
                    factory = header_factory() if pi_model() else _mock_factory(settings)
                    opened.callback(factory.close)
                self._leds: dict[LedName, OutputDevice] = {}
                for name, gpio in settings.led_pins.items():
                    led = OutputDevice(gpio, active_high=name not in settings.active_low, pin_factory=factory)
                    self._leds[name] = opened.enter_context(led)
                    opened.callback(led.off)
                self._button: InputDevice | None = None
                if settings.button is not None:
                    button = InputDevice(
                        settings.button, pull_up=settings.button_to == "ground", pin_factory=factory
                    )
                    self._button = opened.enter_context(button)
                self._opened = opened.pop_all()
        except Exception as error:  # lgpio's errors share no base with gpiozero's.
            raise PinError(explain(error)) from error
        self.are_mock = isinstance(factory, MockFactory)

    def light(self, name: LedName, lit: bool) -> bool:
        """Drives an LED, and returns whether its pin then reads as lit."""
        led = self._leds[name]
        led.value = lit
        return bool(led.value)

    def button_is_down(self) -> bool:
        """Reads the pin now, with no debouncing. False if no button is fitted."""
        return self._button is not None and bool(self._button.is_active)

    def close(self) -> None:
        """Turns each LED off before its pin is freed."""
        self._opened.close()


def explain(error: Exception) -> str:
    """A fault of the pins, with its remedy."""
    if isinstance(error, ImportError):
        remedy = "Run `sudo apt install python3-lgpio`, or hardware/install.sh again."
    elif isinstance(error, NoHeader):
        remedy = "The tray does not know this board or kernel. Please send us a fault report."
    elif "busy" in str(error).lower():
        remedy = "Another program holds a pin. If it is the tray's service: `sudo systemctl stop wild-tray`."
    elif ".lgd-nfy" in str(error):
        remedy = "lgpio keeps a file in the working folder: start the tray from one that you may write to."
    elif "gpiochip" in str(error):
        remedy = "Add this user to the gpio group with `sudo usermod -aG gpio $USER`, and log in again."
    else:
        remedy = "Check the wiring, and the pins under [lights] in the configuration."
    return f"The LEDs and the button are off ({error}). {remedy}"


def _mock_factory(settings: LightSettings) -> Factory:
    factory = MockFactory()
    for gpio in settings.led_pins.values():
        # A mock pin remembers every change, and these blink all evening.
        factory.pin(gpio).states = deque(maxlen=1)
    return factory
