"""A sheet as the rules read it."""

from dataclasses import replace

from tray.games.carbon_grey.model import GreySheet
from tray.games.memo import by_value
from tray.rules import carbon_grey as cg
from tray.rules import parse_code
from tray.rules.carbon_grey import flux_powers
from tray.rules.carbon_grey.abilities import BUILT_INTO_ARMOUR
from tray.rules.carbon_grey.casting import held_modifiers
from tray.rules.carbon_grey.sheets import ARMOUR_PIECES, DEFENCE_ATTRIBUTES
from tray.rules.carbon_grey.vehicles import modified

_PURGE_SUIT = "purge_suit"


@by_value
def ruled(sheet: GreySheet, house: cg.HouseRules) -> cg.Sheet:
    """The sheet as the rules take it: with the powers maintained on it, and without what it has used up."""
    modifiers = [each for each in sheet.modifiers if sheet.may_use(each)]
    if sheet.powers:
        powers = flux_powers.powers(house)
        modifiers += [
            each for name in sheet.powers for each in held_modifiers(powers[name], sheet.codes, sheet.warded)
        ]
    # No other armour stacks with a Purge suit.
    worn = (_PURGE_SUIT,) if _PURGE_SUIT in sheet.armour else sheet.armour
    modifiers += [each for piece in worn for each in BUILT_INTO_ARMOUR.get(piece, ())]
    return cg.Sheet(
        codes=sheet.codes,
        extra_skills=sheet.extra_skills,
        armour=tuple(ARMOUR_PIECES.get(piece, piece) for piece in worn),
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


def vehicle_of(sheet: GreySheet | None) -> cg.Vehicle | None:
    """A vehicle's codes as they are stored, or blank ones if it has none. None for any other sheet."""
    return (sheet.vehicle or cg.Vehicle()) if sheet and sheet.kind == "vehicle" else None


def ruled_vehicle(sheet: GreySheet | None) -> cg.Vehicle | None:
    """With what the modifiers on its sheet do to its codes, and with no SPD once it has stalled."""
    vehicle = vehicle_of(sheet)
    if not (sheet and vehicle):
        return None
    vehicle = modified(vehicle, sheet.modifiers)
    stalled = "stalling" in vehicle.faults and sheet.runs_for == 0
    return (
        replace(vehicle, spd_lost=max(vehicle.spd_lost, parse_code(vehicle.spd).dice)) if stalled else vehicle
    )


def defence_of(sheet: GreySheet, name: str, house: cg.HouseRules) -> int | None:
    """The Surprised, Ready or Psyche defence. None if the sheet has neither its attribute nor its number."""
    if DEFENCE_ATTRIBUTES[name] not in sheet.codes and name not in sheet.printed_defences:
        return None
    return int(getattr(cg.defences(ruled(sheet, house)), name))
