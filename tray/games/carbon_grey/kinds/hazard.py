"""Dangers that are nobody's attack."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging import aids, consequences
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import step_check, thrown_faces
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.impact import impact
from tray.games.carbon_grey.kinds.kind import Asking, Kind, Subject
from tray.games.carbon_grey.model import GreyLabel, GreyTally, GreyVerdict
from tray.games.d6.ruling import or_nobody
from tray.rules import Code, label
from tray.rules.carbon_grey import Modifier, Pool, Step, explosives, recovery
from tray.rules.carbon_grey.abilities import gas_mask
from tray.rules.carbon_grey.attacks import detonation
from tray.rules.carbon_grey.explosives import HANDLE_NITROGLYCERIN, NITROGLYCERIN, nitroglycerin_detonates
from tray.rules.carbon_grey.hazards import (
    COLLISIONS,
    after_hazard,
    after_mine_search,
    area_hazards,
    hazard_step,
    spot_mine_step,
)
from tray.rules.carbon_grey.recovery import EXERTIONS
from tray.table.model.picks import Picker, numbers
from tray.table.model.verdicts import INSTEAD, Answer, Question, Verdict

AREAS = tuple(area_hazards())


_STEPS = {
    "tear_gas": explosives.gas("tear"),
    "mustard_gas": explosives.gas("mustard"),
    "spot_mine": spot_mine_step("quick"),
    "spot_mine_crawling": spot_mine_step("crawling"),
    "nitroglycerin": HANDLE_NITROGLYCERIN,
    **{name: recovery.exertion(name) for name in EXERTIONS},
}


_HAZARDS = Subject("hazard", (*AREAS, "fall", "crash", *_STEPS))


def hazard(ruling: Ruling) -> GreyVerdict:
    name = ruling.label.hazard or ""
    if name in AREAS:
        return _area(ruling, name)
    if name in ("fall", "crash"):
        return impact(ruling, name)
    step = _STEPS.get(name)
    if not step:
        ruling.note("Name the hazard")
        return rolled(ruling, skill_pool(ruling, ruling.label.skill), "Hazard").verdict
    if name == "tear_gas" and (mask := gas_mask(ruling.sheet)):
        return _masked(ruling, step, mask)
    verdict, outcome = step_check(ruling, step, follow=name != "nitroglycerin")
    if not outcome or not outcome.degree:
        return verdict
    if step.purpose == "spot_mine":
        consequences.follow(ruling, after_mine_search(outcome.degree, house=ruling.house), ruling.selves)
    elif name == "nitroglycerin" and not outcome.succeeded:
        blown = nitroglycerin_detonates(outcome.degree)
        consequences.follow(ruling, detonation(NITROGLYCERIN) if blown else step.on_failure, ruling.selves)
    return verdict


def _masked(ruling: Ruling, step: Step, mask: Modifier) -> GreyVerdict:
    """A mask keeps tear gas out altogether, so no dice are needed, and any that are thrown do no harm."""
    aids.spend(ruling, Pool(Code(), applied=(mask,)))
    if INSTEAD in ruling.answers:
        verdict: GreyVerdict = Verdict(GreyTally(title=label(step.purpose)))
    else:
        verdict = step_check(ruling, step, follow=False).verdict
    if ruling.thrown:
        return replace(verdict.saying(f"{mask.name}: unharmed"), succeeded=True)
    ruling.extras.append(
        Question(INSTEAD, ruling.chooser, mask.name, (Answer("mask", "The mask protects: no roll"),))
    )
    return verdict


def _area(ruling: Ruling, name: str) -> GreyVerdict:
    """Without a column, this roll is the die that picks one, and each one exposed then rolls."""
    column = ruling.label.column
    if column is None:
        verdict, faces = thrown_faces(ruling, f"{label(name)}: density", 1)
        if not faces:
            return verdict
        if not hazard_step(name, faces[0], house=ruling.house):
            return verdict.saying("No danger")
        for victim in or_nobody([*ruling.selves, *ruling.targets]):
            who = victim and victim.id
            ruling.follow_up(f"dodge {who}", GreyLabel(kind="hazard", hazard=name, who=who, column=faces[0]))
        return verdict.saying(f"Column {faces[0]}")
    step = hazard_step(name, column, house=ruling.house)
    if not step:
        ruling.note("That column holds no danger")
        return rolled(ruling, skill_pool(ruling, ruling.label.skill), label(name)).verdict
    verdict, outcome = step_check(ruling, step, follow=False)
    if outcome and outcome.degree:
        inside = bool(ruling.vehicle)
        consequence = after_hazard(name, column, outcome.degree, in_vehicle=inside, house=ruling.house)
        consequences.follow(ruling, consequence, ruling.selves)
    return verdict


def _measure(asking: Asking) -> Picker | None:
    name = asking.roll.label.hazard
    if name in AREAS:
        return Picker("column", "Column, unless it is thrown", numbers(range(1, 7)), typed="number")
    if name == "fall":
        return Picker("height_m", "Height in metres", numbers((3, 7, 13, 19, 31, 51)), typed="number")
    return inputs.SPEED if name == "crash" else None


def _other_speed(asking: Asking) -> Picker | None:
    return inputs.OTHER_SPEED if asking.roll.label.hazard == "crash" else None


HAZARD = Kind(
    "hazard",
    hazard,
    (inputs.skill, _HAZARDS.picker("Hazard"), inputs.targets, inputs.dn, _measure, _other_speed),
    main=("hazard", "column", "height_m", "speed_kmh"),
    circumstances=("assisted", *COLLISIONS),
    subject=_HAZARDS,
)
