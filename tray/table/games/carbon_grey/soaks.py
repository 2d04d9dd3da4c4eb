"""Soaking damage: a character's injury, and a vehicle's or an object's level of damage."""

from msgspec.structs import replace

from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import lookups
from tray.rules.carbon_grey.explosives import Reaction, blast_choice, blast_reactions
from tray.rules.carbon_grey.injuries import BuyDown
from tray.rules.carbon_grey.lookups import MATERIALS
from tray.rules.carbon_grey.scales import SCALES, Scale
from tray.rules.carbon_grey.vehicle_hits import DamageLevel
from tray.rules.carbon_grey.vehicles import vehicle_soak_pool
from tray.table.games.carbon_grey import awards, sequels
from tray.table.games.carbon_grey.play import Play
from tray.table.games.carbon_grey.pools import best_skill, built, plain_pool
from tray.table.games.carbon_grey.throwing import headlined, rolled
from tray.table.games.game import asked
from tray.table.labels import Label
from tray.table.verdicts import Verdict


def soak(play: Play) -> Verdict:
    """The label's DN is the damage."""
    attacker = next((scale for scale in SCALES if f"{scale}_scale" in play.tags), SCALES[0])
    if play.vehicle:
        return _vehicle(play, play.vehicle, attacker)
    if play.label.topic in MATERIALS or "object" in play.tags:
        return _object(play)
    return _character(play, attacker)


def _character(play: Play, attacker: Scale) -> Verdict:
    said, house, damage = play.label, play.house, play.label.dn
    reactions = _reactions(play)
    reaction = reactions.get(play.answers.get("blast", ""), Reaction(""))
    pool = built(
        play,
        "soak",
        "str" in play.sheet.codes,
        lambda: cg.soak_pool(
            play.sheet,
            bypass="bypass" in play.tags,
            attacker_scale=attacker,
            modifiers=reaction.soak,
            dice_mod=said.extra,
            double=said.double,
            surge_count=play.facts.surge,
            house=house,
        ),
    )
    if damage is not None:
        damage *= reaction.times
        play.label = replace(said, dn=damage)
    verdict, outcome = rolled(play, pool, "Soak", use="soak", what="soak")
    if play.hero:
        play.add(play.hero, "hero_points", -reaction.hero_points_spent, awards.points(-1), price=True)
    sequels.call_for_each(play, reaction.steps, play.selves)
    if reactions and not play.roll.thrown and "blast" not in play.answers:
        return replace(verdict, choice=asked(blast_choice(play.sheet, reactions), {"return": 1}))
    if not outcome or damage is None or verdict.choice:
        return verdict
    if reaction.prone and play.who:
        play.set(play.who, "prone", True, "Prone")
    return _injured(play, verdict, cg.hit_level(play.sheet, damage, outcome.total, house=house), outcome)


def _reactions(play: Play) -> dict[str, Reaction]:
    """Whether the victim has moved is the table's to say. The offer checks the Hero Point."""
    if "blast" not in play.tags:
        return {}
    grenade = "grenade" in play.tags
    return blast_reactions(
        play.sheet,
        grenade=grenade,
        moved=False,
        hero_points=bool(play.hero),
        thrower_total=play.label.amount or 0,
    )


def _injured(play: Play, verdict: Verdict, level: cg.Injury, outcome: cg.Outcome) -> Verdict:
    def suffer(points: int, answer: BuyDown | None = None) -> cg.Harm:
        pulled = "pulled" in play.tags
        return cg.suffer(
            play.sheet, level, hero_points=points, answer=answer, pulled=pulled, house=play.house
        )

    answer = play.answers.get("buy_down")
    harm = suffer(play.hero.hero_points + outcome.hero_points if play.hero else 0)
    if answer == "buy_down" and play.hero and suffer(1).choice:
        harm = suffer(1, "buy_down")
    elif harm.choice and not answer:
        return replace(headlined(verdict, label(level)), choice=asked(harm.choice, {"buy_down": 1}))
    if play.who:
        play.add(play.who, "hero_points", -harm.hero_points_spent, f"{awards.points(-1)} to buy it down")
        play.do(play.who, "injure", "injury", harm.level, harm.text)
        if harm.stun_rounds:
            play.set(play.who, "stun_rounds", harm.stun_rounds)
        if harm.prone and harm.level == "stunned":
            play.set(play.who, "prone", True)
    sequels.call_for_each(play, harm.steps, play.selves)
    verdict = replace(verdict, may_reroll=verdict.may_reroll and not answer)
    return headlined(verdict, "Unhurt" if harm.level == "none" else label(harm.level))


def _vehicle(play: Play, vehicle: cg.Vehicle, attacker: Scale) -> Verdict:
    evading = play.roller and (play.roller.full_defence or "evading" in play.tags)
    pool = built(
        play,
        "soak",
        vehicle != cg.Vehicle(),
        lambda: vehicle_soak_pool(
            vehicle,
            attacker,
            bypass="bypass" in play.tags,
            evasion=play.sheet.code(best_skill(play.sheet, ("drive", "pilot"))) if evading else None,
            house=play.house,
        ),
    )
    verdict, outcome = rolled(play, pool, "Soak", use="soak", what="soak")
    damage = play.label.dn
    if not outcome or damage is None:
        return verdict
    level = cg.vehicle_damage(damage, outcome.total, house=play.house)
    if level == "destroyed":
        play.set(play.who, "vehicle", {"destroyed": True}, "Destroyed")
    elif level != "none":
        play.lead("hit_table", Label(kind="table", topic=f"{level}_hit", who=play.label.who, amount=damage))
    return headlined(verdict, _words(level))


def _object(play: Play) -> Verdict:
    material = play.label.topic if play.label.topic in MATERIALS else None
    code = (
        lookups.durability(material, structure="structure" in play.tags, house=play.house)
        if material
        else None
    )
    verdict, outcome = rolled(play, plain_pool(play, code), "Durability", use="plain", what="durability")
    if not outcome or play.label.dn is None:
        return verdict
    return headlined(verdict, _words(cg.vehicle_damage(play.label.dn, outcome.total, house=play.house)))


def _words(level: DamageLevel) -> str:
    return {"none": "No damage", "destroyed": "Destroyed"}.get(level, f"{label(level)} damage")
