"""What rolls do to a sheet, where that is more than to set a field or add to a counter."""

import dataclasses
from collections.abc import Callable, Mapping

from tray.games.carbon_grey.model import GreySheet
from tray.games.carbon_grey.sheets.conditions import broken_weapons, is_knocked_out, without_stun
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import injuries
from tray.rules.carbon_grey.conditions import is_helpless
from tray.rules.carbon_grey.recovery import recovered
from tray.rules.carbon_grey.surges import wither
from tray.rules.carbon_grey.traumas import worse_trauma
from tray.rules.carbon_grey.vehicle_hits import hit_so_far
from tray.rules.carbon_grey.vehicles import repaired
from tray.rules.codes import with_dice
from tray.table.model.campaign import Rules
from tray.table.model.fields import patched
from tray.table.model.values import plain
from tray.table.model.verdicts import Effect

Fields = dict[str, object]


def affect(sheet: GreySheet, effect: Effect, rules: Rules) -> GreySheet:
    """The effects that depend on how the sheet stands by the time that they apply."""
    return patched(sheet, _EFFECTS[effect.do](sheet, effect))


def _injure(sheet: GreySheet, effect: Effect) -> Fields:
    injury = injuries.stack(sheet.injury, effect.value)
    if sheet.transformed and injury in ("mortally_wounded", "dead"):
        return _revert(sheet, effect)
    return {
        **({} if effect.value == "none" else {**_without_own_powers(sheet), "aiming": False}),
        "injury": injury,
        "prone": sheet.prone or is_helpless(injury, "none"),
        "death_checks": sheet.death_checks if sheet.injury == "mortally_wounded" else 0,
        "knocked_out": is_knocked_out(sheet),
    }


def _recover(sheet: GreySheet, effect: Effect) -> Fields:
    return without_stun(sheet) if sheet.injury == "stunned" else {"injury": recovered(sheet.injury)}


def _vehicle_hit(sheet: GreySheet, effect: Effect) -> Fields:
    """The value is the level of damage, and the faces that were thrown on the hit tables."""
    level, faces = effect.value
    before = sheet.vehicle or cg.Vehicle()
    whole = dataclasses.replace(before, destroyed=False)
    after = hit_so_far(whole, level, 0, faces, weapons=len(sheet.weapons) or None)[0].vehicle
    return {
        "vehicle": plain(after) | {"destroyed": before.destroyed or after.destroyed},
        "broken_weapons": broken_weapons(sheet),
        "runs_for": sheet.runs_for if "stalling" in before.faults else None,
    }


def _repair(sheet: GreySheet, effect: Effect) -> Fields:
    return {"vehicle": plain(repaired(sheet.vehicle or cg.Vehicle(), effect.value))}


def _refit(sheet: GreySheet, effect: Effect) -> Fields:
    """The value is a weapon's name or a vehicle's stat, and the dice that it gains for good."""
    part, dice = effect.value
    if effect.field == "vehicle":
        return {"vehicle": {part: str(with_dice(getattr(sheet.vehicle or cg.Vehicle(), part), dice))}}
    changed = (
        dataclasses.replace(each, damage=str(with_dice(each.damage, dice))) if each.name == part else each
        for each in sheet.weapons
    )
    return {"weapons": plain(tuple(changed))}


def _without_own_powers(sheet: GreySheet) -> Fields:
    return {"powers": [name for name in sheet.powers if name in sheet.cast_by], "cast_on": None}


def _revert(sheet: GreySheet, effect: Effect) -> Fields:
    """A Stone Demon becomes itself again, Incapacitated."""
    fallen = {"transformed": None, "injury": "incapacitated", "prone": True}
    return {**_without_own_powers(sheet), **fallen} if sheet.transformed else {}


def _gain_power(sheet: GreySheet, effect: Effect) -> Fields:
    """The value has the power, its caster if that is another, and the defences that it raises."""
    power, caster, defences = effect.value
    fields: Fields = {"powers": list(dict.fromkeys((*sheet.powers, power))), "cast_by": {power: caster}}
    before = (sheet.warded or ("ready",)) if power in sheet.powers else ()
    return {**fields, "warded": list(dict.fromkeys((*before, *defences)))} if defences else fields


def _lose_power(sheet: GreySheet, effect: Effect) -> Fields:
    return {
        "powers": [name for name in sheet.powers if name != effect.value],
        "cast_by": {effect.value: None},
        "warded": None if effect.value == "ward" else sheet.warded,
    }


def _shock(sheet: GreySheet, effect: Effect) -> Fields:
    return {"trauma": worse_trauma(sheet.trauma, effect.value)}


def _stun_for(sheet: GreySheet, effect: Effect) -> Fields:
    """A second stun never shortens the first."""
    return {"stun_rounds": max(sheet.stun_rounds, effect.value)}


def _wither(sheet: GreySheet, effect: Effect) -> Fields:
    """The value is the face that picks the attribute."""
    result = wither(cg.Sheet(sheet.codes, sheet.extra_skills), effect.value)
    return {"codes": {result.attribute: str(result.code)}, "away": sheet.away or result.lost}


def _include(sheet: GreySheet, effect: Effect) -> Fields:
    held = plain(getattr(sheet, effect.field))
    return {effect.field: held if effect.value in held else [*held, effect.value]}


def _use(sheet: GreySheet, effect: Effect) -> Fields:
    """One use of the modifier that is named."""
    return {"spent": {effect.value: sheet.spent.get(effect.value, 0) + 1}}


def _spend(sheet: GreySheet, effect: Effect) -> Fields:
    """So many rounds of each weapon named. One whose ammunition nobody has counted stays so."""
    held = {name: rounds for name in effect.value if (rounds := sheet.rounds_in(name)) is not None}
    return {"ammunition": {name: max(rounds - effect.value[name], 0) for name, rounds in held.items()}}


_EFFECTS: Mapping[str, Callable[[GreySheet, Effect], Fields]] = {
    "injure": _injure,
    "shock": _shock,
    "stun_for": _stun_for,
    "come_round": lambda sheet, effect: without_stun(sheet),
    "recover": _recover,
    "vehicle_hit": _vehicle_hit,
    "break_weapon": lambda sheet, effect: {"broken_weapons": [*sheet.broken_weapons, effect.value]},
    "repair": _repair,
    "refit": _refit,
    "revert": _revert,
    "gain_power": _gain_power,
    "lose_power": _lose_power,
    "let_go": lambda sheet, effect: {"cast_on": {effect.value: None}},
    "wither": _wither,
    "include": _include,
    "use": _use,
    "spend": _spend,
}
