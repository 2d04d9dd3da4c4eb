"""Which weapon a roll uses, how, and against what defence."""

from dataclasses import replace

from tray.forgiving import slug
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.model import GreyLabel, GreySheet
from tray.games.carbon_grey.sheets.catalogue import weapons
from tray.games.carbon_grey.sheets.reading import defence_of, ruled, ruled_vehicle
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.attacks import AutoMode
from tray.rules.carbon_grey.explosives import bundled, comes_in_sticks
from tray.rules.carbon_grey.flux_powers import WARD_BONUS
from tray.rules.carbon_grey.modifiers import amount_of
from tray.rules.carbon_grey.vehicles import is_immobile, vehicle_defences
from tray.rules.carbon_grey.weapons import RANGE_DNS, SPECIAL_AMMUNITION, Band, loaded, range_band

WARD_BODY, WARD_MIND = "ward_body", "ward_mind"
"""The reports of Defensive Precognition used as a reaction. Their number is the sheet that has it."""
UNNAMED = "Weapon"
"""The name of a weapon that nobody has named. Its damage is whatever is thrown."""
MODES: tuple[AutoMode, ...] = ("sweep", "focus", "spray")


AMMUNITION = {f"{name}_ammunition": name for name in SPECIAL_AMMUNITION}


def named_weapon(said: GreyLabel, owner: GreySheet | None, house: cg.HouseRules) -> cg.Weapon | None:
    """The weapon on the label, or else the owner's first that suits the skill and the range."""
    own = owner.weapons if owner else ()
    if said.weapon:
        held = (each for each in own if slug(each.name) == slug(said.weapon))
        return next(held, None) or weapons(house).called(said.weapon)
    suited = (each for each in own if said.skill in (None, each.skill) and (each.ranged or not said.range))
    return next(suited, None)


def weapon_used(ruling: Ruling) -> cg.Weapon:
    """The weapon with its special ammunition and sticks.

    If none is named or owned, it is bare hands, or an unnamed weapon whose damage is whatever is thrown.
    """
    said = ruling.label
    weapon = named_weapon(said, ruling.who, ruling.house)
    if not weapon:
        skill = said.skill or ("gunner" if ruling.vehicle else "marksmanship" if said.range else "brawl")
        bare = skill == "brawl" and not said.weapon
        weapon = cg.WEAPONS["fist"] if bare else cg.Weapon(said.weapon or UNNAMED, "0D", skill)
    for tag in ruling.tags:
        if tag in AMMUNITION and weapon.damage != "0D":
            weapon = loaded(weapon, AMMUNITION[tag])
    if said.sticks and comes_in_sticks(weapon):
        weapon = bundled(weapon, said.sticks)
    return replace(weapon, skill=said.skill or weapon.skill)


def band_of(ruling: Ruling, weapon: cg.Weapon) -> Band | None:
    """The range, from the distance if that is given. Raises if the weapon does not reach so far."""
    said = ruling.label
    if said.distance_m is not None and weapon.ranged:
        return range_band(weapon, said.distance_m)
    return next((band for band in RANGE_DNS if band == said.range), None)


def auto_mode(ruling: Ruling) -> AutoMode | None:
    """The Full Auto mode among the roll's circumstances, if any."""
    return next((mode for mode in MODES if mode in ruling.tags), None)


def defence_against(ruling: Ruling, target: GreySheet) -> int | None:
    """The target's defence against this attack. None if its sheet does not give one."""
    if vehicle := ruled_vehicle(target):
        defences = vehicle_defences(vehicle)
        own = defences.static if "stationary" in ruling.tags or is_immobile(vehicle) else defences.mobile
        return own + amount_of(target.modifiers, "flat", ("ready",))
    return foreseen(ruling, target, "surprised" if "surprised" in ruling.tags else "ready")


def foreseen(ruling: Ruling, target: GreySheet, name: str) -> int | None:
    """A defence, with Defensive Precognition that the target has used since the attack was rolled."""
    defence = defence_of(target, name, ruling.house)
    held = "ward" in target.powers and name in (target.warded or ("ready",))
    reacted = target.id in ruling.heard(WARD_MIND if name == "psyche" else WARD_BODY)
    return defence + WARD_BONUS if defence is not None and reacted and not held else defence


def hint_at_ward(ruling: Ruling, target: GreySheet, margin: int) -> None:
    """Reminds a target who has the skill that this hit, by so small a `margin`, could still be turned."""
    able = target.kind != "vehicle" and ruled(target, ruling.house).code_with_shard("divine").dice
    if able and 0 <= margin < WARD_BONUS and "ward" not in target.powers:
        ruling.note("Defensive Precognition would turn this", target, private=not target.public)
