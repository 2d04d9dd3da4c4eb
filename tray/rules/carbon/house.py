"""Carbon's house rules."""

from dataclasses import dataclass
from typing import Literal

from tray.rules.settings import check_settings, setting


@dataclass(frozen=True, slots=True)
class HouseRules:
    """Each field's metadata holds `about`, a line for a settings page."""

    dice_mode: Literal["together", "swapped", "sequence"] = setting(
        "together", "The coloured die is the degree die, or the success die, or one die is thrown twice"
    )
    degree_two: Literal["low", "middle"] = setting("low", "The band that a degree of 2 falls in")
    default_lp: int = setting(16, "The standard maximum of life points", 1, 1000)
    secret_floor: bool = setting(False, "Players are not shown the floor")
    unconscious_points: int = setting(3, "Points gained by actions against someone unconscious")

    def __post_init__(self) -> None:
        check_settings(self)


DEFAULT_RULES = HouseRules()
