"""Classic D6's kinds of `tray resolve`. Each takes a `preset`, which comes before the house rules' own."""

from dataclasses import asdict, replace
from typing import Annotated

from msgspec import Meta

from tray.games.resolvers import by_name
from tray.rules import Code, RulesError, parse_code
from tray.rules.classic_d6 import combat, harm, pools, totals
from tray.rules.classic_d6.advancement import Advanced, pip_cost
from tray.rules.classic_d6.house import ClassicRules
from tray.rules.classic_d6.presets import OnOne, PresetName
from tray.rules.d6 import EXPLODES_ON, explosion, still_exploding
from tray.rules.inputs import count
from tray.table.model.fields import Count, Number
from tray.table.model.game import Resolved
from tray.table.model.values import MOST

_Preset = PresetName | None
_Positive = Annotated[int, Meta(ge=1, le=MOST)]


def _playing(house: ClassicRules, preset: _Preset) -> ClassicRules:
    return replace(house, preset=preset or house.preset)


def _check(
    house: ClassicRules,
    code: str,
    faces: list[int],
    wild: int,
    preset: _Preset = None,
    explosions: tuple[int, ...] = (),
    character_dice: tuple[tuple[int, ...], ...] = (),
    on_one: OnOne | None = None,
    hero_points: Annotated[int, Meta(ge=0, le=pools.MOST_HERO_POINTS)] = 0,
    dn: Number | None = None,
) -> Resolved:
    pool = parse_code(code)
    if len(faces) + 1 != pool.dice:
        given = count(len(faces) + 1, "die", "dice")
        raise RulesError(f"{pool} is not {given}. Give the Wild Die in wild, and each other die in faces.")
    chains = ((wild, *explosions), *character_dice)
    if any(not chain or explosion(chain) != chain for chain in chains):
        raise RulesError(
            f"Only a {EXPLODES_ON} is thrown again. Give each die's faces up to its first other."
        )
    counted = totals.count_dice(
        faces,
        wild,
        totals.WildRule(True, on_one or _playing(house, preset).wild_one),
        rethrows=explosions,
        bought=[face for chain in character_dice for face in chain],
        flat=pool.pips + pools.HERO_POINT_BONUS * hero_points,
    )
    exploding = any(map(still_exploding, chains))
    undecided = dn is None or (exploding and counted.total < dn)
    return {
        "total": counted.total,
        "success": None if undecided else counted.total >= (dn or 0),
        "working": counted.working,
        "mishap": counted.mishap,
        "exploding": exploding,
    }


def _wound(
    house: ClassicRules,
    damage: Number,
    resistance: Number,
    preset: _Preset = None,
    current: harm.Wound | None = None,
) -> Resolved:
    house = _playing(house, preset)
    return {"level": harm.after_hit(current or "unharmed", harm.hit_level(damage, resistance, house), house)}


def _pool(
    house: ClassicRules,
    code: str,
    preset: _Preset = None,
    actions: Count = 1,
    wound: harm.Wound | None = None,
    fate_point: bool = False,
    gear: str | None = None,
    roll: totals.RollUse = "action",
) -> Resolved:
    own, added = parse_code(code), parse_code(gear) if gear else Code()
    hurt = harm.wound_penalty(wound or "unharmed", _playing(house, preset))
    if roll == "action" and hurt is None:
        return {"code": None}
    lost = pools.action_penalty(actions) + (hurt or 0) if roll == "action" else 0
    final = pools.final_code(own, doubled=fate_point, gear=added, dice=-lost)
    return {"code": final and str(final)}


def _opposed(house: ClassicRules, initiator: Number, defender: Number, preset: _Preset = None) -> Resolved:
    return {"winner": totals.opposed_winner(initiator, defender, _playing(house, preset))}


def _ladder(house: ClassicRules, dns: list[Number], preset: _Preset = None) -> Resolved:
    return {"names": [totals.difficulty_of(dn, _playing(house, preset)) for dn in dns]}


def _attack_dn(
    house: ClassicRules,
    range_: combat.Reach,
    preset: _Preset = None,
    defence: Number | None = None,
    full: bool = False,
    cover: Count = 0,
) -> Resolved:
    return {"dn": combat.attack_dn(_playing(house, preset), range_, defence, full=full, added=cover)}


def _static(house: ClassicRules, code: str, preset: _Preset = None, armour: Count = 0) -> Resolved:
    return {"value": combat.static_value(parse_code(code), armour)}


def _strength_damage(house: ClassicRules, code: str, preset: _Preset = None) -> Resolved:
    return {"code": str(combat.strength_damage(parse_code(code), _playing(house, preset)))}


def _scale(house: ClassicRules, attacker: Number, target: Number, preset: _Preset = None) -> Resolved:
    return asdict(combat.scale_bonuses(attacker, target))


def _body(house: ClassicRules, max_: _Positive, left: list[Number], preset: _Preset = None) -> Resolved:
    return {"levels": [harm.body_level(each, max_) for each in left]}


def _advance(house: ClassicRules, code: str, what: Advanced, preset: _Preset = None) -> Resolved:
    return {"cost": pip_cost(parse_code(code), what)}


RESOLVERS = by_name(
    _check, _wound, _pool, _opposed, _ladder, _attack_dn, _static, _strength_damage, _scale, _body, _advance
)
