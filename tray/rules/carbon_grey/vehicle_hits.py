"""Damage to vehicles and objects, and the tables that say what broke."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.steps import Consequence, Step, amount_step, check_step, damage_step
from tray.rules.carbon_grey.vehicles import Fault, Stat, Vehicle, latest
from tray.rules.codes import MAX_DICE, Code
from tray.rules.inputs import RulesError, need_faces, need_name, need_number
from tray.rules.prompts import NextThrow

DamageLevel = Literal["none", "light", "heavy", "severe", "destroyed"]
DAMAGE_LEVELS: tuple[DamageLevel, ...] = get_args(DamageLevel)

_REPAIR_DNS = {
    "light": 10,
    "heavy": 20,
    "severe": 30,
    "shaken_crew": 20,
    "instruments": 10,
    "fire": 10,
    "steering": 15,
    "stalling": 25,
}
_WEAPON_HITS: tuple[Literal["light", "heavy", "severe"], ...] = ("light", "heavy", "severe")
_MAIN_TABLE = ("spd", "occupants", "mvr", "weapon", "arm", "subtable")
_SUBTABLE = (*get_args(Fault), "twice")
_FAULT_TEXTS = {
    "shaken_crew": "Occupants take -1D on skills",
    "instruments": "Operating and attack DNs rise by 10, to 30 at most",
    "fire": "Fire: the occupants take damage each round",
    "steering": "No evasion is possible",
    "stalling": "It stops in 1D+1 rounds",
}


@dataclass(frozen=True, slots=True)
class VehicleHit:
    """The vehicle after the faces so far. Keep it only once there is no `next_throw`."""

    vehicle: Vehicle
    consequences: tuple[Consequence, ...]
    next_throw: NextThrow | None = None


def vehicle_damage(damage: int, soak: int, *, house: HouseRules = DEFAULT_RULES) -> DamageLevel:
    """Also for objects, which soak with their durability. An exact multiple takes the milder level."""
    need_number(damage, "Damage")
    soak = max(need_number(soak, "Soak"), 0)
    multiples = (1, 2, 3, house.tables.severe_damage_multiple)
    return DAMAGE_LEVELS[sum(damage > multiple * soak for multiple in multiples)]


def broken_parts(vehicle: Vehicle) -> dict[str, str]:
    """Each part that can be repaired, with the fault or the level of damage that sets its DN."""
    lost = {stat: getattr(vehicle, f"{stat}_lost") for stat in get_args(Stat)}
    known = latest(vehicle.weapon_hits, vehicle.weapons_out)
    weapon = known[0] if known and len(known) == vehicle.weapons_out else "light"
    return {
        **{fault: fault for fault in vehicle.faults},
        **{stat: DAMAGE_LEVELS[min(dice, 3)] for stat, dice in lost.items() if dice},
        **({"weapon": weapon} if vehicle.weapons_out else {}),
    }


def repair_step(what: str) -> Step:
    """`what` is the level of the hit, or a fault."""
    return check_step("repair", ("repair_disable",), _REPAIR_DNS[need_name(what, _REPAIR_DNS, "repair")])


def is_slow_repair(what: str) -> bool:
    """Only light damage is mended in a Basic action."""
    return what != "light"


def fire_step(*, house: HouseRules = DEFAULT_RULES) -> Step:
    """What each occupant of a burning vehicle takes each round."""
    return damage_step("fire", 20 if house.vehicle_fire == "flat" else "2D")


def vehicle_hit(
    vehicle: Vehicle,
    level: DamageLevel,
    damage: int,
    faces: Sequence[int] = (),
    *,
    weapons: int | None = None,
    house: HouseRules = DEFAULT_RULES,
) -> VehicleHit:
    """Walks the hit tables with `faces`, one die at a time. Call again with one more while it asks.

    Once all of its `weapons` are out, a hit on them falls on the frame.
    """
    dice_lost = DAMAGE_LEVELS.index(need_name(level, DAMAGE_LEVELS, "damage level"))
    need_number(len(faces), "The number of throws on the hit tables", most=MAX_DICE)
    if level == "destroyed":
        vehicle = replace(vehicle, destroyed=True)
    tables: list[tuple[str, ...]] = [] if level == "none" else [_MAIN_TABLE]
    consequences = []
    for face in need_faces(faces):
        if not tables or vehicle.destroyed:
            raise RulesError("This hit needs no more throws. Leave out the last faces.")
        row = tables.pop()[face - 1]
        if row == "subtable":
            tables.append(_SUBTABLE)
        elif row == "twice":
            tables += [_MAIN_TABLE, _MAIN_TABLE]
        else:
            disarmed = row == "weapon" and weapons is not None and vehicle.weapons_out >= weapons
            vehicle, happened = _apply(vehicle, "arm" if disarmed else row, dice_lost, damage, house)
            consequences += happened
    if vehicle.destroyed:
        return VehicleHit(vehicle, (*consequences, Consequence("destroyed", "The vehicle is destroyed")))
    if not tables:
        return VehicleHit(vehicle, tuple(consequences))
    prompt = f"Throw 1D on the {'hit table' if tables[-1] is _MAIN_TABLE else 'subtable'}"
    return VehicleHit(vehicle, tuple(consequences), NextThrow("vehicle_hit", 1, prompt))


def hit_so_far(
    vehicle: Vehicle,
    level: DamageLevel,
    damage: int,
    faces: Sequence[int],
    *,
    weapons: int | None,
    house: HouseRules = DEFAULT_RULES,
) -> tuple[VehicleHit, tuple[int, ...]]:
    """The hit after as many of `faces` as it asks for, and those faces."""
    for number in range(len(faces) + 1):
        hit = vehicle_hit(vehicle, level, damage, faces[:number], weapons=weapons, house=house)
        if not hit.next_throw:
            break
    return hit, tuple(faces[:number])


def _apply(
    vehicle: Vehicle, row: str, dice: int, damage: int, house: HouseRules
) -> tuple[Vehicle, list[Consequence]]:
    stats: dict[str, Stat] = {"spd": "spd", "mvr": "mvr", "arm": "arm", "steering": "mvr"}
    happened = []
    if row in stats:
        vehicle, reduced = _reduce(vehicle, stats[row], dice)
        happened.append(reduced)
    if row == "weapon":
        hits = (*latest(vehicle.weapon_hits, vehicle.weapons_out), _WEAPON_HITS[dice - 1])
        vehicle = replace(vehicle, weapons_out=vehicle.weapons_out + 1, weapon_hits=hits)
        happened.append(Consequence("weapon_out", "A weapon of the attacker's choice is out of action"))
    if row == "occupants" or (row == "shaken_crew" and row in vehicle.faults):
        step = damage_step("occupants", damage // 2)
        happened.append(Consequence("occupants", "The occupants take half the damage", (step,)))
    elif row in _FAULT_TEXTS:
        steps = {"fire": (fire_step(house=house),), "stalling": (amount_step("stalling", "1D+1", "rounds"),)}
        faults = tuple(fault for fault in get_args(Fault) if fault == row or fault in vehicle.faults)
        vehicle = replace(vehicle, faults=faults)
        happened.append(Consequence(row, _FAULT_TEXTS[row], steps.get(row, ())))
    return vehicle, happened


def _reduce(vehicle: Vehicle, stat: Stat, dice: int) -> tuple[Vehicle, Consequence]:
    """A hit on what is already gone falls on the armour, and then on the frame."""
    candidates: tuple[Stat, ...] = (stat, "arm")
    hit: Stat = next((each for each in candidates if vehicle.code(each) != Code()), "frm")
    vehicle = replace(
        vehicle,
        spd_lost=vehicle.spd_lost + dice * (hit == "spd"),
        mvr_lost=vehicle.mvr_lost + dice * (hit == "mvr"),
        arm_lost=vehicle.arm_lost + dice * (hit == "arm"),
        frm_lost=vehicle.frm_lost + dice * (hit == "frm"),
    )
    gone = vehicle.code(hit) == Code()
    text = f"{hit.upper()} is destroyed" if gone else f"{hit.upper()} falls to {vehicle.code(hit)}"
    return replace(vehicle, destroyed=gone and hit == "frm"), Consequence(f"{hit}_reduced", text)
