"""Checks what people type into a sheet, and stores it in one spelling."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tray.complaints import spoken
from tray.forgiving import nearest, slug
from tray.games.carbon_grey.model import GreySheet
from tray.games.carbon_grey.sheets.catalogue import ARMOUR, MODIFIERS, POWERS, weapons
from tray.games.carbon_grey.sheets.reading import vehicle_of
from tray.games.carbon_grey.sheets.tags import with_tidy_tags
from tray.games.d6.codes import tidy_code
from tray.games.names import one_of
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey.sheets import ATTRIBUTES, SKILLS, defence_key, skill_key, skill_title
from tray.table.model.campaign import Rules
from tray.table.model.errors import Invalid
from tray.table.model.fields import LONGEST_NAME
from tray.table.model.house import house_of


def sheet_fields(typed: Mapping[str, Any], new: bool, rules: Rules) -> dict[str, Any]:
    """Typed fields with their keys in one spelling, and ready-made weapons and modifiers filled in."""
    fields = dict(typed)
    for name in ("codes", "extra_skills"):
        if isinstance(fields.get(name), dict):
            fields[name] = {skill_key(key): value or None for key, value in fields[name].items()}
    if isinstance(added := fields.get("extra_skills"), dict) and isinstance(fields.get("codes", {}), dict):
        # A skill that is taken off the sheet takes its code with it.
        removed = dict.fromkeys(
            name for name, attribute in added.items() if not attribute and name not in SKILLS
        )
        fields |= {"codes": removed | fields.get("codes", {})} if removed else {}
    if isinstance(printed := fields.get("printed_defences"), dict):
        fields["printed_defences"] = {defence_key(name): value for name, value in printed.items()}
    if "weapons" in fields:
        fields["weapons"] = weapons(house_of(cg.HouseRules, rules)).filled_in(fields["weapons"])
    if "modifiers" in fields:
        fields["modifiers"] = MODIFIERS.filled_in(fields["modifiers"])
    for name in ("injury", "trauma"):
        if isinstance(fields.get(name), str):
            fields[name] = slug(fields[name])
    return fields


def tidy_sheet(sheet: GreySheet) -> GreySheet:
    """The sheet with its names and codes in one spelling. Raises if one is wrong."""
    extra = {
        name: one_of(skill_key(attribute), ATTRIBUTES, "attribute")
        for name, attribute in sheet.extra_skills.items()
    }
    known = sorted({*ATTRIBUTES, *SKILLS, *extra})
    for name in sheet.codes:
        _need_skill(name, known)
    weapons_held = [dataclasses.replace(each, skill=skill_key(each.skill)) for each in sheet.weapons]
    for weapon in weapons_held:
        for code in filter(None, (weapon.damage, weapon.continuous)):
            tidy_code(weapon.name[:LONGEST_NAME], str(code))
        _need_skill(weapon.skill, known)
    names = [each.name for each in sheet.weapons] + [each.name for each in sheet.modifiers]
    if any(not 0 < len(name) <= LONGEST_NAME for name in names):
        raise Invalid(f"Give each weapon and modifier a name of at most {LONGEST_NAME} characters.")
    return replace(
        sheet,
        codes={name: tidy_code(skill_title(name), code) for name, code in sheet.codes.items()},
        extra_skills=extra,
        modifiers=tuple(map(with_tidy_tags, sheet.modifiers)),
        weapons=tuple(weapons_held),
        gunners={_mounted(sheet, name): who for name, who in sheet.gunners.items()},
        armour=_pieces("Armour", sheet.armour),
        exempt_armour=_pieces("Exempt armour", sheet.exempt_armour),
        powers=tuple(dict.fromkeys(map(POWERS.need, sheet.powers))),
        cast_on={POWERS.need(name): on for name, on in sheet.cast_on.items()},
        continuous=sheet.continuous and tidy_code("Damage each round", sheet.continuous),
        vehicle=vehicle_of(sheet),
    )


def _mounted(sheet: GreySheet, typed: str) -> str:
    name = next((each.name for each in sheet.weapons if slug(each.name) == slug(typed)), None)
    if not name:
        raise Invalid(f"There is no weapon called {typed[:40]!r} on the sheet. Add the weapon first.")
    return name


def _need_skill(name: str, known: list[str]) -> None:
    if name not in known:
        close = nearest(name, known)
        guess = f"Did you mean {skill_title(close)}?" if close else "Check the spelling."
        raise Invalid(
            f"There is no skill or attribute called {spoken(name[:40])!r}. {guess} "
            "A new skill is first added to the extra skills, with its attribute."
        )


def _pieces(title: str, typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(ARMOUR.key_of(piece) or tidy_code(title, piece) for piece in typed)
