"""An attack: its pool and DN, what its roll sets off, and the damage pool."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import prod
from typing import Literal, get_args

from tray.rules.carbon_grey import explosives
from tray.rules.carbon_grey.abilities import circumstances
from tray.rules.carbon_grey.checks import Outcome
from tray.rules.carbon_grey.degrees import degree_of, floored_dn
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import Modifier, amount_of, matching
from tray.rules.carbon_grey.pools import Pool, accounted, added_pips, sheet_pool
from tray.rules.carbon_grey.scales import SCALES, Scale, scaled
from tray.rules.carbon_grey.sheets import Sheet
from tray.rules.carbon_grey.steps import Consequence, Step, amount_step, check_step, damage_step, table_step
from tray.rules.carbon_grey.weapons import GASES, RANGE_DNS, Band, Weapon, weapon_scale
from tray.rules.codes import (
    Code,
    CodeLike,
    add_codes,
    halve_code,
    multiply_code,
    need_pool_size,
    parse_code,
    with_dice,
)
from tray.rules.inputs import RulesError, count, look_up, need_face, need_name, need_number
from tray.rules.prompts import label

AutoMode = Literal["sweep", "focus", "spray"]


EXCEPTIONAL_TIMES = 2
"""What an exceptional hit multiplies its damage by."""
_FULL_AUTO_ROUNDS = 10
_MOST_SWEPT = 6
_LEAST_INDIRECT_M = {"character": 25, "vehicle": 50, "grand": 100}
_LEAST_ARTILLERY_M = {"character": 10, "vehicle": 20, "grand": 50}
_SPRAY_DN = 15
_VENOM_DN = 15
_SCATTER_DICE: dict[Band, int] = {"point_blank": 1, "short": 1, "medium": 2, "long": 3}
_SCATTER_DIRECTIONS = (
    "beyond",
    "beyond and right",
    "short and right",
    "short",
    "short and left",
    "beyond and left",
)


@dataclass(frozen=True, slots=True)
class AttackResult:
    """`strikes` means that damage is thrown next, which a blast does even on a miss.

    `ammunition` is what is left, if it is counted. `consequences` are all else that the roll set off.
    """

    hit: bool
    strikes: bool
    exceptional: bool
    ammunition: int | None = None
    out_of_ammunition: bool = False
    consequences: tuple[Consequence, ...] = ()


def aimed_at_a_spot(weapon: Weapon) -> bool:
    """A grenade or Scatter weapon takes no notice of defences, and lands somewhere even on a miss."""
    return "grenade" in weapon.properties or "scatter" in weapon.properties


def attack_dn(band: Band | None, defence: int, *, weapon: Weapon | None = None, aimed: bool = False) -> int:
    """The range's DN plus the target's defence. `band` is None in melee."""
    properties = weapon.properties if weapon else ()
    if band and aimed and "scope" in properties:
        band = "point_blank"
    if weapon and aimed_at_a_spot(weapon):
        defence = 0
    return floored_dn(
        need_number(defence, "The defence") + (look_up(RANGE_DNS, band, "range") if band else 0)
    )


def attack_pool(
    sheet: Sheet,
    weapon: Weapon,
    *,
    situation: Collection[str] = (),
    target_prone: bool = False,
    mode: AutoMode | None = None,
    modifiers: Iterable[Modifier] = (),
    extra: Collection[CodeLike] = (),
    dice_mod: int = 0,
    assists: int = 0,
    double: bool = False,
    surge_count: int = 0,
    house: HouseRules = DEFAULT_RULES,
) -> Pool:
    """The pool for an attack with that weapon.

    `situation` holds names from `circumstances()`. Those that do not suit the weapon are passed over.
    """
    if _checked_mode(weapon, mode) == "spray":
        raise RulesError("Spraying needs no attack roll. Throw the damage.")
    known = circumstances(house)
    mods = [look_up(known, name, "circumstance") for name in dict.fromkeys(situation)]
    awkward_prone = (
        weapon.skill == "throwing" or "bow" in weapon.properties or (weapon.ranged and weapon.adds_str)
    )
    rows = (
        ("Firing prone", 1, sheet.prone and "firearm" in weapon.properties and "braced" not in situation),
        ("Prone", -1, sheet.prone and awkward_prone),
        ("Prone target", -1 if weapon.ranged else 1, target_prone and not aimed_at_a_spot(weapon)),
        ("Shot", 1, "shot" in weapon.properties),
        ("Focused fire", 1, mode == "focus"),
    )
    mods += [Modifier(name, "dice", dice) for name, dice, applies in rows if applies]
    return sheet_pool(
        sheet,
        weapon.skill,
        tags=("attack", "ranged_attack" if weapon.ranged else "melee_attack", *weapon.properties),
        modifiers=(*mods, *modifiers),
        extra=tuple(extra),
        dice_mod=dice_mod,
        assists=assists,
        double=double,
        surge_count=surge_count,
        house=house,
    )


def misuse(
    weapon: Weapon,
    mode: AutoMode | None,
    targets: int,
    band: Band | None,
    metres: int | None,
    *,
    indirect: bool,
) -> str | None:
    """What the book does not allow about this attack, in words."""
    if mode == "sweep" and targets > _MOST_SWEPT:
        return f"One sweep reaches {_MOST_SWEPT} targets at most"
    if mode == "spray" and band in ("medium", "long"):
        return "A spray reaches no further than short range"
    mounted = weapon.skill == "gunner"
    if mounted and "flamethrower" in weapon.name.casefold() and band in ("medium", "long"):
        return "A vehicle's flamethrower reaches no further than short range"
    if indirect or "indirect" in weapon.properties:
        what, least = "Indirect fire", _LEAST_INDIRECT_M[weapon.scale]
    elif mounted and "scatter" in weapon.properties:
        what, least = "Artillery", _LEAST_ARTILLERY_M[weapon.scale]
    else:
        return None
    too_close = band == "point_blank" if metres is None else metres < least
    return f"{what} cannot come closer than {least} m" if too_close else None


def easiest_dn(dns: Iterable[int | None]) -> int | None:
    """One throw is compared with each target, so the roll as a whole succeeds if it hits the easiest."""
    return min((dn for dn in dns if dn is not None), default=None)


def struck(weapon: Weapon, total: int, dns: Sequence[int | None]) -> list[bool]:
    """For each target's DN, whether an attack that strikes at all strikes that target.

    A blast takes no notice of defences. A Wild option that turns a miss into a hit reaches only the easiest.
    """
    reached = max(total, easiest_dn(dns) or 0)
    return [weapon.blast_m is not None or dn is None or reached >= dn for dn in dns]


def struck_exceptionally(outcome: Outcome, dn: int | None) -> bool:
    """Each target of one throw is judged by its own DN. An upgrade lifts every ordinary success."""
    if outcome.degree != "exceptional_success" or dn is None:
        return outcome.degree == "exceptional_success"
    earned = degree_of(outcome.total, dn)
    lifted = outcome.option == "upgrade" and (earned == "ordinary_success" or dn == outcome.dn)
    return earned == "exceptional_success" or lifted


def still_in_blast(weapon: Weapon, scattered_m: int) -> bool:
    """Whether those at the spot that was aimed at are caught, once it has landed so far off."""
    return weapon.blast_m is not None and scattered_m <= weapon.blast_m


def exceptional_factors(exceptional: bool, *, house: HouseRules = DEFAULT_RULES) -> tuple[int, int]:
    """What a hit multiplies its damage code by, and what it multiplies the total by."""
    if not exceptional:
        return 1, 1
    return (EXCEPTIONAL_TIMES, 1) if house.double_mode == "dice" else (1, EXCEPTIONAL_TIMES)


def rounds_fired(weapon: Weapon, mode: AutoMode | None = None) -> int:
    """The ammunition that one attack takes."""
    return _FULL_AUTO_ROUNDS if _checked_mode(weapon, mode) else int(weapon.ranged)


def spend_ammunition(
    weapon: Weapon, held: int | None, mode: AutoMode | None = None, *, house: HouseRules = DEFAULT_RULES
) -> int | None:
    """What is left after one attack; None if it is not counted."""
    if house.ammo_mode != "counted" or held is None or not weapon.ranged:
        return None
    cost = rounds_fired(weapon, mode)
    if held < cost:
        raise RulesError(f"That attack takes {count(cost, 'round')}, and {weapon.name} has {held}. Reload.")
    return held - cost


def runs_dry(weapon: Weapon, outcome: Outcome, *, npc: bool, house: HouseRules = DEFAULT_RULES) -> bool:
    """Where ammunition is not counted, a Wild 1 empties a PC's gun. What is thrown has none to run out of.

    A weapon with Reload is empty after every shot, whoever fires it.
    """
    if "reload" in weapon.properties:
        return True
    shoots = weapon.ranged and weapon.skill != "throwing"
    return house.ammo_mode == "unlimited" and shoots and not npc and outcome.wild_face == 1


def after_attack(
    weapon: Weapon,
    outcome: Outcome,
    *,
    band: Band | None = None,
    metres: float | None = None,
    mode: AutoMode | None = None,
    ammunition: int | None = None,
    indirect: bool = False,
    npc: bool = False,
    house: HouseRules = DEFAULT_RULES,
) -> AttackResult:
    """What a settled attack roll sets off."""
    if not outcome.settled or outcome.succeeded is None:
        raise RulesError("The attack roll is not settled yet. Give it a DN and answer its choice first.")
    hit = outcome.succeeded
    left = spend_ammunition(weapon, ammunition, mode, house=house)
    ran_dry = runs_dry(weapon, outcome, npc=npc, house=house)
    detonates = explosives.detonates(weapon, outcome.degree)
    indirect = indirect or "indirect" in weapon.properties
    scatters = not hit and not detonates and (indirect or aimed_at_a_spot(weapon))
    obscures = "obscuring" in weapon.properties
    gases = [each for each in GASES if each in weapon.properties]
    strikes = not (detonates or obscures or gases) and (hit or weapon.blast_m is not None)

    consequences = []
    if detonates:
        consequences.append(detonation(weapon))
    if scatters:
        consequences.append(_scatter(weapon, band or "short", indirect))
    if obscures:
        consequences.append(Consequence("smoke", "Smoke: attacks through it lose 3D, and 1D less each round"))
    if hit or weapon.blast_m is not None:
        consequences += (Consequence(gas, f"A cloud of {label(gas).lower()} spreads") for gas in gases)
    if strikes and weapon.blast_m is not None:
        consequences.append(Consequence("blast", f"The blast strikes everyone within {weapon.blast_m} m"))
    if strikes and weapon.continuous:
        consequences.append(_continuous(weapon, weapon.continuous))
    if hit and "venom" in weapon.properties:
        dying = Consequence("mortally_wounded", "Mortally wounded by the venom")
        consequences.append(
            Consequence("venom", "Venom", (check_step("venom", ("stamina",), _VENOM_DN, dying),))
        )
    too_close = band == "point_blank" if metres is None else metres < weapon.backblast_m
    if weapon.backblast_m and too_close and not detonates:
        step = damage_step("backblast", halve_code(weapon.damage), bypass="bypass" in weapon.properties)
        consequences.append(
            Consequence("backblast", "Fired too close: the user takes half its damage", (step,))
        )
    if ran_dry or left == 0:
        consequences.append(Consequence("out_of_ammunition", f"{weapon.name} is out of ammunition"))
    exceptional = outcome.degree == "exceptional_success"
    return AttackResult(hit, strikes, exceptional, left, ran_dry or left == 0, tuple(consequences))


def damage_pool(
    weapon: Weapon,
    sheet: Sheet | None = None,
    *,
    exceptional: bool = False,
    band: Band | None = None,
    target_scale: Scale = "character",
    mode: AutoMode | None = None,
    modifiers: Iterable[Modifier] = (),
    house: HouseRules = DEFAULT_RULES,
) -> Pool:
    """The damage of a hit. No penalty and no Hero Point touches it. Pass the pool's `times` to `check`."""
    sheet = sheet or Sheet()
    kind = "ranged" if weapon.ranged else "unarmed" if weapon.skill == "brawl" else "melee"
    tags = ("damage", f"{kind}_damage", *(["firearm_damage"] if "firearm" in weapon.properties else []))
    mods = (*sheet.modifiers, *modifiers)
    codes = [("STR", sheet.code("str"))] if weapon.adds_str else []
    codes += [(weapon.name, parse_code(weapon.damage)), *added_pips(mods, tags)]
    shifts = [(each.name, each.amount) for each in matching(mods, "dice", tags)]
    if "sawn_off" in weapon.properties and band in ("point_blank", "short"):
        shifts.append(("Sawn-off", 2))
    if _checked_mode(weapon, mode) == "focus":
        shifts.append(("Focused fire", 1))
    parts = [f"{name} {code}" for name, code in codes if code != Code()]
    parts += [f"{name} {dice:+}D" for name, dice in shifts]

    base = add_codes(*(code for _, code in codes), carry=house.carry_pips)
    base = with_dice(base, sum(dice for _, dice in shifts))
    own_scale = weapon_scale(weapon, target_scale)
    code, times = scaled(base, own_scale, target_scale, house=house)
    if SCALES.index(own_scale) > SCALES.index(target_scale):
        parts.append(f"{own_scale} scale against {target_scale}")
    factors = [(each.name, each.amount) for each in matching(mods, "multiply", tags)]
    code = multiply_code(code, prod(factor for _, factor in factors), carry=house.carry_pips)
    if exceptional:
        factors.append(("Exceptional hit", EXCEPTIONAL_TIMES))
    on_code, on_total = exceptional_factors(exceptional, house=house)
    code, times = multiply_code(code, on_code, carry=house.carry_pips), times * on_total
    need_pool_size(code.dice)
    parts += [f"{name} × {factor}" for name, factor in factors]
    parts += [f"{each.name} {each.amount:+}" for each in matching(mods, "flat", tags)]
    return accounted(Pool(code, tuple(parts), bonus=amount_of(mods, "flat", tags), times=times), mods, tags)


def spray(damage: Outcome, *, aware: bool = True, in_vehicle: bool = False) -> Consequence:
    """What the damage roll of a spray means for one target in its 10 m square."""
    if damage.wild_face == 1:
        return Consequence("missed", "The spray hits nobody")
    skills = ("drive", "pilot") if in_vehicle else ("reflex",) if aware else ("instinct",)
    struck = Consequence("damage", "Hit by the spray", (damage_step("spray", damage.total),))
    return Consequence("sprayed", "Each target must dodge", (check_step("spray", skills, _SPRAY_DN, struck),))


def detonation(weapon: Weapon) -> Consequence:
    """A Volatile weapon goes off: on a catastrophic attack, when damaged, or in a fire."""
    code = parse_code(weapon.damage)
    step = damage_step("detonation", code, bypass="bypass" in weapon.properties)
    return Consequence("detonation", f"{weapon.name} blows up, striking all within {code.dice} m", (step,))


def scatter_direction(face: int) -> str:
    """Seen from the attacker: 1 overshoots, and each further face turns 60 degrees clockwise."""
    return _SCATTER_DIRECTIONS[need_face(face) - 1]


def fight_continuous(code: CodeLike) -> Code:
    """Continuous damage after a whole round spent against it; 0D when it is out."""
    code = parse_code(code)
    return Code(code.dice - 2, code.pips) if code.dice > 2 else Code()


def _checked_mode(weapon: Weapon, mode: AutoMode | None) -> AutoMode | None:
    if mode is not None:
        need_name(mode, get_args(AutoMode), "Full Auto mode")
        if "full_auto" not in weapon.properties:
            raise RulesError(f"{weapon.name} is not Full Auto. Attack without a mode.")
    return mode


def _scatter(weapon: Weapon, band: Band, indirect: bool) -> Consequence:
    times = 10 * (SCALES.index(weapon.scale) + 1) if indirect else 1
    steps: tuple[Step, ...] = (
        amount_step("scatter", Code(look_up(_SCATTER_DICE, band, "range")), "metres", times),
        table_step("scatter_direction", "Scatter: throw 1D for the direction"),
    )
    return Consequence("scatter", "It lands off the mark", steps)


def _continuous(weapon: Weapon, code: CodeLike) -> Consequence:
    steps = (
        amount_step("continuous", "1D", "rounds"),
        damage_step("continuous", code, bypass="bypass" in weapon.properties),
    )
    return Consequence("continuous", f"{code} damage at the start of each round, for 1D rounds", steps)
