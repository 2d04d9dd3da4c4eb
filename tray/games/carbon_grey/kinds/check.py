"""A plain check, or one that the rules have called for."""

from tray.games.carbon_grey.judging import acting
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.called_checks import called_check
from tray.games.carbon_grey.kinds.kind import Asking, Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.rules.carbon_grey.sheets import FLUX_SKILLS, skill_title
from tray.table.model.picks import Picker


def check(ruling: Ruling) -> GreyVerdict:
    if step := ruling.task("check"):
        return called_check(ruling, step)
    skill = ruling.label.skill
    return rolled(ruling, skill_pool(ruling, skill), skill_title(skill) if skill else "Roll").verdict


def _power(asking: Asking) -> Picker | None:
    """A caster's next roll may as well be a power as a skill."""
    caster = asking.roller and asking.roller.codes.keys() & set(FLUX_SKILLS)
    return inputs.power(asking) if caster and not asking.roll.label.kind else None


CHECK = Kind(
    "check",
    check,
    (inputs.skill, _power, inputs.targets, inputs.range_band, inputs.weapon, inputs.dn),
    main=("skill", "power", "dn", "targets"),
    effort=acting.by_skill,
    circumstances=("assisted", "against_trauma", "fumes", "copilot", "engineer"),
)
