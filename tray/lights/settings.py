"""Which pin each LED and the button is wired to."""

from typing import Annotated, Literal, get_args

import msgspec

LedName = Literal["advantage", "complication", "success", "failure", "status"]
LED_NAMES: tuple[LedName, ...] = get_args(LedName)

# GPIO 0 and 1 are kept for the EEPROM of add-on boards.
_Gpio = Annotated[int, msgspec.Meta(ge=2, le=27)]
_GPIO_HINT = "a GPIO number from 2 to 27 (not the pin's place on the header)"
_RequiredPin = Annotated[_Gpio, msgspec.Meta(description=_GPIO_HINT)]
_OptionalPin = Annotated[_Gpio | None, msgspec.Meta(description=f"{_GPIO_HINT}, or false if not fitted")]


class LightSettings(msgspec.Struct, frozen=True, kw_only=True):
    """The [lights] section of the configuration. The defaults are the wiring diagram's."""

    advantage: _RequiredPin = 17
    complication: _RequiredPin = 27
    success: _OptionalPin = 22
    failure: _OptionalPin = 23
    status: _OptionalPin = 24
    button: _OptionalPin = 25
    active_low: Annotated[
        frozenset[LedName], msgspec.Meta(description=f"a list of some of {', '.join(LED_NAMES)}, in quotes")
    ] = frozenset()
    button_to: Annotated[Literal["ground", "3v3"], msgspec.Meta(description='"ground" or "3v3"')] = "ground"
    result_seconds: Annotated[
        float, msgspec.Meta(ge=0, le=3600, description="a number of seconds from 0 to 3600")
    ] = 20

    @property
    def led_pins(self) -> dict[LedName, int]:
        """The GPIO number of each LED that is fitted."""
        return {name: gpio for name in LED_NAMES if (gpio := getattr(self, name)) is not None}
