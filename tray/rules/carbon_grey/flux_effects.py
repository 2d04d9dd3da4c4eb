"""The optional Flux effects that may stand in for a Wild Die option."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, Literal

from tray.rules.carbon_grey.modifiers import ALL_ROLLS, Modifier
from tray.rules.carbon_grey.steps import Consequence, Step, check_step

BOON, BANE = "Flux boon", "Flux bane"
"""How the names of their modifiers begin."""


@dataclass(frozen=True, slots=True)
class FluxEffect:
    """`modifier` is carried while it lasts: by the roller or, if it is `for_vehicles`, by what they drive.

    With `on_skill_rolled`, it covers only the skill that raised the event. With `on_an_item`, one of
    `ITEM_STATS`.
    """

    event: Literal["advantage", "complication"]
    name: str
    label: str
    modifier: Modifier | None = None
    surge: int = 0
    for_vehicles: bool = False
    on_skill_rolled: bool = False
    on_an_item: bool = False
    step: Step | None = None


def _effect(kind: str, name: str, label: str, change: Modifier | None, **more: Any) -> FluxEffect:
    modifier = change and replace(change, name=f"{kind}: {name}")
    if kind == BOON:
        return FluxEffect("advantage", name, label, modifier, **more)
    return FluxEffect("complication", name, label, modifier, surge=1, **more)


def _dice(dice: int, *on: str) -> Modifier:
    return Modifier("", "dice", dice, on or (ALL_ROLLS,))


def _defences(amount: int) -> Modifier:
    return Modifier("", "flat", amount, ("surprised", "ready", "psyche"))


ITEM_STATS = ("damage", "frm", "spd")
AGEING = check_step("resist_ageing", ("stamina", "grit"), 15, Consequence("fatigue", "A level of fatigue"))
_FREE_MOVE = Modifier("", "note", source="A free Basic move each round")
FLUX_EFFECTS: Mapping[str, FluxEffect] = MappingProxyType(
    {
        "flux_item_up": _effect(BOON, "Evolve", "A weapon or vehicle gains 1D", _dice(1), on_an_item=True),
        "flux_rolls_up": _effect(BOON, "Time Slows for Focus", "+1D on all rolls", _dice(1)),
        "flux_milder": _effect(
            BOON,
            "Time Is On Your Side",
            "Injuries and damage are one level milder",
            Modifier("", "milder_injury", 1),
            for_vehicles=True,
        ),
        "flux_move": _effect(BOON, "Beyond the Flow of Time", _FREE_MOVE.source, _FREE_MOVE),
        "flux_defences_up": _effect(
            BOON, "Between a Bend in Reality", "Defences +6", _defences(6), for_vehicles=True
        ),
        "flux_skill_up": _effect(
            BOON, "A Reality of Your Own", "+1D to this skill", _dice(1), on_skill_rolled=True
        ),
        "flux_calm": _effect(BOON, "A Reality of Your Own", "Surge Count -1", None, surge=-1),
        "flux_item_down": _effect(
            BANE, "Devolve", "A weapon or vehicle loses 1D", _dice(-1), on_an_item=True
        ),
        "flux_rolls_down": _effect(BANE, "Time Steals Focus", "-1D on all rolls", _dice(-1)),
        "flux_ageing": _effect(
            BANE, "Time Takes Its Toll", "Stamina or Grit against 15, or tire and age", None, step=AGEING
        ),
        "flux_slowed": _effect(
            BANE, "Time’s Plaything", "-1D on DEX rolls or SPD", _dice(-1, "dex", "spd"), for_vehicles=True
        ),
        "flux_exposed": _effect(
            BANE, "A Cursed Reality", "Attacks on the victim gain +6", _defences(-6), for_vehicles=True
        ),
        "flux_skill_down": _effect(
            BANE, "A Reality Not Your Own", "-1D to this skill", _dice(-1), on_skill_rolled=True
        ),
    }
)


def moves_freely(modifiers: Iterable[Modifier]) -> bool:
    """Whether one Basic move in each round costs no action."""
    return any(each == FLUX_EFFECTS["flux_move"].modifier for each in modifiers)
