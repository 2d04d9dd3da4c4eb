"""An attack roll, up to the damage that it calls for."""

from dataclasses import replace
from itertools import compress

from msgspec import structs

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.pools import built, has_skill
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.judging.weapons import (
    AMMUNITION,
    MODES,
    auto_mode,
    band_of,
    defence_against,
    weapon_used,
)
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.fighting.damage import DAMAGE
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyLabel, GreySheet, GreyVerdict
from tray.games.d6.ruling import or_nobody
from tray.games.findings import ids, within_limits
from tray.rules import RulesError
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import abilities, attacks, grappling
from tray.rules.carbon_grey.attacks import AutoMode, spend_ammunition
from tray.rules.carbon_grey.vehicles import crew_penalty, vehicle_dn

_TOUCHING_DAMAGE = ("focus", "pulled", "enclosed", *AMMUNITION)


def _dn(ruling: Ruling, weapon: cg.Weapon, target: GreySheet | None) -> int | None:
    """None while the range or the defence is not known. A guess would be silently wrong."""
    defence = 0 if attacks.aimed_at_a_spot(weapon) else target and defence_against(ruling, target)
    band = band_of(ruling) if weapon.ranged else None
    if defence is None or (weapon.ranged and not band):
        return None
    dn = cg.attack_dn(band, defence, weapon=weapon, aimed="aimed" in ruling.tags)
    return vehicle_dn(ruling.vehicle, dn) if ruling.vehicle else dn


def attack(ruling: Ruling) -> GreyVerdict:
    said, weapon, mode = ruling.label, weapon_used(ruling), auto_mode(ruling)
    if mode == "spray":
        return DAMAGE.judge(ruling)
    pool = built(
        ruling,
        weapon.skill,
        has_skill(ruling.sheet, weapon.skill),
        lambda: cg.attack_pool(
            ruling.sheet,
            weapon,
            situation=[tag for tag in ruling.tags if tag in abilities.circumstances(ruling.house)],
            target_prone=bool(ruling.target and ruling.target.prone),
            mode=mode,
            dice_mod=said.extra - crew_penalty(ruling.vehicle),
            assists=ruling.tags.count("assisted"),
            double=said.double,
            surge_count=ruling.scene.surge,
            house=ruling.house,
        ),
    )
    dns = [_dn(ruling, weapon, each) if said.dn is None else said.dn for each in or_nobody(ruling.targets)]
    # Which weapon an NPC carries is plain to see once it is used.
    title = "Attack" if weapon.name == "Weapon" else f"Attack: {weapon.name}"
    verdict, outcome = rolled(ruling, pool, title, attacks.easiest_dn(dns), what="the attack")
    held = _ammunition(ruling, weapon, mode)
    if verdict.dn is None:
        ruling.note(
            "Set the range" if weapon.ranged and not said.range else "Set the DN: no defence is known"
        )
    if not outcome or verdict.dn is None:
        return verdict

    result = cg.after_attack(
        weapon,
        outcome,
        band=band_of(ruling),
        metres=0 if "too_close" in ruling.tags else None,
        mode=mode,
        ammunition=held,
        indirect="indirect" in ruling.tags,
        house=ruling.house,
    )
    struck = list(compress(ruling.targets, attacks.struck(weapon, outcome.total, dns)))
    if result.hit and "disarm" in ruling.tags:
        consequences.call_for(ruling, grappling.disarm(outcome.total), struck)
    elif result.strikes:
        tags = (
            tuple(tag for tag in ruling.tags if tag in _TOUCHING_DAMAGE)
            + ("exceptional",) * result.exceptional
        )
        next_roll = GreyLabel(kind="damage", who=said.who, targets=ids(struck), range=said.range, tags=tags)
        thrown = within_limits(outcome.total) if "grenade" in weapon.properties else None
        ruling.follow_up("damage", structs.replace(next_roll, weapon=weapon.name, thrower_total=thrown))
    _after_attack(ruling, weapon, result, struck)
    return verdict.headlined("Hit" if result.hit else "Miss")


def _ammunition(ruling: Ruling, weapon: cg.Weapon, mode: AutoMode | None) -> int | None:
    """An attack with an empty weapon is still judged: the table may know better."""
    held = ruling.who.ammunition.get(weapon.name) if ruling.who else None
    try:
        if held != 0:
            spend_ammunition(weapon, held, mode, house=ruling.house)
            return held
    except RulesError:
        pass
    ruling.note(f"{weapon.name} has too little ammunition: reload", ruling.who, private=ruling.npc)
    return None


def _after_attack(
    ruling: Ruling, weapon: cg.Weapon, result: cg.AttackResult, struck: list[GreySheet]
) -> None:
    if ruling.who and (result.out_of_ammunition or result.ammunition is not None):
        ruling.set(ruling.who, "ammunition", {weapon.name: result.ammunition or 0})
    for consequence in result.consequences:
        if consequence.id == "continuous":
            for victim in struck:
                ruling.set(victim, "continuous", str(weapon.continuous))
                ruling.set(victim, "continuous_bypass", "bypass" in weapon.properties)
            # Its damage comes with each new round.
            consequence = replace(
                consequence, steps=tuple(s for s in consequence.steps if s.kind == "amount")
            )
        own = consequence.id in ("detonation", "backblast")
        victims = ruling.selves if own else [] if consequence.id == "scatter" else struck
        consequences.follow(ruling, consequence, victims)


ATTACK = Kind(
    "attack",
    attack,
    (inputs.skill, inputs.targets, inputs.range_band, inputs.weapon, inputs.dn),
    main=("targets", "range", "weapon"),
    circumstances=(
        "surprised",
        *abilities.circumstances(),
        "assisted",
        "pulled",
        "disarm",
        *MODES,
        "stationary",
        "indirect",
        "too_close",
        "enclosed",
        *AMMUNITION,
    ),
    skills=("brawl", "melee", "marksmanship", "throwing", "gunner"),
)
