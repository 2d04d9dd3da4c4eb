"""The ready-made things from which a sheet is filled in."""

from functools import lru_cache
from typing import get_args

from tray.forgiving import slug
from tray.games.memo import by_value
from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import abilities, explosives, flux_powers
from tray.rules.carbon_grey.abilities import ABILITIES, GEAR
from tray.rules.carbon_grey.explosives import NITROGLYCERIN
from tray.rules.carbon_grey.scales import SCALES
from tray.rules.carbon_grey.sheets import ARMOUR_PIECES, ATTRIBUTES, INJURIES, SKILLS, TRAUMAS
from tray.rules.carbon_grey.vehicles import Fault
from tray.rules.carbon_grey.weapons import Property, vehicle_weapon
from tray.table.model.campaign import Rules
from tray.table.model.house import house_of
from tray.table.model.picks import Pick, picks

MODIFIERS = {**ABILITIES, **GEAR, **{f"shard_{dice}d": abilities.shard(dice) for dice in range(1, 7)}}


@lru_cache(maxsize=8)
def weapons(house: cg.HouseRules) -> dict[str, cg.Weapon]:
    weights = ("light", "medium", "heavy")
    more = [explosives.dynamite(1, house=house), NITROGLYCERIN]
    more += [vehicle_weapon(each, artillery=big, house=house) for big in (False, True) for each in weights]
    return {**cg.WEAPONS, **{slug(weapon.name): weapon for weapon in more}}


@by_value
def lists(rules: Rules) -> dict[str, tuple[Pick, ...]]:
    """A skill's `detail` is its attribute."""
    house = house_of(cg.HouseRules, rules)
    return {
        "attributes": tuple(Pick(name, name.upper()) for name in ATTRIBUTES),
        "skills": tuple(Pick(name, label(name), attribute or "") for name, attribute in SKILLS.items()),
        "weapons": tuple(Pick(key, each.name, damage_words(each)) for key, each in weapons(house).items()),
        "armour": tuple(Pick(name, label(name), str(code)) for name, code in ARMOUR_PIECES.items()),
        "modifiers": picks(MODIFIERS),
        "powers": tuple(
            Pick(key, power.name, power.text) for key, power in flux_powers.powers(house).items()
        ),
        "injuries": picks(INJURIES),
        "traumas": picks(TRAUMAS),
        "faults": picks(get_args(Fault)),
        "weapon_properties": picks(get_args(Property)),
        "scales": picks(SCALES),
    }


def damage_words(weapon: cg.Weapon) -> str:
    return f"STR + {weapon.damage}" if weapon.adds_str else str(weapon.damage)
