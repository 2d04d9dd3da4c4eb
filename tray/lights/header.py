"""Finds the GPIO chip of a Pi's header by its label, since its number changes with the kernel."""

import re
from pathlib import Path

from gpiozero import Factory

_DEVICES = Path("/dev")
# A Pi 5's, a Pi 4's, and those of earlier boards.
_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class NoHeader(Exception):
    """Every GPIO chip could be asked, and none is the header's."""


def header_factory() -> Factory:
    """Only lgpio drives a Pi 5, and gpiozero's own search would hide why that failed to load."""
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    from gpiozero.pins.local import LocalPiFactory

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self, chip: int) -> None:
            # In place of LGPIOFactory's own, which in gpiozero 2.0.1 opens 0 or 4 whatever it is given.
            LocalPiFactory.__init__(self)
            self._handle, self._chip, self.pin_class = lgpio.gpiochip_open(chip), chip, LGPIOPin

    return HeaderFactory(_header_chip())


def _header_chip() -> int:
    import lgpio

    names = (re.fullmatch(r"gpiochip([0-9]+)", each.name) for each in _DEVICES.glob("gpiochip*"))
    labels, refusal = [], None
    for number in sorted(int(name[1]) for name in names if name):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error as error:
            refusal = error
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in _LABELS:
            return number
        labels.append(label)
    raise refusal or NoHeader(f"no GPIO chip is the header's; found: {', '.join(labels) or 'none'}")
