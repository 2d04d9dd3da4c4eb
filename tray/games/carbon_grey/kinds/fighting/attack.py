"""An attack roll, up to the damage that it calls for."""

from dataclasses import replace
from itertools import compress

from msgspec import structs

from tray.games.carbon_grey.judging import acting, consequences
from tray.games.carbon_grey.judging.blows import caught
from tray.games.carbon_grey.judging.pools import built, has_skill
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.situation import circumstances_that_last
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.judging.weapons import (
    AMMUNITION,
    MODES,
    auto_mode,
    band_of,
    defence_against,
    hint_at_ward,
    weapon_used,
)
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.fighting.ammunition import fire
from tray.games.carbon_grey.kinds.fighting.damage import weapon_damage
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyLabel, GreySheet, GreyVerdict
from tray.games.d6.ruling import or_nobody
from tray.games.findings import ids, within_limits
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import abilities, attacks, grappling
from tray.rules.carbon_grey.vehicles import crew_penalty, vehicle_dn
from tray.rules.carbon_grey.weapons import mounting_advice
from tray.table.model.verdicts import Answer, Question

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
        verdict, outcome = weapon_damage(ruling)
        fire(ruling, weapon, outcome)
        return verdict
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
            assists=ruling.assists,
            double=said.double,
            surge_count=ruling.scene.surge,
            house=ruling.house,
        ),
    )
    dns = [_dn(ruling, weapon, each) if said.dn is None else said.dn for each in or_nobody(ruling.targets)]
    # Which weapon an NPC carries is plain to see once it is used.
    title = "Attack" if weapon.name == "Weapon" else f"Attack: {weapon.name}"
    verdict, outcome = rolled(ruling, pool, title, attacks.easiest_dn(dns), what="the attack")
    fire(ruling, weapon, outcome)
    if (advice := mounting_advice(weapon)) and not (ruling.thrown or ruling.vehicle):
        ruling.note(advice)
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
        indirect="indirect" in ruling.tags,
        house=ruling.house,
    )
    reached = attacks.struck(weapon, outcome.total, dns)
    struck = list(compress(ruling.targets, reached))
    doubled = [
        each
        for each, dn in zip(ruling.targets, dns, strict=False)
        if attacks.struck_exceptionally(outcome, dn)
    ]
    for target, dn in zip(ruling.targets, dns, strict=False):
        _remind(ruling, weapon, target, None if dn is None or said.dn is not None else outcome.total - dn)
    effects = {each.id: each for each in result.consequences}
    consequences.follow(ruling, effects.get("scatter"), [])
    if result.hit and "disarm" in ruling.tags:
        consequences.call_for(ruling, grappling.disarm(outcome.total), struck)
    elif result.strikes and _lands_clear(ruling, weapon):
        _offer_other_victims(ruling, _damage_label(ruling, weapon, outcome, [], []))
        return verdict.headlined("Miss")
    elif result.strikes:
        damage = _damage_label(ruling, weapon, outcome, struck, doubled)
        _strike(ruling, damage, struck, landed="scatter" not in effects or bool(ruling.heard("scatter")))
    _after_attack(ruling, weapon, result, caught(ruling, struck))
    return verdict.headlined("Hit" if result.hit else "Miss")


def _remind(ruling: Ruling, weapon: cg.Weapon, target: GreySheet, margin: int | None) -> None:
    """Of the Flux powers that could keep this attack from its target."""
    if margin is not None and weapon.blast_m is None:
        hint_at_ward(ruling, target, margin)
    zoned = [each for each in (ruling.roller, target) if each and "barrier" in each.powers]
    for sheet in zoned:
        ruling.note("No attack crosses the edge of a Reality Zone", sheet, private=not sheet.public)


def _lands_clear(ruling: Ruling, weapon: cg.Weapon) -> bool:
    """Whether a miss has scattered so far that the blast reaches none of its targets."""
    return any(not attacks.still_in_blast(weapon, metres) for metres in ruling.heard("scatter"))


def _offer_other_victims(ruling: Ruling, damage: GreyLabel) -> None:
    ruling.note("It lands too far off to reach its targets")
    if "stray" in ruling.answers:
        ruling.follow_up("stray damage", damage)
    else:
        option = Answer("damage", "It catches someone else")
        ruling.extras.append(Question("stray", "gm", "A stray blast", (option,)))


def _damage_label(
    ruling: Ruling, weapon: cg.Weapon, outcome: cg.Outcome, struck: list[GreySheet], doubled: list[GreySheet]
) -> GreyLabel:
    """`doubled` are the targets against whom the hit was exceptional."""
    said, soakers = ruling.label, [each for each in struck if not consequences.is_fodder(each, ruling.house)]
    against_all = outcome.degree == "exceptional_success" and all(each in doubled for each in soakers)
    lasting = (*_TOUCHING_DAMAGE, *circumstances_that_last(said, ruling.roller))
    return GreyLabel(
        kind="damage",
        who=said.who,
        weapon=weapon.name,
        range=said.range,
        switched=said.switched,
        allies_close=said.allies_close,
        tags=tuple(tag for tag in ruling.tags if tag in lasting) + ("exceptional",) * against_all,
        exceptional_against=() if against_all else ids(each for each in soakers if each in doubled),
        thrower_total=within_limits(outcome.total) if "grenade" in weapon.properties else None,
    )


def _strike(ruling: Ruling, damage: GreyLabel, struck: list[GreySheet], *, landed: bool) -> None:
    """Until a miss has `landed`, nobody falls: if its scatter is skipped, the damage roll fells them."""
    soakers = [each for each in struck if not (landed and consequences.is_fodder(each, ruling.house))]
    if landed:
        consequences.fell_fodder(ruling, caught(ruling, struck))
    if soakers or not struck:
        ruling.follow_up("damage", structs.replace(damage, targets=ids(soakers)))


def _after_attack(
    ruling: Ruling, weapon: cg.Weapon, result: cg.AttackResult, struck: list[GreySheet]
) -> None:
    """All that the attack sets off besides its damage, its scatter and its ammunition."""
    standing = [each for each in struck if not consequences.is_fodder(each, ruling.house)]
    for consequence in result.consequences:
        if consequence.id in ("detonation", "backblast"):
            consequences.follow(ruling, consequence, ruling.selves)
        elif consequence.id in ("scatter", "out_of_ammunition") or (
            consequence.steps and struck and not standing
        ):
            continue
        elif consequence.id == "continuous":
            for victim in standing:
                ruling.set(victim, "continuous", str(weapon.continuous))
                ruling.set(victim, "continuous_bypass", "bypass" in weapon.properties)
            # Its damage comes with each new round.
            rounds = tuple(step for step in consequence.steps if step.kind == "amount")
            consequences.follow(ruling, replace(consequence, steps=rounds), standing)
        else:
            consequences.follow(ruling, consequence, standing)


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
    effort=acting.basic,
    skills=("brawl", "melee", "marksmanship", "throwing", "gunner"),
)
