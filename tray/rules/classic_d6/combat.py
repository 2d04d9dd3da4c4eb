"""What an attack must beat, what strength adds to a blow, and scale."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tray.rules.classic_d6.house import ClassicRules
from tray.rules.codes import Code

Reach = Literal["point_blank", "short", "medium", "long"]

RANGE_MODIFIERS: Mapping[Reach, int] = {"point_blank": -5, "short": 0, "medium": 5, "long": 10}
_STAR_WARS_BANDS: Mapping[Reach, int] = {"point_blank": 5, "short": 10, "medium": 15, "long": 20}
_UNDEFENDED = 10
_FULL_DEFENCE = 10
_LEAST_OPEND6_DN = 3


@dataclass(frozen=True, slots=True)
class ScaleBonuses:
    """In dice or in points, as the edition counts scale."""

    attack: int = 0
    defence: int = 0
    damage: int = 0
    resistance: int = 0


def attack_dn(
    house: ClassicRules,
    reach: Reach | None,
    defence: int | None = None,
    *,
    full: bool = False,
    added: int = 0,
    difficulty: int | None = None,
) -> int | None:
    """The DN of an attack. `reach` is None in melee.

    Star Wars then needs the weapon's `difficulty`, and gives None without it. A rolled or static `defence`
    takes the place of the undefended DN, even when it is lower. `added` is cover and scale.
    """
    if house.preset == "star-wars":
        undefended = _STAR_WARS_BANDS[reach] if reach else difficulty
        if defence is not None and not full:
            return defence + added
        return None if undefended is None else undefended + (defence or 0) + added
    blocked = house.preset == "mini-six" and defence is not None
    by_range = RANGE_MODIFIERS[reach] if reach else 0 if blocked else RANGE_MODIFIERS["point_blank"]
    dn = (_UNDEFENDED if defence is None else defence + _FULL_DEFENCE * full) + by_range + added
    return max(dn, _LEAST_OPEND6_DN) if house.preset == "opend6" else dn


def static_value(code: Code, armour: int = 0) -> int:
    """Mini Six's fixed number in place of a roll."""
    return code.in_pips + armour


def strength_damage(strength: Code, house: ClassicRules) -> Code:
    """What strength adds to a melee weapon."""
    return Code((strength.dice + 1) // 2) if house.preset == "opend6" else strength


def scale_bonuses(attacker: int, target: int) -> ScaleBonuses:
    """The smaller of the two hits and dodges more easily, and the larger hurts and resists more."""
    gap = abs(attacker - target)
    return ScaleBonuses(attack=gap, resistance=gap) if attacker < target else ScaleBonuses(0, gap, gap, 0)
