"""Carbon Grey's kinds of `tray resolve`."""

from dataclasses import asdict
from typing import Annotated, Literal

import msgspec

from tray.games.resolvers import by_name
from tray.rules.carbon_grey.attacks import attack_dn, exceptional_factors
from tray.rules.carbon_grey.chance import d66, luck, table
from tray.rules.carbon_grey.checks import Outcome, check, explode
from tray.rules.carbon_grey.contests import opposed_winner
from tray.rules.carbon_grey.degrees import Degree
from tray.rules.carbon_grey.explosives import dynamite
from tray.rules.carbon_grey.house import HouseRules
from tray.rules.carbon_grey.injuries import death_check, injury, stack
from tray.rules.carbon_grey.lookups import advance_cost, availability, creation_warnings, durability
from tray.rules.carbon_grey.pools import pool, typed_pool
from tray.rules.carbon_grey.recovery import fatigue_is_mortal
from tray.rules.carbon_grey.scales import Scale, scaled
from tray.rules.carbon_grey.sheets import Injury, Sheet, armour, defences
from tray.rules.carbon_grey.surges import corruption, toll
from tray.rules.carbon_grey.traumas import trauma
from tray.rules.carbon_grey.vehicle_hits import vehicle_damage
from tray.rules.carbon_grey.vehicles import Vehicle, vehicle_defences
from tray.rules.carbon_grey.weapons import Band
from tray.rules.carbon_grey.wild import Event, wild_choice, wild_options
from tray.table.model.game import Resolved

_Total = Annotated[int, msgspec.Meta(ge=0)]


def _outcome(outcome: Outcome) -> Resolved:
    shown = (
        "total",
        "degree",
        "working",
        "verdict",
        "hero_points",
        "ally_points",
        "setback",
        "choice",
        "next_throw",
    )
    return {"wild": outcome.event} | {name: getattr(outcome, name) for name in shown}


def _check(
    house: HouseRules,
    code: str,
    faces: list[int],
    wild: int | None,
    dn: int | None = None,
    bonus: int = 0,
    npc: bool = False,
    option: str | None = None,
    extra: tuple[int, ...] = (),
) -> Resolved:
    return _outcome(
        check(
            typed_pool(code),
            faces,
            wild,
            dn,
            bonus=bonus,
            npc=npc,
            option=option,
            explosions=extra,
            house=house,
        )
    )


def _two_wild(
    house: HouseRules, code: str, faces: list[int], wilds: tuple[int, int], dn: int | None = None
) -> Resolved:
    return _outcome(check(code, faces, wilds, dn, house=house))


def _pool(
    house: HouseRules,
    codes: list[str],
    dice_mod: int = 0,
    actions: int = 1,
    double: bool = False,
    assists: int = 0,
) -> Resolved:
    code = pool(codes, dice_mod=dice_mod, actions=actions, assists=assists, double=double, house=house)
    return {"code": str(code)}


def _wild_options(house: HouseRules, degree: Degree, wild: Event, npc: bool = False) -> Resolved:
    choice = wild_options(degree, wild, npc=npc, house=house)
    return {"chooser": choice.chooser, "options": [option.id for option in choice.options]}


def _wild_choice(house: HouseRules, degree: Degree, wild: Event, option: str, npc: bool = False) -> Resolved:
    return asdict(wild_choice(degree, wild, option, npc=npc, house=house))


def _explode(house: HouseRules, total: int, dn: int, extra: list[int]) -> Resolved:
    return _outcome(explode(total, dn, extra, house=house))


def _opposed(house: HouseRules, a: int, b: int, player: Literal["a", "b"] | None = None) -> Resolved:
    return {"winner": opposed_winner(a, b, player)}


def _luck(house: HouseRules, gambling: str, faces: list[int], needed: int = 1, per: str = "0D") -> Resolved:
    return asdict(luck(gambling, faces, needed=needed, per=per, house=house))


def _d66(house: HouseRules, tens: int, ones: int) -> Resolved:
    return {"value": d66(tens, ones)}


def _table(house: HouseRules, table_: str, face: int, mod: int = 0) -> Resolved:
    return {"result": table(table_, face, mod, house=house)}


def _defences(house: HouseRules, dex: str, per: str, wil: str) -> Resolved:
    return asdict(defences(Sheet({"dex": dex, "per": per, "wil": wil})))


def _attack_dn(house: HouseRules, range_: Band | None, defence: int) -> Resolved:
    return {"dn": attack_dn(range_, defence)}


def _injury(house: HouseRules, damage: _Total, soak: _Total, exceptional: bool = False) -> Resolved:
    _, times = exceptional_factors(exceptional, house=house)
    return {"level": injury(damage * times, soak, house=house)}


def _stack(house: HouseRules, current: Injury | None, new: Injury) -> Resolved:
    return {"level": stack(current or "none", new)}


def _death(house: HouseRules, faces: list[int], round_: int) -> Resolved:
    return asdict(death_check(faces, round_))


def _trauma(house: HouseRules, total: _Total, psyche: _Total) -> Resolved:
    return {"level": trauma(total, psyche, house=house)}


def _fatigue(house: HouseRules, str_: str, levels: int) -> Resolved:
    return {"mortal": fatigue_is_mortal(str_, levels)}


def _armour(house: HouseRules, pieces: list[str]) -> Resolved:
    worn = armour(pieces, house=house)
    return {"code": str(worn.code), "penalty": worn.penalty}


def _scale(house: HouseRules, attacker: Scale, target: Scale, dmg: str, frm: str) -> Resolved:
    damage, damage_times = scaled(dmg, attacker, target, house=house)
    frame, frame_times = scaled(frm, target, attacker, house=house)
    return {"dmg": str(damage), "frm": str(frame), "dmg_times": damage_times, "frm_times": frame_times}


def _dynamite(house: HouseRules, sticks: int) -> Resolved:
    bundle = dynamite(sticks, house=house)
    return {"code": str(bundle.damage), "radius": bundle.radius_m}


def _availability(house: HouseRules, dn: int, special: bool = False) -> Resolved:
    return {"dn": availability(dn, special=special)}


def _vehicle_defence(house: HouseRules, scale: Scale, frm: str, mvr: str) -> Resolved:
    return asdict(vehicle_defences(Vehicle(frm=frm, mvr=mvr, scale=scale)))


def _vehicle_damage(house: HouseRules, damage: _Total, soak: _Total) -> Resolved:
    return {"level": vehicle_damage(damage, soak, house=house)}


def _durability(
    house: HouseRules,
    base: str,
    structure: bool = False,
    scale: Scale = "character",
    reinforcement: str = "0D",
) -> Resolved:
    code = durability(base, structure=structure, scale=scale, reinforcement=reinforcement, house=house)
    return {"code": str(code)}


def _corruption(house: HouseRules, points: int, face: int) -> Resolved:
    return {"toll": corruption(points, face)}


def _toll(house: HouseRules, points: int, face: int) -> Resolved:
    due = toll(points, face)
    return {"damage": due.damage, "mental_attack": due.mental_attack, "lost": due.lost, "text": due.text}


def _creation(
    house: HouseRules, attributes: list[str], skills: list[str], flux_skills: tuple[str, ...] = ()
) -> Resolved:
    warnings = creation_warnings(attributes, skills, flux_skills, house=house)
    return {"valid": not warnings, "warnings": warnings}


def _advance(house: HouseRules, type_: Literal["skill", "attribute"], from_: str, to: str) -> Resolved:
    return {"cost": advance_cost(type_, from_, to)}


RESOLVERS = by_name(
    _check,
    _two_wild,
    _pool,
    _wild_options,
    _wild_choice,
    _explode,
    _opposed,
    _luck,
    _d66,
    _table,
    _defences,
    _attack_dn,
    _injury,
    _stack,
    _death,
    _trauma,
    _fatigue,
    _armour,
    _scale,
    _dynamite,
    _availability,
    _vehicle_defence,
    _vehicle_damage,
    _durability,
    _corruption,
    _toll,
    _creation,
    _advance,
)
