"""A character's pools, weapons and armour, as their player's phone lists them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from tray.games.carbon_grey.kinds.every import judge
from tray.games.carbon_grey.model import GreyCampaign, GreyLabel, GreyRoll, GreySheet, GreyTally
from tray.games.carbon_grey.sheets.catalogue import weapon_damage
from tray.games.carbon_grey.sheets.reading import ruled
from tray.games.memo import by_value
from tray.rules import RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.sheets import ARMOUR_PIECES, ARMOUR_TITLES, ATTRIBUTES, armour, skill_title
from tray.rules.inputs import count
from tray.table.model.game import RollToJudge
from tray.table.model.house import house_of
from tray.table.model.picks import Kit, KitItem
from tray.table.model.rolls import Facts
from tray.table.model.verdicts import Verdict

_GreyFacts = Facts[GreySheet, GreyCampaign]
# A second tap replaces what the first has prepared, rather than mixing with it.
_AFRESH = dict.fromkeys(("kind", "skill", "weapon", "power"))


@by_value
def kit(sheet: GreySheet, facts: _GreyFacts) -> Kit:
    """Each pool is the one that the roll would ask for now, with wounds, armour and abilities."""
    house = house_of(cg.HouseRules, facts.scene.rules)
    skills = sorted((name for name in sheet.codes if name not in ATTRIBUTES), key=skill_title)
    return (
        ("Weapons", tuple(_weapon(each, sheet, facts, house) for each in sheet.weapons)),
        ("Skills", tuple(_pool(name, sheet, facts) for name in skills)),
        ("Attributes", tuple(_pool(name, sheet, facts) for name in ATTRIBUTES if name in sheet.codes)),
        ("Armour", tuple(_armour(sheet, house))),
    )


def _tally(sheet: GreySheet, facts: _GreyFacts, **fields: Any) -> GreyTally:
    roll = GreyRoll(label=GreyLabel(who=sheet.id, **fields), facts=facts, verdict=Verdict(GreyTally()))
    return judge(RollToJudge(roll)).tally


def _pool(skill: str, sheet: GreySheet, facts: _GreyFacts) -> KitItem:
    tally = _tally(sheet, facts, skill=skill)
    rolled_as = _AFRESH | {"skill": skill, "range": None, "targets": None}
    parts = " · ".join(tally.parts) if skill not in ATTRIBUTES else ""
    return KitItem(skill_title(skill), tally.code or "", parts, rolled_as=rolled_as)


def _weapon(weapon: cg.Weapon, sheet: GreySheet, facts: _GreyFacts, house: cg.HouseRules) -> KitItem:
    damage = weapon_damage(weapon)
    with suppress(RulesError):
        if "str" in sheet.codes or not weapon.adds_str:
            damage = str(cg.damage_pool(weapon, ruled(sheet, house), house=house).code)
    left = sheet.rounds_in(weapon.name)
    details = (
        f"Damage {damage}",
        _ammunition(weapon, left, house),
        weapon.ranges_m and f"{'/'.join(map(str, weapon.ranges_m))} m",
    )
    return KitItem(
        weapon.name,
        _tally(sheet, facts, weapon=weapon.name).code or "",
        " · ".join(filter(None, details)),
        "Empty" if left == 0 else "",
        _AFRESH | {"weapon": weapon.name},
        attacks=True,
    )


def _ammunition(weapon: cg.Weapon, left: int | None, house: cg.HouseRules) -> str:
    """Where rounds are not counted, a gun is simply loaded or empty."""
    if left == 0 or not weapon.ranged:
        return ""
    if house.ammo_mode != "counted" or left is None:
        return "" if weapon.skill == "throwing" else "loaded"
    return f"{left} of {count(weapon.capacity, 'round')}" if weapon.capacity else count(left, "round")


def _armour(sheet: GreySheet, house: cg.HouseRules) -> Iterator[KitItem]:
    worn = ruled(sheet, house)
    penalty = 0 if worn.ignores("armour") else armour(worn.armour, house=house).penalty
    hinders = f"Armour costs {penalty}D on the rolls that it hinders" if penalty else ""
    for place, piece in enumerate((*sheet.armour, *sheet.exempt_armour)):
        name = ARMOUR_TITLES[piece][0] if piece in ARMOUR_TITLES else "Armour"
        yield KitItem(name, str(ARMOUR_PIECES.get(piece, piece)), "" if place else hinders)
