"""What a weapon is, and how ammunition, range and scale bear on it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Literal, NamedTuple, get_args

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.scales import SCALES, Scale
from tray.rules.codes import Code, CodeLike, add_codes, parse_code, plain_signs
from tray.rules.inputs import RulesError, look_up, need_name, need_number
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
    "fumes",
    "grenade",
    "indirect",
    "linked",
    "mustard_gas",
    "obscuring",
    "reload",
    "sawn_off",
    "scatter",
    "scope",
    "shot",
    "tear_gas",
    "tripod",
    "venom",
    "volatile",
]
Feed = Literal["magazine", "singly", "belt", "powder", "quick"]
Ranges = tuple[int, int, int]

GASES: tuple[Property, ...] = ("tear_gas", "mustard_gas")
"""A weapon with one of these does no damage, but leaves its victims in a cloud."""
RANGE_DNS: Mapping[Band, int] = MappingProxyType({"point_blank": 5, "short": 10, "medium": 15, "long": 20})

_POINT_BLANK_M = 3
_RELOAD_ACTIONS: Mapping[Feed, int] = {"magazine": 1, "singly": 1, "belt": 2, "powder": 2, "quick": 0}
_WITH_STRENGTH = re.compile(r"\s*str(?:ength)?\s*(?P<rest>[+\d-].*)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Weapon:
    """`ranges_m` holds the upper limits of short, medium and long range; a melee weapon has none.

    `continuous` is the damage of each later round. A blast strikes all within `radius_m`. Fired at under
    `backblast_m`, the weapon hurts its user. It holds `capacity` rounds, and `feed` is how they go in.
    A `damage` such as "STR+1D" sets `adds_str`.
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
    capacity: int | None = None
    feed: Feed = "magazine"

    def __post_init__(self) -> None:
        code, adds_str = parse_damage(self.damage)
        if adds_str:
            object.__setattr__(self, "damage", str(code))
            object.__setattr__(self, "adds_str", True)
        need_name(self.feed, get_args(Feed), "way to load a weapon")
        if self.capacity is not None:
            need_number(self.capacity, "The rounds that a weapon holds", least=1)
        parse_code(self.continuous or "0D")
        need_name(self.scale, SCALES, "scale")
        for each in self.properties:
            need_name(each, get_args(Property), "weapon property")
        if self.ranges_m and list(self.ranges_m) != sorted(self.ranges_m):
            raise RulesError("Give a weapon's ranges in rising order: short, medium, long.")

    @property
    def ranged(self) -> bool:
        """Whether it is used with any skill but Brawl or Melee."""
        return self.skill not in ("brawl", "melee")

    @property
    def reload_actions(self) -> int:
        """The Basic actions that reloading takes. One that is loaded singly gains one round by it."""
        return _RELOAD_ACTIONS[self.feed]

    @property
    def blast_m(self) -> int | None:
        """An Explosive weapon with no radius of its own reaches a metre for each die of damage."""
        if self.radius_m is None and "explosive" in self.properties:
            return parse_code(self.damage).dice
        return self.radius_m


def parse_damage(damage: CodeLike) -> tuple[Code, bool]:
    """A weapon's own code, and whether STR is added to it, as in `STR + 1D`."""
    with_strength = _WITH_STRENGTH.fullmatch(plain_signs(damage)) if isinstance(damage, str) else None
    if not with_strength:
        return parse_code(damage), False
    return parse_code(with_strength["rest"] or "0"), True


def damage_words(damage: CodeLike, adds_str: bool) -> str:
    """Damage as the book prints it: 5D, STR, STR+2 or STR+1D+1."""
    code = parse_code(damage)
    if not adds_str:
        return str(code)
    return "STR" if code == Code() else f"STR{'+' * bool(code.dice)}{code}"


class Ammunition(NamedTuple):
    """What a special kind adds to a weapon: dice of damage, properties, and metres to each range."""

    title: str
    dice: int = 0
    properties: tuple[Property, ...] = ()
    further_m: int = 0


SPECIAL_AMMUNITION: Mapping[str, Ammunition] = MappingProxyType(
    {
        "shot": Ammunition("Shot", properties=("shot",)),
        "slug": Ammunition("Slug", further_m=10),
        "incendiary": Ammunition("Hellfire Rounds", 2, ("volatile",)),
        "anti_tank": Ammunition("Tank Puncher Rounds", properties=("anti_vehicle",)),
        "armour_piercing": Ammunition("Ferryman Rounds", 1, ("bypass",), 30),
    }
)


def loaded(weapon: Weapon, ammunition: str) -> Weapon:
    """The weapon with special ammunition. The book gives no code for the burning of an incendiary shell."""
    kind, ranges_m = look_up(SPECIAL_AMMUNITION, ammunition, "ammunition"), weapon.ranges_m
    if ranges_m:
        short, medium, long = (limit + kind.further_m for limit in ranges_m)
        ranges_m = (short, medium, long)
    return replace(
        weapon,
        damage=str(add_codes(weapon.damage, f"{kind.dice}D", carry=False)),
        ranges_m=ranges_m,
        properties=tuple(dict.fromkeys(weapon.properties + kind.properties)),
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


def mounting_advice(weapon: Weapon) -> str | None:
    """What a weapon on foot must rest on."""
    if "tripod" in weapon.properties:
        return f"{weapon.name} fires only from a tripod or a mount"
    bipod = "bipod" in weapon.properties
    return "Off its bipod: -1D on a makeshift rest, and -2D unbraced" if bipod else None


def weapon_scale(weapon: Weapon, target: Scale) -> Scale:
    """The scale at which it strikes that target. Anti-Vehicle weapons hit vehicles at vehicle scale."""
    anti_vehicle = "anti_vehicle" in weapon.properties and target != "character"
    return "vehicle" if anti_vehicle and weapon.scale == "character" else weapon.scale
