"""Which weapon a roll uses, how, and against what defence."""

from dataclasses import replace

from tray.forgiving import slug
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import GreyLabel, GreySheet
from tray.games.carbon_grey.sheets.catalogue import weapons
from tray.games.carbon_grey.sheets.reading import defence_of, vehicle_of
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.attacks import AutoMode
from tray.rules.carbon_grey.vehicles import vehicle_defences
from tray.rules.carbon_grey.weapons import RANGE_DNS, SPECIAL_AMMUNITION, Band, loaded

MODES: tuple[AutoMode, ...] = ("sweep", "focus", "spray")


AMMUNITION = {f"{name}_ammunition": name for name in SPECIAL_AMMUNITION}


def named_weapon(said: GreyLabel, owner: GreySheet | None, house: cg.HouseRules) -> cg.Weapon | None:
    """The one on the label, or else the owner's first that suits the skill and the range."""
    own = owner.weapons if owner else ()
    if said.weapon:
        held = (each for each in own if slug(each.name) == slug(said.weapon))
        return next(held, None) or weapons(house).called(said.weapon)
    suited = (each for each in own if said.skill in (None, each.skill) and (each.ranged or not said.range))
    return next(suited, None)


def weapon_used(ruling: Ruling) -> cg.Weapon:
    """With none named or owned, bare hands, or some weapon whose damage is whatever is thrown."""
    said = ruling.label
    weapon = named_weapon(said, ruling.who, ruling.house)
    if not weapon:
        skill = said.skill or ("gunner" if ruling.vehicle else "marksmanship" if said.range else "brawl")
        bare = skill == "brawl" and not said.weapon
        weapon = cg.WEAPONS["fist"] if bare else cg.Weapon(said.weapon or "Weapon", "0D", skill)
    for tag in ruling.tags:
        if tag in AMMUNITION and weapon.damage != "0D":
            weapon = loaded(weapon, AMMUNITION[tag])
    return replace(weapon, skill=said.skill or weapon.skill)


def band_of(ruling: Ruling) -> Band | None:
    return next((band for band in RANGE_DNS if band == ruling.label.range), None)


def auto_mode(ruling: Ruling) -> AutoMode | None:
    return next((mode for mode in MODES if mode in ruling.tags), None)


def defence_against(ruling: Ruling, target: GreySheet) -> int | None:
    if vehicle := vehicle_of(target):
        defences = vehicle_defences(vehicle)
        return defences.static if "stationary" in ruling.tags else defences.mobile
    return defence_of(target, "surprised" if "surprised" in ruling.tags else "ready", ruling.house)
