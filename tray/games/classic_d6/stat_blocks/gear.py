"""Tells a block's weapons and armour from the rest of what it carries."""

import re
from typing import NamedTuple

from tray.forgiving import slug
from tray.games.classic_d6.sheets.editing import STRENGTH
from tray.games.classic_d6.stat_blocks.blocks import CODE
from tray.rules import Code, parse_code
from tray.rules.classic_d6.presets import PRESETS

_BONUS = rf"(?:\+? ?{CODE}|\+ ?\d{{1,2}}(?!\d))"
_BRACKETED = re.compile(r"([^()]{1,80}?) ?\(([^()]*)\)")
_DAMAGE = re.compile(
    rf"(?:(?:damage|dmg):? ?)?((?:{STRENGTH} ?)?{_BONUS}|{STRENGTH})"
    r"(?: (?:stun )?damage| stun)?(?= ?(?:$|[,;/]))",
    re.I,
)
_PROTECTS = re.compile(r"armou?r|\bav\b|physical|energy|soak", re.I)
_WORN = re.compile(
    r"armou?r|mail|plate|leather|hides?\b|shield|vest|helm|padd|flak|kevlar|jacket|suit|garment|furs?\b", re.I
)


class PrintedArmour(NamedTuple):
    """It `hinders` if its bracket gives a penalty too."""

    physical: Code
    energy: Code
    hinders: bool


class PrintedWeapon(NamedTuple):
    """`difficulty` is the top of the band that Star Wars names for a melee weapon."""

    name: str
    damage: str
    difficulty: int | None


def armour_in(item: str) -> PrintedArmour | None:
    """None unless the item is named as armour, or says what it protects against."""
    found = _BRACKETED.match(item)
    if (
        not found
        or "damage" in found[2].lower()
        or not (_PROTECTS.search(found[2]) or _WORN.search(found[1]))
    ):
        return None
    codes: dict[str, Code] = {}
    clauses = re.split(r"[,;/]", found[2].lower())
    for clause in clauses:
        bonus = re.search(rf"(?<![-\d]){_BONUS}", clause)
        against = [each for each in ("physical", "energy") if each in clause]
        if bonus and (against or _PROTECTS.search(clause) or bonus[0] == clause.strip()):
            codes |= dict.fromkeys(against or ("physical", "energy"), parse_code(bonus[0]))
    hinders = any(re.search(r"- ?\d", clause) for clause in clauses)
    return (
        PrintedArmour(codes.get("physical", Code()), codes.get("energy", Code()), hinders) if codes else None
    )


def weapon_in(item: str) -> PrintedWeapon | None:
    """None unless its bracket gives a code first, or says "damage"."""
    found = _BRACKETED.match(item)
    if not found:
        return None
    clauses = [each.strip() for each in re.split(r"[,;]", found[2])]
    likely = [clauses[0], *(each for each in clauses if "damage" in each.lower())]
    damage = next(filter(None, map(_DAMAGE.match, likely)), None)
    bands = (slug(re.sub("(?i)difficulty", "", each)) for each in clauses)
    difficulty = next(filter(None, map(PRESETS["star-wars"].ladder.get, bands)), None)
    return PrintedWeapon(re.sub(r"^(?:and|an?) ", "", found[1]), damage[1], difficulty) if damage else None
