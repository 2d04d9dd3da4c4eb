"""Weapons and ammunition, as data. The samples are typical; copy and edit them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Literal, get_args

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.scales import SCALES, Scale
from tray.rules.codes import CodeLike, add_codes, parse_code
from tray.rules.inputs import RulesError, look_up, need_name
from tray.rules.prompts import label

Band = Literal["point_blank", "short", "medium", "long"]
Property = Literal[
    "anti_vehicle",
    "bipod",
    "bow",
    "bypass",
    "explosive",
    "firearm",
    "full_auto",
    "grenade",
    "sawn_off",
    "scatter",
    "scope",
    "shot",
    "venom",
    "volatile",
]
Ranges = tuple[int, int, int]

RANGE_DNS: Mapping[Band, int] = MappingProxyType({"point_blank": 5, "short": 10, "medium": 15, "long": 20})

_POINT_BLANK_M = 3


@dataclass(frozen=True, slots=True)
class Weapon:
    """`ranges_m` holds the upper limits of short, medium and long range; a melee weapon has none.

    `continuous` is the damage of each later round. A blast strikes all within `radius_m`. Fired at under
    `backblast_m`, the weapon hurts its user.
    """

    name: str
    damage: CodeLike
    skill: str = "marksmanship"
    ranges_m: Ranges | None = None
    adds_str: bool = False
    properties: tuple[Property, ...] = ()
    scale: Scale = "character"
    continuous: CodeLike | None = None
    radius_m: int | None = None
    backblast_m: int = 0

    def __post_init__(self) -> None:
        parse_code(self.damage)
        parse_code(self.continuous or "0D")
        need_name(self.scale, SCALES, "scale")
        for each in self.properties:
            need_name(each, get_args(Property), "weapon property")
        if self.ranges_m and list(self.ranges_m) != sorted(self.ranges_m):
            raise RulesError("Give a weapon's ranges in rising order: short, medium, long.")

    @property
    def ranged(self) -> bool:
        return self.skill not in ("brawl", "melee")

    @property
    def blast_m(self) -> int | None:
        """An Explosive weapon with no radius of its own reaches a metre for each die of damage."""
        if self.radius_m is None and "explosive" in self.properties:
            return parse_code(self.damage).dice
        return self.radius_m


def _melee(damage: str, skill: str = "melee") -> Weapon:
    return Weapon("", damage, skill, adds_str=True)


def _gun(damage: str, ranges_m: Ranges, *properties: Property) -> Weapon:
    return Weapon("", damage, ranges_m=ranges_m, properties=("firearm", *properties))


def _grenade(damage: str, *properties: Property, continuous: str | None = None) -> Weapon:
    return Weapon(
        "", damage, "throwing", (7, 20, 40), False, ("grenade", *properties), "character", continuous, 10
    )


_SAMPLES = {
    "fist": _melee("0D", "brawl"),
    "knuckles": _melee("+2", "brawl"),
    **dict.fromkeys(("knife", "club", "hatchet", "bayonet"), _melee("1D")),
    **dict.fromkeys(("sabre", "spear", "trench_knife"), _melee("1D+1")),
    "sword": _melee("1D+2"),
    "two_handed_weapon": _melee("2D"),
    "thrown_knife": Weapon("", "+1", "throwing", (2, 4, 6), adds_str=True),
    "bow": Weapon("", "+2", ranges_m=(10, 30, 100), adds_str=True, properties=("bow",)),
    "crossbow": Weapon("", "3D", ranges_m=(10, 30, 50)),
    "black_powder_handgun": _gun("2D+2", (6, 11, 16)),
    "musket": _gun("3D", (10, 30, 100)),
    "hold_out_pistol": _gun("3D+2", (4, 8, 12)),
    "pistol": _gun("4D", (10, 30, 120)),
    "heavy_pistol": _gun("6D", (10, 30, 120)),
    "submachine_gun": _gun("5D", (25, 60, 250), "full_auto"),
    "light_rifle": _gun("4D+2", (30, 100, 300)),
    "rifle": _gun("6D", (30, 100, 300)),
    "shotgun": _gun("8D", (6, 14, 30)),
    "sawn_off_shotgun": _gun("8D", (4, 8, 12), "sawn_off"),
    "sniper_rifle": _gun("9D", (100, 300, 900), "scope"),
    "light_machine_gun": _gun("7D", (50, 120, 300), "full_auto"),
    "medium_machine_gun": _gun("8D", (60, 150, 400), "full_auto"),
    "heavy_machine_gun": _gun("9D", (75, 200, 500), "full_auto"),
    "electric_gun": _gun("7D", (30, 100, 300), "bypass"),
    "rocket": Weapon(
        "", "8D", ranges_m=(30, 60, 110), properties=("anti_vehicle", "explosive", "scatter"), backblast_m=10
    ),
    "flamethrower": Weapon(
        "", "10D", ranges_m=(10, 15, 20), properties=("bypass", "volatile"), continuous="5D", backblast_m=5
    ),
    "fragmentation_grenade": _grenade("5D"),
    "concussion_grenade": _grenade("5D", "bypass"),
    "gas_grenade": _grenade("8D", "bypass", continuous="4D"),
    "incendiary_grenade": _grenade("10D", continuous="5D"),
    "rifle_grenade": replace(_grenade("5D"), skill="marksmanship", ranges_m=(14, 40, 80)),
}
WEAPONS: Mapping[str, Weapon] = MappingProxyType(
    {key: replace(weapon, name=label(key)) for key, weapon in _SAMPLES.items()}
)

# The dice of damage that each kind adds, and its properties.
SPECIAL_AMMUNITION: Mapping[str, tuple[int, tuple[Property, ...]]] = MappingProxyType(
    {
        "shot": (0, ("shot",)),
        "incendiary": (2, ("volatile",)),
        "anti_tank": (0, ("anti_vehicle",)),
        "armour_piercing": (1, ("bypass",)),
    }
)


def loaded(weapon: Weapon, ammunition: str, *, continuous: CodeLike | None = None) -> Weapon:
    """The weapon with special ammunition. The book gives no `continuous` code for an incendiary shell."""
    dice, properties = look_up(SPECIAL_AMMUNITION, ammunition, "ammunition")
    return replace(
        weapon,
        damage=str(add_codes(weapon.damage, f"{dice}D", carry=False)),
        properties=tuple(dict.fromkeys(weapon.properties + properties)),
        continuous=continuous or weapon.continuous,
    )


def vehicle_weapon(
    weight: str,
    damage: CodeLike | None = None,
    *,
    artillery: bool = False,
    area: bool = False,
    house: HouseRules = DEFAULT_RULES,
) -> Weapon:
    """A light, medium or heavy vehicle weapon, whose class sets its scale and ranges."""
    book = house.tables
    classes: dict[str, tuple[Scale, str, Ranges, Ranges, int]] = {
        "light": (
            "character",
            "6D",
            (500, book.light_gun_medium_m, 1000),
            (500, 2000, 10000),
            book.light_blast_radius_m,
        ),
        "medium": ("vehicle", "10D", (600, 1000, 2000), (600, 3000, 16000), 6),
        "heavy": (
            "grand",
            "12D",
            (book.heavy_gun_short_m, 2000, 3000),
            (600, 5000, 25000),
            book.heavy_blast_radius_m,
        ),
    }
    scale, typical, direct, indirect, radius_m = look_up(classes, weight, "class of vehicle weapon")
    return Weapon(
        f"{label(weight)} {'artillery' if artillery else 'vehicle weapon'}",
        damage or typical,
        "gunner",
        indirect if artillery else direct,
        properties=("scatter",) if artillery else (),
        scale=scale,
        radius_m=radius_m if area or artillery else None,
    )


def range_band(weapon: Weapon, metres: float) -> Band | None:
    """None for a melee attack."""
    if not metres >= 0:
        raise RulesError("A distance cannot be negative.")
    if metres < _POINT_BLANK_M:
        return "point_blank" if weapon.ranged else None
    if not weapon.ranged:
        raise RulesError(f"{weapon.name} reaches less than {_POINT_BLANK_M} m. Move closer.")
    if weapon.ranges_m is None:
        raise RulesError(f"{weapon.name} has no ranges. Give it some, or name the range.")
    bands: tuple[Band, ...] = ("short", "medium", "long")
    for band, limit in zip(bands, weapon.ranges_m, strict=True):
        if metres <= limit:
            return band
    raise RulesError(f"{weapon.name} reaches {weapon.ranges_m[-1]} m at most. Move closer.")


def weapon_scale(weapon: Weapon, target: Scale) -> Scale:
    anti_vehicle = "anti_vehicle" in weapon.properties and target != "character"
    return "vehicle" if anti_vehicle and weapon.scale == "character" else weapon.scale
