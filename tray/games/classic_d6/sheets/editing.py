"""Checks what people type into a sheet, and stores it in one spelling."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from tray.forgiving import letters, meant, slug, suggestion
from tray.games.classic_d6.model import ClassicSheet, ClassicWeapon, Trait
from tray.games.classic_d6.sheets.reading import COMBAT_SKILLS, base_skill, is_among, usual_attributes
from tray.games.d6.codes import tidy_code
from tray.rules.classic_d6.house import ClassicRules
from tray.rules.classic_d6.presets import KNOWN_ATTRIBUTES
from tray.rules.codes import plain_signs
from tray.table.model.campaign import Rules
from tray.table.model.errors import Invalid
from tray.table.model.fields import tidy
from tray.table.model.house import house_of

STRENGTH = r"(?:str(?:ength)?|might|physique)(?![a-z])"
_WITH_STRENGTH = re.compile(rf"{STRENGTH}\s*(.*)", re.I)
_CODE_AT_THE_END = re.compile(
    rf"(.*?)[\s:(]+((?:{STRENGTH}\s*)?(?:[+-]?\s*\d+\s*d6?)?(?:\s*[+-]\s*\d+)?)\)?", re.I
)
_ENERGY = re.compile(r"blast|laser|light ?sab|\bion\b|disruptor|plasma|bowcaster", re.I)
_LONGEST_ITEM = 200
_COLUMNS = {
    **dict.fromkeys(("armour", "armor"), "physical_armour"),
    **dict.fromkeys(("force points", "hero points"), "fate_points"),
    "weapon": "weapons",
    "skill": "skills",
    "equipment": "gear",
}


def sheet_fields(typed: Mapping[str, Any], new: bool, rules: Rules) -> dict[str, Any]:
    """A new sheet gets the table's attributes, and a player's character its starting points."""
    house, fields = house_of(ClassicRules, rules), dict(typed)
    if new:
        fields.setdefault("attributes", [{"name": name} for name in house.attribute_names])
    if new and fields.get("kind", "character") == "character":
        fields.setdefault("character_points", house.edition.character_points)
        fields.setdefault("fate_points", 2 if fields.get("force_sensitive") is True else 1)
    readers: dict[str, Callable[[Any], Any]] = {"attributes": _trait, "skills": _trait, "weapons": _weapon}
    for name, read in readers.items():
        items = fields.get(name)
        if isinstance(items, dict):
            items = [_with_code(name, each, code or "") for each, code in items.items()]
        if isinstance(items, list | tuple):
            fields[name] = [read(each) for each in items]
    if new or "skills" in fields:
        _move_defence_codes_to_skills(fields)
    if isinstance(fields.get("wound"), str):
        fields["wound"] = slug(fields["wound"]).replace("wounded_twice", "severely_wounded")
    return fields


def _with_code(field: str, name: str, code: Any) -> dict[str, Any]:
    """One item of a list that is given as names and codes. A weapon reads as it would from one text."""
    if field != "weapons":
        return {"name": name, "code": code}
    return typed_weapon(name, code.strip()) if isinstance(code, str) else {"name": name, "damage": code}


def _move_defence_codes_to_skills(fields: dict[str, Any]) -> None:
    """`dodge` and `parry` hold a thrown defence, but whoever writes `"dodge": "3D"` means the skill."""
    for name in ("dodge", "parry"):
        skills = fields.get("skills") or []
        if isinstance(fields.get(name), str) and isinstance(skills, list):
            fields["skills"] = [*skills, {"name": name, "code": fields[name]}]
            fields[name] = None


def _name_and_code(text: str) -> tuple[str, str]:
    text = tidy(plain_signs(text[:_LONGEST_ITEM]))
    found = _CODE_AT_THE_END.fullmatch(text)
    return (found[1], found[2]) if found and found[2] else (text, "")


def _trait(item: Any) -> Any:
    """A code may be typed after the name."""
    fields = {"name": item} if isinstance(item, str) else item
    if isinstance(fields, dict) and isinstance(fields.get("name"), str) and "code" not in fields:
        return fields | dict(zip(("name", "code"), _name_and_code(fields["name"]), strict=True))
    return fields


def _weapon(item: Any) -> Any:
    if isinstance(item, str):
        return typed_weapon(*_name_and_code(item))
    if isinstance(item, dict) and (found := _WITH_STRENGTH.fullmatch(str(item.get("damage", "")).strip())):
        return {"melee": True, **item, "damage": found[1] or "0D", "adds_str": True}
    return item


def typed_weapon(name: str, damage: str, skill: str = "") -> dict[str, Any]:
    """The fields of a weapon as it is printed. Damage that is added to something is a melee weapon's."""
    added = _WITH_STRENGTH.fullmatch(damage)
    adds = bool(added) or damage.startswith("+")
    return {
        "name": name,
        "damage": (added[1] or "0D") if added else damage,
        "adds_str": adds,
        "melee": bool(re.search("light ?sab", name, re.I))
        or (adds and not re.search("bow|sling|throw|javelin", name, re.I)),
        "energy": bool(_ENERGY.search(f"{name} {skill}")),
    }


def column(heading: str, kind: str) -> tuple[str, ...] | None:
    """A spreadsheet may give any usual attribute or fighting skill a column of its own."""
    if name := meant(heading, KNOWN_ATTRIBUTES):
        return "attributes", name
    if name := meant(heading, (*COMBAT_SKILLS, "Stamina", "Lifting", "Search")):
        return "skills", name
    name = meant(heading, _COLUMNS)
    return (_COLUMNS[name],) if name else None


def tidy_sheet(sheet: ClassicSheet) -> ClassicSheet:
    """The sheet with its names and codes in one spelling. Raises if one is wrong."""
    attributes = tuple(replace(each, attribute="") for each in _tidy_traits("Attributes", sheet.attributes))
    skills = _tidy_traits("Skills", sheet.skills)
    names = [each.name for each in attributes]
    return replace(
        sheet,
        attributes=attributes,
        skills=tuple(replace(each, attribute=_attribute_of(each, skills, names)) for each in skills),
        resists_with=_thrown_trait("Resists with", sheet.resists_with, (*attributes, *skills)),
        initiative_with=_thrown_trait("Initiative with", sheet.initiative_with, (*attributes, *skills)),
        weapons=tuple(map(_tidy_weapon, sheet.weapons)),
        physical_armour=_code_or_nothing("Physical armour", sheet.physical_armour),
        energy_armour=_code_or_nothing("Energy armour", sheet.energy_armour),
    )


def _tidy_traits(title: str, traits: tuple[Trait, ...]) -> tuple[Trait, ...]:
    tidied: dict[str, Trait] = {}
    for each in traits:
        name = _name(title, each.name)
        if letters(name) in tidied:
            raise Invalid(f"{title}: {name} is there twice. Remove one, or change the one that is there.")
        tidied[letters(name)] = replace(each, name=name, code=_code_or_nothing(name, each.code))
    return tuple(tidied.values())


def _attribute_of(skill: Trait, skills: tuple[Trait, ...], attributes: list[str]) -> str:
    """Its own, or that of the skill that it specialises, if the sheet has such an attribute."""
    kin = (each.attribute for each in skills if is_among(each.name, [base_skill(skill.name)]))
    return next(filter(None, (meant(name, attributes) for name in (skill.attribute, *kin) if name)), "")


def attribute_of(sheet: ClassicSheet, skill: Trait, house: ClassicRules) -> str:
    """The attribute that a skill is listed under, or else its usual one. Empty if neither is known."""
    names = [each.name for each in sheet.attributes]
    usual = (meant(name, names) for name in usual_attributes(skill.name, house))
    return skill.attribute or next(filter(None, usual), "")


def _thrown_trait(title: str, typed: str, traits: tuple[Trait, ...]) -> str:
    names = [each.name for each in traits]
    if typed.strip() and not meant(typed, names):
        remedy = suggestion(typed, names, "Leave it empty, or use one of:")
        raise Invalid(f"{title}: the sheet has no attribute called {typed[:40]!r}. {remedy}")
    return meant(typed, names) or ""


def _tidy_weapon(weapon: ClassicWeapon) -> ClassicWeapon:
    name = _name("Weapons", weapon.name)
    return replace(weapon, name=name, skill=tidy(weapon.skill), damage=_code_or_nothing(name, weapon.damage))


def _name(title: str, typed: str) -> str:
    name = tidy(typed)
    if not letters(name):
        raise Invalid(f"{title}: each needs a name. Give it one.")
    return name[0].upper()[0] + name[1:]


def _code_or_nothing(title: str, typed: str) -> str:
    return tidy_code(title, typed) if typed.strip() else ""
