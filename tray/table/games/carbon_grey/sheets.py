"""The table's sheets as Carbon Grey reads and changes them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, get_args

from msgspec.structs import replace

from tray.rules import carbon_grey as cg
from tray.rules import label, parse_code
from tray.rules.carbon_grey import abilities, explosives, flux_powers, injuries
from tray.rules.carbon_grey.abilities import ABILITIES, GEAR
from tray.rules.carbon_grey.explosives import NITROGLYCERIN
from tray.rules.carbon_grey.scales import SCALES
from tray.rules.carbon_grey.sheets import ARMOUR_PIECES, ATTRIBUTES, INJURIES, SKILLS, TRAUMAS, skill_key
from tray.rules.carbon_grey.vehicles import Fault
from tray.rules.carbon_grey.weapons import Property, vehicle_weapon
from tray.table.changes import plain
from tray.table.errors import Invalid
from tray.table.fields import LONGEST_NAME, patched, slug
from tray.table.games.game import Rules, one_of, picks, ready_made
from tray.table.games.house import house_of
from tray.table.games.memo import by_value
from tray.table.sheets import Sheet
from tray.table.verdicts import Effect
from tray.table.views import Pick

_LONG_NAMES = {
    "dexterity": "dex",
    "knowledge": "kno",
    "mechanical": "mec",
    "perception": "per",
    "strength": "str",
    "willpower": "wil",
}
_MODIFIERS = {**ABILITIES, **GEAR, **{f"shard_{dice}d": abilities.shard(dice) for dice in range(1, 7)}}


@by_value
def ruled(sheet: Sheet, house: cg.HouseRules) -> cg.Sheet:
    """With the powers maintained on it, and without what it has used up."""
    modifiers = [each for each in sheet.modifiers if not (each.once_per and each.name in sheet.used)]
    if sheet.powers:
        powers = flux_powers.powers(house)
        modifiers += [each for name in sheet.powers for each in powers[name].modifiers]
    return cg.Sheet(
        codes=sheet.codes,
        extra_skills=sheet.extra_skills,
        armour=tuple(ARMOUR_PIECES.get(piece, piece) for piece in sheet.armour),
        exempt_armour=tuple(ARMOUR_PIECES.get(piece, piece) for piece in sheet.exempt_armour),
        modifiers=tuple(modifiers),
        printed_defences={str(name): value for name, value in sheet.printed_defences.items()},
        injury=sheet.injury,
        trauma=sheet.trauma,
        fatigue=sheet.fatigue,
        actions=sheet.actions,
        prone=sheet.prone,
        full_defence=sheet.full_defence,
        npc=sheet.kind != "character",
        cannon_fodder=sheet.cannon_fodder,
    )


def vehicle_of(sheet: Sheet | None) -> cg.Vehicle | None:
    return (sheet.vehicle or cg.Vehicle()) if sheet and sheet.kind == "vehicle" else None


def defence_of(sheet: Sheet, name: str, house: cg.HouseRules) -> int | None:
    """None if the sheet does not say, as a name alone does not."""
    attribute = {"surprised": "per", "ready": "dex", "psyche": "wil"}[name]
    if attribute not in sheet.codes and name not in sheet.printed_defences:
        return None
    return int(getattr(cg.defences(ruled(sheet, house)), name))


def skill_name(typed: str) -> str:
    return _LONG_NAMES.get(slug(typed)) or skill_key(typed)


def skill_title(skill: str) -> str:
    return skill.upper() if skill in ATTRIBUTES else label(skill)


@lru_cache(maxsize=8)
def weapons(house: cg.HouseRules) -> dict[str, cg.Weapon]:
    weights = ("light", "medium", "heavy")
    more = [explosives.dynamite(1, house=house), NITROGLYCERIN]
    more += [vehicle_weapon(each, artillery=big, house=house) for big in (False, True) for each in weights]
    return {**cg.WEAPONS, **{slug(weapon.name): weapon for weapon in more}}


def sheet_fields(typed: Mapping[str, Any], new: bool, rules: Rules) -> dict[str, Any]:
    fields = dict(typed)
    for name in ("codes", "extra_skills"):
        if isinstance(fields.get(name), dict):
            fields[name] = {skill_name(key): value or None for key, value in fields[name].items()}
    if "weapons" in fields:
        fields["weapons"] = ready_made(fields["weapons"], weapons(house_of(cg.HouseRules, rules)), "weapon")
    if "modifiers" in fields:
        fields["modifiers"] = ready_made(fields["modifiers"], _MODIFIERS, "ready-made modifier")
    for name in ("injury", "trauma"):
        if isinstance(fields.get(name), str):
            fields[name] = slug(fields[name])
    return fields


def tidy_sheet(sheet: Sheet) -> Sheet:
    extra = {
        name: one_of(skill_name(attribute), ATTRIBUTES, "attribute")
        for name, attribute in sheet.extra_skills.items()
    }
    known = {*ATTRIBUTES, *SKILLS, *extra}
    if unknown := sheet.codes.keys() - known:
        raise Invalid(
            f"codes: there is no skill or attribute called {min(unknown)[:40]!r}. "
            "Check the spelling, or add it to extra_skills with its attribute."
        )
    for weapon in sheet.weapons:
        for code in filter(None, (weapon.damage, weapon.continuous)):
            _code("weapons", str(code))
        if weapon.skill not in known:
            raise Invalid(f"weapons: there is no skill called {weapon.skill[:40]!r}. Use one such as melee.")
    names = [each.name for each in sheet.weapons] + [each.name for each in sheet.modifiers]
    if any(not 0 < len(name) <= LONGEST_NAME for name in names):
        raise Invalid(f"Give each weapon and modifier a name of at most {LONGEST_NAME} characters.")
    return replace(
        sheet,
        codes={name: _code(f"codes.{name}", code) for name, code in sheet.codes.items()},
        extra_skills=extra,
        armour=_pieces("armour", sheet.armour),
        exempt_armour=_pieces("exempt_armour", sheet.exempt_armour),
        powers=tuple(dict.fromkeys(one_of(name, flux_powers.powers(), "power") for name in sheet.powers)),
        continuous=sheet.continuous and _code("continuous", sheet.continuous),
        vehicle=vehicle_of(sheet),
    )


def _code(field: str, typed: str) -> str:
    try:
        return str(parse_code(typed))
    except ValueError as error:
        raise Invalid(f"{field}: {error}") from error


def _pieces(field: str, typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(slug(piece) if slug(piece) in ARMOUR_PIECES else _code(field, piece) for piece in typed)


def affect(sheet: Sheet, effect: Effect, rules: Rules) -> Sheet:
    """The effects that depend on how the sheet stands by the time that they apply."""
    value = effect.value
    fields: dict[str, object] = {}
    if effect.do == "injure":
        injury = injuries.stack(sheet.injury, value)
        hurt, down = (INJURIES.index(each) for each in (value, injury))
        fields = {
            "injury": injury,
            "prone": sheet.prone or down >= INJURIES.index("incapacitated"),
            "powers": sheet.powers if hurt < INJURIES.index("wounded") else (),
            "death_checks": sheet.death_checks if sheet.injury == "mortally_wounded" else 0,
        }
    elif effect.do == "shock":
        fields = {"trauma": TRAUMAS[max(TRAUMAS.index(sheet.trauma), TRAUMAS.index(value))]}
    elif effect.do == "include":
        held = plain(getattr(sheet, effect.field))
        fields = {effect.field: held if value in held else [*held, value]}
    return patched(sheet, fields)


@by_value
def lists(rules: Rules) -> dict[str, tuple[Pick, ...]]:
    """A skill's `detail` is its attribute."""
    house = house_of(cg.HouseRules, rules)
    return {
        "attributes": tuple(Pick(name, name.upper()) for name in ATTRIBUTES),
        "skills": tuple(Pick(name, label(name), attribute or "") for name, attribute in SKILLS.items()),
        "weapons": tuple(Pick(key, each.name, damage_words(each)) for key, each in weapons(house).items()),
        "armour": tuple(Pick(name, label(name), str(code)) for name, code in ARMOUR_PIECES.items()),
        "modifiers": picks(_MODIFIERS),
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
