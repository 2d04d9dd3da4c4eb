"""The optional Flux effects that may stand in for a Wild Die option."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from tray.rules.carbon_grey.modifiers import Modifier
from tray.rules.carbon_grey.steps import Consequence, Step


@dataclass(frozen=True, slots=True)
class FluxEffect:
    """`modifier` is what the roller carries while it lasts; without one, the GM applies `label`.

    With `on_skill_rolled`, the modifier covers only the skill that raised the event.
    """

    event: Literal["advantage", "complication"]
    label: str
    surge: int = 0
    modifier: Modifier | None = None
    on_skill_rolled: bool = False


def _boon(label: str, modifier: Modifier | None = None, *, on_skill_rolled: bool = False) -> FluxEffect:
    return FluxEffect("advantage", label, 0, modifier, on_skill_rolled)


def _bane(label: str, modifier: Modifier | None = None, *, on_skill_rolled: bool = False) -> FluxEffect:
    return FluxEffect("complication", label, 1, modifier, on_skill_rolled)


AGEING = Step(
    "check",
    "resist_ageing",
    "Resist ageing",
    ("stamina", "grit"),
    15,
    on_failure=Consequence("fatigue", "Tires, and ages a year for each point short"),
)

_DEFENCES = ("surprised", "ready", "psyche")

FLUX_EFFECTS: Mapping[str, FluxEffect] = MappingProxyType(
    {
        "flux_item_up": _boon("An item or vehicle stat gains 1D; a Hero Point can make it last"),
        "flux_rolls_up": _boon("+1D on all rolls", Modifier("Flux boon", "dice", 1)),
        "flux_milder": _boon("Injuries are one level milder", Modifier("Flux boon", "milder_injury", 1)),
        "flux_move": _boon("A free Basic move each round", Modifier("Flux boon: free move", "note")),
        "flux_defences_up": _boon("Defences +6", Modifier("Flux boon", "flat", 6, _DEFENCES)),
        "flux_skill_up": _boon("+1D to this skill", Modifier("Flux boon", "dice", 1), on_skill_rolled=True),
        "flux_calm": FluxEffect("advantage", "Surge Count -1", surge=-1),
        "flux_item_down": _bane("An item or vehicle stat loses 1D; a Hero Point stops it lasting"),
        "flux_rolls_down": _bane("-1D on all rolls", Modifier("Flux bane", "dice", -1)),
        "flux_ageing": _bane("Stamina or Grit against 15, or tire and age a year for each point short"),
        "flux_slowed": _bane("-1D on DEX rolls or SPD", Modifier("Flux bane", "dice", -1, ("dex", "spd"))),
        "flux_exposed": _bane("Attacks on the victim gain +6", Modifier("Flux bane", "flat", -6, _DEFENCES)),
        "flux_skill_down": _bane(
            "-1D to this skill", Modifier("Flux bane", "dice", -1), on_skill_rolled=True
        ),
    }
)
