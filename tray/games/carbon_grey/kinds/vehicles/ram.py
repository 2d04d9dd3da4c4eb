"""Driving into someone, which leads to a crash."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging import acting, consequences
from tray.games.carbon_grey.judging.blows import scale_of
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.judging.weapons import defence_against
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.games.carbon_grey.sheets.reading import vehicle_of
from tray.rules.carbon_grey.hazards import COLLISIONS


def ram(ruling: Ruling) -> GreyVerdict:
    """An attack with the vehicle itself."""
    defence = ruling.target and defence_against(ruling, ruling.target)
    verdict, outcome = rolled(ruling, skill_pool(ruling, ruling.label.skill), "Ram", defence)
    if not outcome or outcome.succeeded is None:
        return verdict
    if outcome.succeeded:
        _crash(ruling, exceptional=outcome.degree == "exceptional_success")
    return verdict.headlined("Hit" if outcome.succeeded else "Miss")


def _crash(ruling: Ruling, *, exceptional: bool) -> None:
    """Two vehicles both take damage: of one throw, if they are of one scale. Only the target's is doubled."""
    said, target = ruling.label, ruling.target
    tags = tuple(tag for tag in said.tags if tag in COLLISIONS)
    crash = replace(
        said.only("who", "speed_kmh", "other_speed_kmh"), kind="hazard", hazard="crash", tags=tags
    )
    if target and ruling.who and vehicle_of(target):
        if scale_of(target) == scale_of(ruling.who):
            doubled = (target.id,) * exceptional
            both = replace(crash, targets=(target.id, ruling.who.id), exceptional_against=doubled)
            ruling.follow_up("crash", both)
            return
        ruling.follow_up("recoil", replace(crash, who=target.id, targets=(ruling.who.id,)))
    crash = replace(crash, tags=(*tags, *["exceptional"] * exceptional))
    consequences.hurt(ruling, "crash", crash, ruling.targets[:1])


RAM = Kind(
    "ram",
    ram,
    (inputs.skill, inputs.targets, inputs.dn, inputs.SPEED, inputs.OTHER_SPEED),
    main=("targets", "speed_kmh"),
    effort=acting.basic,
    circumstances=("surprised", "stationary", "copilot", "engineer", *COLLISIONS),
)
