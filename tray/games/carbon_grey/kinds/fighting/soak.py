"""Soaking damage: a character's injury, and a vehicle's or an object's level of damage."""

import dataclasses

from msgspec.structs import replace

from tray.games.carbon_grey.judging import aids, awards, consequences
from tray.games.carbon_grey.judging.blows import ALONE, RETURNED
from tray.games.carbon_grey.judging.pools import built, operating_skill, plain_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds.hazards.mines import blow_up, volatile_weapons
from tray.games.carbon_grey.kinds.kind import Kind, Subject
from tray.games.carbon_grey.model import HERO_POINT, GreyLabel, GreyVerdict
from tray.games.findings import asked
from tray.rules import Code, RulesError, label
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import lookups
from tray.rules.carbon_grey.explosives import TANK_DURABILITY, Reaction, blast_choice, blast_reactions
from tray.rules.carbon_grey.injuries import BuyDown, milder
from tray.rules.carbon_grey.lookups import MATERIALS
from tray.rules.carbon_grey.scales import SCALES, Scale
from tray.rules.carbon_grey.vehicle_hits import DAMAGE_LEVELS, DamageLevel
from tray.rules.carbon_grey.vehicles import vehicle_soak_pool
from tray.table.model.picks import Picker
from tray.table.model.verdicts import Report, answer_to

_REINFORCEMENTS = {f"{name}_reinforcement": dice for name, dice in lookups.REINFORCEMENTS.items()}
_TANK = "on_a_volatile_weapon"
_OF_OBJECTS = ("vehicle_scale", "grand_scale", "structure", *_REINFORCEMENTS)


def soak(ruling: Ruling) -> GreyVerdict:
    """Soaks the label's damage, as a Volatile weapon, a vehicle, an object or a character."""
    attacker = next((scale for scale in SCALES if f"{scale}_scale" in ruling.tags), SCALES[0])
    if _TANK in ruling.tags:
        return _volatile_weapon(ruling)
    if ruling.vehicle:
        return _vehicle(ruling, ruling.vehicle, attacker)
    if ruling.label.material or "object" in ruling.tags:
        return _object(ruling, attacker)
    return _character(ruling, attacker)


def _character(ruling: Ruling, attacker: Scale) -> GreyVerdict:
    said, house, damage = ruling.label, ruling.house, ruling.label.damage
    reactions = _reactions(ruling)
    reaction = reactions.get(ruling.answers.get("blast", ""), Reaction(""))
    if reaction.basic_action and ruling.who and ruling.who.full_defence:
        ruling.sheet = dataclasses.replace(ruling.sheet, full_defence=False)
        ruling.set(ruling.who, "full_defence", False, "Full Defence ends")
    pool = built(
        ruling,
        "soak",
        "str" in ruling.sheet.codes,
        lambda: cg.soak_pool(
            ruling.sheet,
            bypass="bypass" in ruling.tags,
            attacker_scale=attacker,
            against=ruling.tags,
            modifiers=reaction.soak,
            dice_mod=said.extra,
            double=said.double,
            surge_count=ruling.scene.surge,
            house=house,
        ),
    )
    if damage is not None:
        damage *= reaction.times
    verdict, outcome = rolled(ruling, pool, "Soak", damage, use="soak", what="soak")
    if ruling.hero:
        ruling.add(ruling.hero, "hero_points", -reaction.hero_points_spent, awards.points(-1), price=True)
    consequences.call_for_each(ruling, reaction.steps, ruling.selves)
    if ruling.who and (reaction.spares_others or ruling.heard(ALONE)):
        ruling.report = Report(ALONE, ruling.who.id)
    if ruling.heard(ALONE) or ruling.heard(RETURNED):
        return replace(verdict, need=None, choice=None).saying("Thrown back")
    if reactions and not ruling.thrown and "blast" not in ruling.answers:
        return replace(verdict, choice=asked(blast_choice(ruling.sheet, reactions), {"return": HERO_POINT}))
    if not outcome or damage is None or verdict.choice:
        return verdict
    if reaction.prone and ruling.who:
        ruling.set(ruling.who, "prone", True, "Prone")
    return _injured(ruling, verdict, cg.hit_level(ruling.sheet, damage, outcome.total, house=house), outcome)


def _reactions(ruling: Ruling) -> dict[str, Reaction]:
    """The reactions to a blast that are on offer. The Hero Point is checked when one is chosen."""
    if "blast" not in ruling.tags:
        return {}
    grenade = "grenade" in ruling.tags
    return blast_reactions(
        ruling.sheet,
        grenade=grenade,
        moved=bool(ruling.who and ruling.who.moved),
        hero_points=bool(ruling.hero),
        thrower_total=ruling.label.thrower_total or 0,
    )


def _injured(ruling: Ruling, verdict: GreyVerdict, level: cg.Injury, outcome: cg.Outcome) -> GreyVerdict:
    def suffer(points: int, answer: BuyDown | None = None) -> cg.Harm:
        pulled = "pulled" in ruling.tags
        return cg.suffer(
            ruling.sheet, level, hero_points=points, answer=answer, pulled=pulled, house=ruling.house
        )

    answer = answer_to(ruling.answers, "buy_down", level)
    harm = suffer(ruling.hero.hero_points + outcome.hero_points if ruling.hero else 0)
    if answer == "buy_down" and ruling.hero and suffer(1).choice:
        harm = suffer(1, "buy_down")
    elif harm.choice and not answer:
        return replace(
            verdict.headlined(label(level)),
            choice=replace(asked(harm.choice, {"buy_down": HERO_POINT}), stake=level),
        )
    if ruling.who:
        ruling.add(ruling.who, "hero_points", -harm.hero_points_spent, f"{awards.points(-1)} to buy it down")
        consequences.injure(ruling, ruling.who, harm.level, harm.text)
        if level == "stunned" and harm.level == "none":
            aids.use_up(ruling, "ignore")
        if harm.stun_rounds:
            ruling.do(ruling.who, "stun_for", "stun_rounds", harm.stun_rounds)
        if harm.prone and harm.level == "stunned":
            consequences.knock_out(ruling, ruling.who)
    consequences.call_for_each(ruling, harm.steps, ruling.selves)
    verdict = replace(verdict, reroll=None if answer else verdict.reroll)
    return verdict.headlined("Unhurt" if harm.level == "none" else label(harm.level))


def _vehicle(ruling: Ruling, vehicle: cg.Vehicle, attacker: Scale) -> GreyVerdict:
    evading = ruling.roller and (ruling.roller.full_defence or "evading" in ruling.tags)
    pool = built(
        ruling,
        "soak",
        vehicle != cg.Vehicle(type=vehicle.type),
        lambda: vehicle_soak_pool(
            vehicle,
            attacker,
            bypass="bypass" in ruling.tags,
            evasion=ruling.sheet.code(operating_skill(ruling)) if evading else None,
            dice_mod=ruling.label.extra,
            house=ruling.house,
        ),
    )
    damage = ruling.label.damage
    verdict, outcome = rolled(ruling, pool, "Soak", damage, use="soak", what="soak")
    if not outcome or damage is None:
        return verdict
    level = cg.vehicle_damage(damage, outcome.total, house=ruling.house)
    level = milder(level, DAMAGE_LEVELS, ruling.who.modifiers if ruling.who else ())
    if level == "destroyed":
        ruling.set(ruling.who, "vehicle", {"destroyed": True}, "Destroyed")
    elif level != "none":
        ruling.follow_up(
            "hit_table",
            GreyLabel(kind="table", table=f"{level}_hit", who=ruling.label.who, hit_damage=damage),
        )
    return verdict.headlined(_words(level))


def _object(ruling: Ruling, scale: Scale) -> GreyVerdict:
    """A thing has no sheet to give its scale, so the one among the circumstances is its own."""
    material, structure = ruling.label.material, "structure" in ruling.tags
    bracing = max((dice for tag, dice in _REINFORCEMENTS.items() if tag in ruling.tags), default=0)
    pool = plain_pool(ruling)
    if material and not ruling.label.code:
        code = lookups.durability(
            material, structure=structure, scale=scale, reinforcement=Code(bracing), house=ruling.house
        )
        parts = (label(material), *(label(tag) for tag in ruling.tags if tag in _OF_OBJECTS))
        pool = dataclasses.replace(plain_pool(ruling, code), parts=parts)
    return _withstand(ruling, pool)[0]


def _volatile_weapon(ruling: Ruling) -> GreyVerdict:
    """The hit is on the roller's Volatile weapon, and any damage sets it off."""
    weapon = next(iter(volatile_weapons(ruling.who) if ruling.who else ()), None)
    if not weapon:
        raise RulesError("Name someone who carries a Volatile weapon.")
    verdict, damaged = _withstand(ruling, plain_pool(ruling, TANK_DURABILITY))
    if damaged:
        blow_up(ruling, weapon)
    return verdict


def _withstand(ruling: Ruling, durability: cg.Pool) -> tuple[GreyVerdict, bool]:
    """A thing's roll against the damage, and whether it has taken any."""
    verdict, outcome = rolled(ruling, durability, "Durability", use="plain", what="durability")
    if not outcome or ruling.label.damage is None:
        return verdict, False
    level = cg.vehicle_damage(ruling.label.damage, outcome.total, house=ruling.house)
    return verdict.headlined(_words(level)), level != "none"


def _words(level: DamageLevel) -> str:
    return {"none": "No damage", "destroyed": "Destroyed"}.get(level, f"{label(level)} damage")


_MATERIALS = Subject("material", tuple(MATERIALS))

SOAK = Kind(
    "soak",
    soak,
    (_MATERIALS.picker("Material"), Picker("damage", "Damage", typed="number")),
    main=("damage",),
    circumstances=(
        "bypass",
        "pulled",
        "blast",
        "grenade",
        "fumes",
        "evading",
        "object",
        _TANK,
        *_OF_OBJECTS,
    ),
    subject=_MATERIALS,
)
