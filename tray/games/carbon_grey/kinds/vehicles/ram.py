"""Driving into someone, which leads to a crash."""

from msgspec import structs

from tray.games.carbon_grey.judging import acting
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.judging.weapons import defence_against
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyLabel, GreyVerdict
from tray.games.carbon_grey.sheets.reading import vehicle_of
from tray.games.findings import ids


def ram(ruling: Ruling) -> GreyVerdict:
    defence = ruling.target and defence_against(ruling, ruling.target)
    verdict, outcome = rolled(ruling, skill_pool(ruling, ruling.label.skill), "Ram", defence)
    if not outcome or outcome.succeeded is None:
        return verdict
    if outcome.succeeded:
        victims = ruling.targets[:1] + (ruling.selves if vehicle_of(ruling.target) else [])
        crash = GreyLabel(kind="hazard", hazard="crash", who=ruling.label.who, targets=ids(victims))
        ruling.follow_up("crash", structs.replace(crash, speed_kmh=ruling.label.speed_kmh))
    return verdict.headlined("Hit" if outcome.succeeded else "Miss")


RAM = Kind(
    "ram",
    ram,
    (inputs.skill, inputs.targets, inputs.dn, inputs.SPEED),
    main=("targets", "speed_kmh"),
    effort=acting.basic,
    circumstances=("stationary", "copilot", "engineer"),
)
