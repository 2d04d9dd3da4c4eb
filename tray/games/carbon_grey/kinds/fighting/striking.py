"""What follows from a settled attack roll: whom it strikes, and all else that it sets off."""

from dataclasses import replace
from itertools import compress

from msgspec import structs

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.blows import caught
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.situation import circumstances_that_last
from tray.games.carbon_grey.judging.weapons import (
    AMMUNITION,
    auto_mode,
    hint_at_ward,
)
from tray.games.carbon_grey.kinds.hazards.mines import in_flames
from tray.games.carbon_grey.model import GreyLabel, GreySheet
from tray.games.findings import ids, within_limits
from tray.rules import carbon_grey as cg
from tray.rules.carbon_grey import attacks, grappling
from tray.rules.carbon_grey.explosives import FRESH_SMOKE_DICE
from tray.rules.carbon_grey.weapons import GASES, Band
from tray.table.model.verdicts import Answer, Question

_TOUCHING_DAMAGE = ("focus", "pulled", "enclosed", "openings", *AMMUNITION)


def strike(
    ruling: Ruling, weapon: cg.Weapon, band: Band | None, outcome: cg.Outcome, dns: list[int | None]
) -> None:
    """`dns` has each target's DN."""
    said, tags = ruling.label, ruling.tags
    result = cg.after_attack(
        weapon,
        outcome,
        band=band,
        metres=0 if "too_close" in tags else said.distance_m,
        mode=auto_mode(ruling),
        indirect="indirect" in tags,
        house=ruling.house,
    )
    struck = list(compress(ruling.targets, attacks.struck(weapon, outcome.total, dns)))
    doubled = list(compress(ruling.targets, (attacks.struck_exceptionally(outcome, dn) for dn in dns)))
    for target, dn in zip(ruling.targets, dns, strict=False):
        if dn is not None and said.dn is None and weapon.blast_m is None:
            hint_at_ward(ruling, target, outcome.total - dn)

    scatter = next((each for each in result.consequences if each.id == "scatter"), None)
    consequences.follow(ruling, scatter, [])
    landed_m = next(iter(ruling.heard("scatter")), None) if scatter else 0
    damage = _damage_label(ruling, weapon, outcome, struck, doubled)
    if result.hit and "disarm" in tags:
        consequences.call_for(ruling, grappling.disarm(outcome.total), struck)
    elif result.strikes and landed_m and not attacks.still_in_blast(weapon, landed_m):
        _offer_other_victims(ruling, damage)
        return
    elif result.strikes:
        _call_for_damage(ruling, damage, struck, certain=landed_m is not None and not said.barrier)
    elif landed_m and not attacks.still_in_blast(weapon, landed_m):
        struck = []
    _set_off(ruling, weapon, result, caught(ruling, struck))


def _damage_label(
    ruling: Ruling, weapon: cg.Weapon, outcome: cg.Outcome, struck: list[GreySheet], doubled: list[GreySheet]
) -> GreyLabel:
    """`doubled` are the targets against whom the hit was exceptional."""
    said, soakers = ruling.label, [each for each in struck if not consequences.is_fodder(each, ruling.house)]
    against_all = outcome.degree == "exceptional_success" and all(each in doubled for each in soakers)
    lasting = {*_TOUCHING_DAMAGE, *circumstances_that_last(ruling.tags, ruling.roller)}
    lasting -= {"pulled"} if weapon.ranged else set()
    return structs.replace(
        said.only("who", "range", "distance_m", "sticks", "barrier", "switched", "allies_close"),
        kind="damage",
        weapon=weapon.name,
        tags=tuple(tag for tag in ruling.tags if tag in lasting) + ("exceptional",) * against_all,
        exceptional_against=() if against_all else ids(each for each in soakers if each in doubled),
        thrower_total=within_limits(outcome.total) if "grenade" in weapon.properties else None,
    )


def _offer_other_victims(ruling: Ruling, damage: GreyLabel) -> None:
    ruling.note("It lands too far off to reach its targets")
    if "stray" in ruling.answers:
        ruling.follow_up("stray damage", damage)
    else:
        option = Answer("damage", "It catches someone else")
        ruling.offer(Question("stray", "gm", "A stray blast", (option,)))


def _call_for_damage(ruling: Ruling, damage: GreyLabel, struck: list[GreySheet], *, certain: bool) -> None:
    """Cannon Fodder falls at once if it is `certain` to be reached. Otherwise the damage roll fells it."""
    soakers = [each for each in struck if not (certain and consequences.is_fodder(each, ruling.house))]
    if certain:
        consequences.fell_fodder(ruling, caught(ruling, struck))
    if soakers or not struck:
        ruling.follow_up("damage", structs.replace(damage, targets=ids(soakers)))


def _set_off(ruling: Ruling, weapon: cg.Weapon, result: cg.AttackResult, struck: list[GreySheet]) -> None:
    """All that the attack brings besides its damage, its scatter and its ammunition."""
    standing = [each for each in struck if not consequences.is_fodder(each, ruling.house)]
    if result.strikes and weapon.continuous and "fumes" not in weapon.properties:
        for ignition in (each for victim in struck for each in in_flames(victim)):
            ruling.follow_up(f"ignites {ignition.who} {ignition.weapon}", ignition)
    for consequence in result.consequences:
        only_fodder = consequence.steps and struck and not standing
        if consequence.id in ("detonation", "backblast"):
            consequences.follow(ruling, consequence, ruling.selves)
        elif consequence.id == "smoke":
            ruling.note(consequence.text)
            ruling.set(None, "smoke", FRESH_SMOKE_DICE)
            ruling.set(None, "windy", "high_wind" in ruling.tags)
        elif consequence.id in GASES:
            ruling.note(consequence.text)
            for victim in (each for each in struck if each.kind != "vehicle"):
                breathing = GreyLabel(kind="hazard", hazard=consequence.id, who=victim.id)
                ruling.follow_up(f"{consequence.id} {victim.id}", breathing)
        elif consequence.id == "continuous" and not only_fodder:
            for victim in standing:
                ruling.set(victim, "continuous", str(weapon.continuous))
                ruling.set(victim, "continuous_bypass", "bypass" in weapon.properties)
                ruling.set(victim, "continuous_fumes", "fumes" in weapon.properties)
            # Its damage comes with each new round.
            rounds = tuple(step for step in consequence.steps if step.kind == "amount")
            consequences.follow(ruling, replace(consequence, steps=rounds), standing)
        elif consequence.id not in ("scatter", "out_of_ammunition") and not only_fodder:
            consequences.follow(ruling, consequence, standing)
