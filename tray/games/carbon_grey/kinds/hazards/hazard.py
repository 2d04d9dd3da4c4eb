"""A hazard's roll, by its name."""

from collections.abc import Callable, Mapping

from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import step_check
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.hazards import gas, mines
from tray.games.carbon_grey.kinds.hazards.areas import AREAS, area
from tray.games.carbon_grey.kinds.hazards.impact import impact
from tray.games.carbon_grey.kinds.kind import Asking, Kind, Subject
from tray.games.carbon_grey.model import GreyVerdict
from tray.rules.carbon_grey import explosives, recovery
from tray.rules.carbon_grey.hazards import (
    COLLISIONS,
    COVER,
    VISIBILITY,
)
from tray.rules.carbon_grey.recovery import EXERTIONS
from tray.table.model.picks import Picker, numbers


def _exertion(ruling: Ruling, name: str) -> GreyVerdict:
    return step_check(ruling, recovery.exertion(name)).verdict


_JUDGES: Mapping[str, Callable[[Ruling, str], GreyVerdict]] = {
    **dict.fromkeys(AREAS, area),
    **dict.fromkeys(("fall", "crash"), impact),
    **dict.fromkeys(("tear_gas", "mustard_gas"), gas.gas),
    "gas_cloud": gas.cloud,
    **dict.fromkeys(("spot_mine", "spot_mine_crawling"), mines.search),
    "disarm_mine": mines.disarming,
    "nitroglycerin": mines.handling,
    **dict.fromkeys(EXERTIONS, _exertion),
}
_HAZARDS = Subject("hazard", tuple(_JUDGES))


def hazard(ruling: Ruling) -> GreyVerdict:
    """With no name, it is a plain check."""
    name = ruling.label.hazard or ""
    if name in _JUDGES:
        return _JUDGES[name](ruling, name)
    ruling.note("Name the hazard")
    return rolled(ruling, skill_pool(ruling, ruling.label.skill), "Hazard").verdict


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
    circumstances=("assisted", *COVER, *VISIBILITY, "heavy", *explosives.BREEZES, *COLLISIONS),
    subject=_HAZARDS,
)
