"""Checks by one roller: plain ones, treatment, repairs and mental attacks."""

from dataclasses import asdict, replace
from typing import Any, get_args

from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import recovery, traumas, vehicles
from tray.rules.carbon_grey.injuries import REVIVE
from tray.rules.carbon_grey.recovery import Treatment, natural_healing
from tray.rules.carbon_grey.vehicle_hits import DAMAGE_LEVELS, repair_step
from tray.rules.carbon_grey.vehicles import Fault, Stat
from tray.table.games.carbon_grey import sequels
from tray.table.games.carbon_grey.play import Play
from tray.table.games.carbon_grey.pools import best_skill, skill_pool
from tray.table.games.carbon_grey.sheets import defence_of, skill_title, vehicle_of
from tray.table.games.carbon_grey.throwing import Rolled, rolled
from tray.table.sheets import Sheet
from tray.table.verdicts import Verdict

TOXINS = {f"{level}_toxin": level for level in ("minor", "mild", "moderate", "serious", "deadly")}
TREATMENTS = ("injury", "trauma", "natural_healing", "revive", *TOXINS)
REPAIRS = (*get_args(Stat), "weapon", *get_args(Fault))


def check(play: Play) -> Verdict:
    if step := play.task("check"):
        return step_check(play, step).verdict
    skill = play.label.skill
    return rolled(play, skill_pool(play, skill), skill_title(skill) if skill else "Roll").verdict


def step_check(play: Play, step: cg.Step, tags: tuple[str, ...] = (), *, follow: bool = True) -> Rolled:
    """A check that the rules have called for, with what hangs on it."""
    skill = play.label.skill
    if not skill and not (play.vehicle and {"drive", "pilot"} <= set(step.skills)):
        driving = [each for each in step.skills if each in ("drive", "pilot") and play.vehicle]
        skill = best_skill(
            play.sheet, driving or step.skills[:1] + tuple(s for s in step.skills if s != "drive")
        )
    if step.purpose == "stay_standing":
        # The wound that calls for this roll costs its die only afterwards.
        play.sheet = replace(play.sheet, injury="none")
    name = skill_title(skill or "drive")
    pool = skill_pool(play, skill, (step.purpose, *tags))
    result = rolled(play, pool, f"{label(step.purpose)}: {name}", step.dn, what=name)
    if follow and result.outcome:
        sequels.follow(play, step.on_success if result.outcome.succeeded else step.on_failure, play.selves)
    return result


def healing(play: Play) -> Verdict:
    patient = play.target or play.who
    topic = play.label.topic or (
        "trauma" if patient and patient.injury == "none" != patient.trauma else "injury"
    )
    if topic == "revive":
        verdict, outcome = step_check(play, REVIVE)
        if patient and outcome and outcome.succeeded:
            play.set(patient, "stun_rounds", 0, "The stun ends")
        return verdict
    if topic in TOXINS:
        treatment = recovery.treatment("toxin", TOXINS[topic])
    elif not patient:
        play.note("Name the patient, or set the DN")
        return rolled(play, skill_pool(play, play.label.skill or "medical"), "Treatment").verdict
    elif topic == "natural_healing":
        treatment = natural_healing(patient.injury)
    else:
        treatment = (
            recovery.treatment("trauma", patient.trauma)
            if topic == "trauma"
            else recovery.treatment("injury", patient.injury)
        )

    verdict, outcome = step_check(play, treatment.roll, treatment.tags)
    if topic == "natural_healing" and patient and patient.healed_today and "mended" not in play.tags:
        play.note("Has had today's healing roll already", patient, private=True)
    if outcome and patient and topic not in TOXINS:
        _treated(play, patient, topic, treatment, outcome)
    if outcome and treatment.time:
        sequels.call_for(play, treatment.time, [])
    return verdict


def _treated(play: Play, patient: Sheet, topic: str, treatment: Treatment, outcome: cg.Outcome) -> None:
    if topic == "natural_healing":
        play.set(patient, "healed_today", True)
    if outcome.succeeded:
        words = "Cured" if treatment.becomes == "none" else label(treatment.becomes)
        play.set(patient, "trauma" if topic == "trauma" else "injury", treatment.becomes, words)
        if topic == "trauma":
            play.set(patient, "trauma_lasts", "")


def repair(play: Play) -> Verdict:
    vehicle = vehicle_of(play.target)
    broken = _broken(vehicle) if vehicle else {}
    part: Any = play.label.topic or next(iter(broken), None)
    if not vehicle or part not in broken:
        play.note("Name a damaged vehicle and what is broken, or set the DN")
        return rolled(play, skill_pool(play, play.label.skill or "repair_disable"), "Repair").verdict
    verdict, outcome = step_check(play, repair_step(broken[part]))
    if outcome and outcome.succeeded:
        play.set(
            play.target, "vehicle", vehicle_changes(vehicle, vehicles.repaired(vehicle, part)), "Repaired"
        )
    return verdict


def _broken(vehicle: cg.Vehicle) -> dict[str, str]:
    """Each broken part, with the fault or the level of damage that sets its DN."""
    lost = {stat: getattr(vehicle, f"{stat}_lost") for stat in get_args(Stat)}
    return {
        **{fault: fault for fault in vehicle.faults},
        **{stat: DAMAGE_LEVELS[min(dice, 3)] for stat, dice in lost.items() if dice},
        **({"weapon": "light"} if vehicle.weapons_out else {}),
    }


def vehicle_changes(old: cg.Vehicle, new: cg.Vehicle) -> dict[str, object]:
    return {name: value for name, value in asdict(new).items() if value != getattr(old, name)}


def mental_attack(play: Play) -> Verdict:
    psyche = play.target and defence_of(play.target, "psyche", play.house)
    pool = skill_pool(play, play.label.skill or "intimidation")
    verdict, outcome = rolled(play, pool, "Mental attack", psyche)
    if verdict.dn is None:
        play.note("Set the target's Psyche as the DN")
    elif outcome and outcome.succeeded:
        # An option that turned a failure into a success just reaches the Psyche.
        total = max(outcome.total, verdict.dn)
        for victim in play.targets:
            sequels.shock(play, victim, total, corrupt="corrupt" in play.tags, psyche=play.label.dn)
        if not play.targets:
            play.note(label(traumas.trauma(total, verdict.dn, house=play.house)))
    return verdict
