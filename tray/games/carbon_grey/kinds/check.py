"""A plain check, or one that the rules have called for."""

from msgspec.structs import replace

from tray.games.carbon_grey.judging import acting
from tray.games.carbon_grey.judging.pools import skill_pool
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.judging.steps import step_check
from tray.games.carbon_grey.judging.throwing import rolled
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.called_checks import called_check
from tray.games.carbon_grey.kinds.kind import Asking, Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.rules import label
from tray.rules.carbon_grey.errands import ERRANDS, errand
from tray.rules.carbon_grey.sheets import FLUX_SKILLS, skill_title
from tray.table.model.picks import Pick, Picker

_SPECIAL = "special_ammunition"
_ERRANDS = Picker("errand", "Common task", tuple(Pick(e, label(e), f"DN {errand(e).dn}") for e in ERRANDS))


def check(ruling: Ruling) -> GreyVerdict:
    """The step that the rules have called for, or else a common task, or else the label's skill."""
    if step := ruling.task("check"):
        return called_check(ruling, step)
    if ruling.label.errand:
        return step_check(ruling, errand(ruling.label.errand, special=_SPECIAL in ruling.tags)).verdict
    skill = ruling.label.skill
    return rolled(ruling, skill_pool(ruling, skill), skill_title(skill) if skill else "Roll").verdict


def _power(asking: Asking) -> Picker | None:
    """A caster's next roll may as well be a power as a skill, until it is said to be an ordinary check."""
    said = asking.roll.label
    caster = asking.roller and asking.roller.codes.keys() & set(FLUX_SKILLS)
    ordinary = bool(said.errand or (said.skill and said.skill not in FLUX_SKILLS))
    return replace(inputs.power(asking), minor=ordinary) if caster and not said.kind else None


def _errand(asking: Asking) -> Picker | None:
    return None if asking.roll.label.task else _ERRANDS


CHECK = Kind(
    "check",
    check,
    (
        inputs.skill,
        _power,
        inputs.targets,
        inputs.range_band,
        inputs.weapon,
        inputs.dn,
        _errand,
        inputs.resisting_with,
    ),
    main=("skill", "power", "dn", "targets"),
    effort=acting.by_skill,
    circumstances=("assisted", "against_trauma", "fumes", "copilot", "engineer", _SPECIAL),
)
