"""Reads a spreadsheet's row, whose cells people write much as a stat block's lines."""

import re
from collections.abc import Mapping
from typing import Any

from tray.forgiving import nearest, slug
from tray.games.carbon_grey.sheets.catalogue import ARMOUR, MODIFIERS, weapons
from tray.games.carbon_grey.stat_blocks import gear
from tray.games.carbon_grey.stat_blocks.pieces import RANK
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.scales import SCALES
from tray.rules.carbon_grey.sheets import ATTRIBUTES, SKILLS, defence_key, skill_key
from tray.table.model.campaign import Rules
from tray.table.model.errors import Invalid
from tray.table.model.game import PastedSheet
from tray.table.model.house import house_of
from tray.table.model.values import plain

_COLUMNS = {
    **dict.fromkeys(("attributes", "skills"), "codes"),
    **dict.fromkeys(("ability", "abilities", "remarkable_ability", "remarkable_abilities"), "modifiers"),
    **dict.fromkeys(("arm", "armor"), "armour"),
    "weapon": "weapons",
    "obligation": "obligations",
    "equipment": "gear",
    "hp": "hero_points",
}
_DAMAGE_HEADING = re.compile(r"(?:weapon_(?:\d+_)?)?(?:damage|dmg)")
_DAMAGE = "DMG"
"""Stands before the cell of a Damage column, among a row's weapons."""
_SCALE_LETTERS = {each[0]: each for each in SCALES}
_LONGEST_ITEM = 300


def column(heading: str, kind: str) -> tuple[str, ...] | None:
    """Where a spreadsheet's column goes. ARM is a vehicle's own code, and anyone else's armour."""
    key = defence_key(skill_key(heading))
    if key in (*ATTRIBUTES, *SKILLS):
        return "codes", key
    if key in ("surprised", "ready", "psyche"):
        return "printed_defences", key
    if key in ("spd", "mvr", "frm", "scale") or (kind == "vehicle" and _COLUMNS.get(key, key) == "armour"):
        return "vehicle", "arm" if key.startswith("arm") else key
    if _DAMAGE_HEADING.fullmatch(key):
        return "weapons", _DAMAGE
    return (_COLUMNS[key],) if key in _COLUMNS else None


def read_row(typed: Mapping[str, Any], rules: Rules) -> PastedSheet:
    """An ability that is not ready-made is only noted, as it is from a stat block."""
    fields, house = dict(typed), house_of(cg.HouseRules, rules)
    if RANK.fullmatch(rank := slug(fields.get("kind", "")).replace("_", " ")):
        fields |= {"kind": "npc", **({"cannon_fodder": True} if rank == "cannon fodder" else {})}
    if scale := _SCALE_LETTERS.get(fields.get("vehicle", {}).get("scale", "").lower()):
        fields["vehicle"] = fields["vehicle"] | {"scale": scale}
    mounted = slug(fields.get("kind", "")) == "vehicle"
    fields["weapons"] = [_weapon(each, house, mounted=mounted) for each in _with_damage(typed)]
    fields["armour"] = [_armour(each) for each in typed.get("armour", ())]
    fields["modifiers"] = [each for each in typed.get("modifiers", ()) if MODIFIERS.key_of(each)]
    noted = tuple(each for each in typed.get("modifiers", ()) if not MODIFIERS.key_of(each))
    doubts = (
        f"{each[:40]!r} is no ready-made ability, so it went to the notes.{_guess(each, MODIFIERS.names)}"
        for each in noted
    )
    return PastedSheet({name: value for name, value in fields.items() if value}, noted, tuple(doubts))


def _with_damage(typed: Mapping[str, Any]) -> list[str]:
    """The row's weapons, each with the cell of its Damage column in brackets."""
    items = typed.get("weapons", ())
    names = [each for each in items if not each.startswith(f"{_DAMAGE} ")]
    cells = [each.removeprefix(_DAMAGE) for each in items if each.startswith(f"{_DAMAGE} ")]
    codes = [code.strip() for cell in cells for code in re.split(r"[,;\n]", cell) if code.strip()]
    if not codes:
        return names
    if len(codes) != len(names):
        raise Invalid("Give every weapon a damage, or write each after its name, as in “Cane (STR+1D)”.")
    return [f"{name} ({_DAMAGE} {code.upper()})" for name, code in zip(names, codes, strict=True)]


def _weapon(item: str, house: cg.HouseRules, *, mounted: bool) -> object:
    ready = weapons(house)
    if ready.key_of(item):
        return item
    found = gear.carried(item[:_LONGEST_ITEM], house, armed=True, mounted=mounted)
    if len(found.weapons) != 1 or found.doubts or found.rest or len(item) > _LONGEST_ITEM:
        raise Invalid(
            f"{item[:40]!r} is no ready-made weapon.{_guess(item, ready.names)} "
            "Give one of your own its damage, as in “Old musket (4D)” or “Cane (STR+1D)”."
        )
    return plain(found.weapons[0])


def _armour(item: str) -> str:
    """A piece's printed code wins, as in "helmet +2". What is neither is left for the sheet to refuse."""
    pieces = [] if ARMOUR.key_of(item) or not item[0].isalpha() else list(gear.armour_pieces(item[:80]))
    return pieces[0] if len(pieces) == 1 else item


def _guess(typed: str, names: Mapping[str, str]) -> str:
    close = nearest(typed, (name for name in names if not name.islower()))
    return f" Did you mean {close}?" if close else ""
