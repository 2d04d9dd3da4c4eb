"""One round of a chase."""

from typing import Literal

from tray.games.carbon_grey.judging import acting
from tray.games.carbon_grey.judging.contests import contest
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.games.carbon_grey.sheets.reading import vehicle_of
from tray.rules.carbon_grey import vehicles
from tray.table.model.picks import Picker, numbers
from tray.table.model.values import MOST


def pursuit(ruling: Ruling) -> GreyVerdict:
    """`who` pursues the target."""
    pursuing = not ruling.is_rival
    verdict, over, won = contest(ruling, "pursuit", "Pursuit" if pursuing else "Escape", None, None)
    gap = ruling.label.gap_m if ruling.scene.gap is None else ruling.scene.gap
    quarry = vehicle_of(ruling.target)
    if not pursuing:
        return verdict
    if gap is None or not ruling.vehicle or not quarry:
        ruling.note("To move the gap, name both vehicles and set the gap")
    elif over:
        winner: Literal["pursuer", "quarry"] | None = None if won is None else "pursuer" if won else "quarry"
        result = vehicles.pursuit(
            max(gap, 0), vehicles.speeds(ruling.vehicle).basic_m, vehicles.speeds(quarry).basic_m, winner
        )
        ending = {"on": "", "caught": ": caught", "escaped": ": it escapes"}[result.state]
        after = min(result.gap_m, MOST) if result.state == "on" else None
        ruling.set(None, "gap", after, f"Gap {result.working}{ending}")
    return verdict


_GAP = Picker("gap_m", "Starting gap in metres", numbers((20, 50, 100, 200, 300)), typed="number")

PURSUIT = Kind(
    "pursuit",
    pursuit,
    (inputs.skill, inputs.targets, inputs.dn, _GAP),
    main=("targets", "gap_m"),
    effort=acting.basic,
    circumstances=("copilot", "engineer"),
    skills=("drive", "pilot"),
)
