"""Treating an injury, a trauma or a toxin, and healing by oneself."""

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import step_check
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind, Subject
from tray.games.carbon_grey.model import GreySheet, GreyVerdict
from tray.rules import carbon_grey as cg
from tray.rules import label
from tray.rules.carbon_grey import recovery
from tray.rules.carbon_grey.injuries import REVIVE
from tray.rules.carbon_grey.recovery import Treatment, natural_healing

_TOXINS = {f"{level}_toxin": level for level in ("minor", "mild", "moderate", "serious", "deadly")}


_TREATMENTS = Subject("treatment", ("injury", "trauma", "natural_healing", "revive", *_TOXINS))


def healing(ruling: Ruling) -> GreyVerdict:
    patient = ruling.target or ruling.who
    what = ruling.label.treatment or (
        "trauma" if patient and patient.injury == "none" != patient.trauma else "injury"
    )
    if what == "revive":
        verdict, outcome = step_check(ruling, REVIVE)
        if patient and outcome and outcome.succeeded:
            ruling.do(patient, "come_round", "injury", None, "The stun ends")
        return verdict
    if what in _TOXINS:
        treatment = recovery.treatment("toxin", _TOXINS[what])
    elif not patient:
        ruling.note("Name the patient, or set the DN")
        return rolled(ruling, skill_pool(ruling, ruling.label.skill or "medical"), "Treatment").verdict
    elif what == "natural_healing":
        treatment = natural_healing(patient.injury)
    else:
        treatment = (
            recovery.treatment("trauma", patient.trauma)
            if what == "trauma"
            else recovery.treatment("injury", patient.injury)
        )

    verdict, outcome = step_check(ruling, treatment.roll, treatment.tags)
    if what == "natural_healing" and patient and patient.healed_today and "mended" not in ruling.tags:
        ruling.note("Has had today's healing roll already", patient, private=True)
    if outcome and patient and what not in _TOXINS:
        _treated(ruling, patient, what, treatment, outcome)
    if outcome and treatment.time:
        consequences.call_for(ruling, treatment.time, [])
    return verdict


def _treated(
    ruling: Ruling, patient: GreySheet, what: str, treatment: Treatment, outcome: cg.Outcome
) -> None:
    if what == "natural_healing" and "mended" not in ruling.tags:
        ruling.set(patient, "healed_today", True)
    if outcome.succeeded:
        words = "Cured" if treatment.becomes == "none" else label(treatment.becomes)
        ruling.set(patient, "trauma" if what == "trauma" else "injury", treatment.becomes, words)
        if what == "trauma":
            ruling.set(patient, "trauma_lasts", "")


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
