"""The path that a Raspberry Pi takes: gpiozero's own lgpio driver, over a stand-in for lgpio."""

import sys

import pytest

from tray.lights import header, pins
from tray.lights.lights import Lights
from tray.lights.patterns import Signal
from tray.lights.settings import LightSettings

OUTPUT = 2
PI_4, PI_5 = 0xC03114, 0xC04170
OTHERS = ["gpio-brcmstb@107d508500", "gpio-brcmstb@107d508520", "gpio-brcmstb@107d517c00"]
# Each board's chips by their numbers, which depend on the kernel.
BOARDS = {
    "Pi 4": (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}),
    "Pi 5, Linux 6.1": (PI_5, {**dict(enumerate(OTHERS)), 4: "pinctrl-rp1"}),
    "Pi 5, Linux 6.6.45": (PI_5, {0: "pinctrl-rp1", **dict(enumerate(OTHERS, 10))}),
    "Pi 5, Linux 6.12.96": (PI_5, {**dict(enumerate(OTHERS, 11)), 15: "pinctrl-rp1"}),
}


class Lgpio:
    """A board's GPIO chips. The constants and the errors' words are lgpio 0.2's."""

    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):
        pass

    def __init__(self, labels):
        self.labels, self.permitted, self.opened = dict(labels), True, set()
        self.modes, self.driven = {}, {}
        self.busy, self.grounded = set(), set()

    def gpiochip_open(self, chip):
        if not self.permitted or chip not in self.labels:
            raise self.error("can not open gpiochip")
        self.opened.add(chip)
        return chip << 16

    def gpiochip_close(self, handle):
        self.opened.remove(handle >> 16)

    def gpio_get_chip_info(self, handle):
        return [0, 54, f"gpiochip{handle >> 16}", self.labels[handle >> 16]]

    def gpio_claim_input(self, handle, gpio, flags=0):
        assert self.labels[handle >> 16].startswith("pinctrl-"), "this chip is not the header's"
        if gpio in self.busy:
            raise self.error("GPIO busy")
        if self.modes.get(gpio, OUTPUT) == OUTPUT:  # A claimed input keeps its pull until it is freed.
            self.modes[gpio] = flags
        self.driven.pop(gpio, None)

    def gpio_claim_output(self, handle, gpio):
        self.modes[gpio], self.driven[gpio] = OUTPUT, False

    def gpio_free(self, handle, gpio):
        del self.modes[gpio]

    def gpio_get_mode(self, handle, gpio):
        return self.modes[gpio]

    def gpio_write(self, handle, gpio, level):
        self.driven[gpio] = level

    def gpio_read(self, handle, gpio):
        return gpio not in self.grounded and self.driven.get(gpio, self.modes[gpio] == self.SET_PULL_UP)


@pytest.fixture(params=BOARDS)
def chip(request, monkeypatch, tmp_path):
    revision, labels = BOARDS[request.param]
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    monkeypatch.setattr(header, "_DEVICES", tmp_path)
    (tmp_path / "model").write_text("Raspberry Pi\0")
    monkeypatch.setattr(pins, "_MODEL", tmp_path / "model")
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: revision)
    monkeypatch.setitem(sys.modules, "lgpio", Lgpio(labels))
    yield sys.modules["lgpio"]
    sys.modules.pop("gpiozero.pins.lgpio", None)


def test_a_roll_drives_the_header_and_no_pin_is_driven_after_exit(chip):
    lights = Lights(LightSettings(active_low=frozenset({"failure"})))
    lights.show(Signal(roll=1, advantage=True))
    lights.tick(0)
    assert chip.driven == {17: True, 27: False, 22: False, 23: True, 24: True}
    assert lights.state.pins == "gpio"
    assert [led.name for led in lights.state.leds if led.on] == ["advantage", "status"]
    lights.close()
    assert (chip.driven, chip.opened) == ({}, set())


def test_the_button_is_pulled_up_and_read(chip):
    presses = []
    lights = Lights(LightSettings(), on_press=lambda: presses.append("press"))
    for tenths, grounded in enumerate([set(), {25}, {25}, set()]):
        chip.grounded = grounded
        lights.tick(tenths / 10)
    lights.close()
    assert presses == ["press"]


def test_a_pin_that_another_program_holds(chip):
    chip.busy = {23}
    with Lights(LightSettings()) as lights:
        assert "systemctl stop wild-tray" in lights.state.fault
        assert (chip.driven, chip.opened) == ({}, set())


def test_a_chip_that_will_not_open(chip):
    chip.permitted = False
    with Lights(LightSettings()) as lights:
        assert lights.state.pins == "off"
        assert "gpio group" in lights.state.fault
        assert "upgrade" not in lights.state.fault


def test_a_board_with_no_known_header_has_no_pin_touched(chip):
    chip.labels = dict.fromkeys(chip.labels, "pinctrl-new")
    with Lights(LightSettings()) as lights:
        assert "found: pinctrl-new" in lights.state.fault
        assert (chip.modes, chip.opened) == ({}, set())
