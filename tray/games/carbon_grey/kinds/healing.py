"""Treating an injury, a trauma or a toxin, and healing by oneself."""

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import step_check
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind, Subject
from tray.games.carbon_grey.model import GreySheet, GreyVerdict
from tray.rules import label
from tray.rules.carbon_grey import recovery
from tray.rules.carbon_grey.injuries import REVIVE
from tray.rules.carbon_grey.recovery import Treatment, natural_healing

_TOXINS = {f"{level}_toxin": level for level in ("minor", "mild", "moderate", "serious", "deadly")}


_TREATMENTS = Subject("treatment", ("injury", "trauma", "natural_healing", "revive", *_TOXINS))


def healing(ruling: Ruling) -> GreyVerdict:
    """The patient is the target or, with none, the roller."""
    patient = ruling.target or ruling.who
    what = ruling.label.treatment or _what_ails(ruling, patient)
    if what == "revive":
        verdict, outcome = step_check(ruling, REVIVE)
        if patient and outcome and outcome.succeeded:
            ruling.do(patient, "come_round", "injury", None, "The stun ends")
        return verdict
    if what in _TOXINS:
        treatment = recovery.treatment("toxin", _TOXINS[what])
    elif not patient:
        ruling.note("Name the patient, or the GM gives the DN")
        return rolled(ruling, skill_pool(ruling, ruling.label.skill or "medical"), "Treatment").verdict
    elif what == "natural_healing":
        treatment = natural_healing(patient.injury)
    elif what == "trauma":
        treatment = recovery.treatment("trauma", patient.trauma, own=patient.id == ruling.label.who)
    else:
        treatment = recovery.treatment("injury", patient.injury)

    verdict, outcome = step_check(ruling, treatment.roll, treatment.tags)
    if patient and "mustard_gas" in patient.exposed:
        ruling.note("Cannot recover while in the mustard gas", patient, private=not patient.public)
    if patient and what == "natural_healing" and "mended" not in ruling.tags:
        _once_a_day(ruling, patient, settled=bool(outcome))
    if outcome and outcome.succeeded and patient and what not in _TOXINS:
        _cure(ruling, patient, what, treatment)
    if outcome and treatment.time:
        consequences.call_for(ruling, treatment.time, [])
    return verdict


def treats_trauma(ruling: Ruling) -> bool:
    """Whether a skill turned on an ally is comfort, not a contest."""
    who, patient = ruling.who, ruling.target
    if not (who and patient and who.on_side == patient.on_side):
        return False
    fitting = ruling.label.skill in recovery.trauma_skills(own=who.id == patient.id)
    return fitting and ruling.label.skill != "medical" and recovery.is_treatable("trauma", patient.trauma)


def _what_ails(ruling: Ruling, patient: GreySheet | None) -> str:
    """Medical goes to the body first, and any other skill to the mind."""
    if not patient:
        return "injury"
    bodily = ruling.label.skill in (None, "medical") and patient.injury != "none"
    if not bodily and recovery.is_treatable("trauma", patient.trauma):
        return "trauma"
    long_stun = patient.injury == "stunned" and (patient.stun_rounds or patient.knocked_out)
    return "revive" if long_stun else "injury"


def _once_a_day(ruling: Ruling, patient: GreySheet, *, settled: bool) -> None:
    if patient.healed_today:
        ruling.note("Has had today's healing roll already", patient, private=not patient.public)
    if settled:
        ruling.set(patient, "healed_today", True)


def _cure(ruling: Ruling, patient: GreySheet, what: str, treatment: Treatment) -> None:
    words = "Cured" if treatment.becomes == "none" else label(treatment.becomes)
    if what == "trauma":
        ruling.set(patient, "trauma", treatment.becomes, words)
        ruling.set(patient, "trauma_lasts", "")
    else:
        ruling.do(patient, "recover", "injury", None, words)


HEALING = Kind(
    "healing",
    healing,
    (inputs.skill, _TREATMENTS.picker(), inputs.targets, inputs.dn),
    main=("targets", "treatment"),
    circumstances=("assisted", "mended"),
    subject=_TREATMENTS,
    effort=lambda ruling: None if ruling.label.treatment == "natural_healing" else "basic",
    skills=("medical",),
)
