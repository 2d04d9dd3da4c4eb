"""Shelling, flak and gunfire: fire that is aimed at nobody."""

from dataclasses import replace

from tray.games.carbon_grey.judging import consequences
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import step_check, thrown_faces
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds.hazards.exposure import stay
from tray.games.carbon_grey.model import GreyLabel, GreyVerdict
from tray.games.d6.ruling import or_nobody
from tray.rules import label
from tray.rules.carbon_grey.hazards import (
    COVER,
    VISIBILITY,
    after_hazard,
    area_hazards,
    hazard_step,
    shelter,
)

AREAS = tuple(area_hazards())


def area(ruling: Ruling, name: str) -> GreyVerdict:
    """Without a column, this roll is the die that picks one, and each one exposed then rolls."""
    column = ruling.label.column
    if column is None:
        return _density(ruling, name)
    step = hazard_step(name, column, house=ruling.house)
    if not step:
        ruling.note("That column holds no danger")
        return rolled(ruling, skill_pool(ruling, ruling.label.skill), label(name)).verdict
    helps = shelter(name, ruling.tags, prone=ruling.sheet.prone, house=ruling.house)
    ruling.sheet = replace(ruling.sheet, modifiers=(*ruling.sheet.modifiers, *helps))
    verdict, outcome = step_check(ruling, step, follow=False)
    if area_hazards(ruling.house)[name].each_round:
        stay(ruling, name, column)
    if outcome and outcome.degree:
        inside = bool(ruling.vehicle)
        consequence = after_hazard(name, column, outcome.degree, in_vehicle=inside, house=ruling.house)
        consequences.follow(ruling, consequence, ruling.selves)
    return verdict


def _density(ruling: Ruling, name: str) -> GreyVerdict:
    verdict, faces = thrown_faces(ruling, f"{label(name)}: density", 1)
    if not faces:
        return verdict
    if not hazard_step(name, faces[0], house=ruling.house):
        return verdict.saying("No danger")
    tags = tuple(tag for tag in ruling.tags if tag in (*COVER, *VISIBILITY))
    for victim in or_nobody([*ruling.selves, *ruling.targets]):
        who = victim and victim.id
        dodge = GreyLabel(kind="hazard", hazard=name, who=who, column=faces[0], tags=tags)
        ruling.follow_up(f"dodge {who}", dodge)
    return verdict.saying(f"Column {faces[0]}")
