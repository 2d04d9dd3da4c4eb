"""A skill against someone else's."""

from tray.games.carbon_grey.judging import acting
from tray.games.carbon_grey.judging.contests import contest
from tray.games.carbon_grey.judging.ruling import Ruling
from tray.games.carbon_grey.kinds import inputs
from tray.games.carbon_grey.kinds.flux.mind_duel import mind_duel
from tray.games.carbon_grey.kinds.kind import Kind
from tray.games.carbon_grey.model import GreyVerdict
from tray.rules.carbon_grey.casting import MIND_DUEL
from tray.rules.carbon_grey.contests import OPPOSED_PAIRS
from tray.rules.carbon_grey.sheets import skill_title


def opposed(ruling: Ruling) -> GreyVerdict:
    """The other side is prompted with the skill that the book pairs with this one, or else the same."""
    if ruling.label.task == MIND_DUEL:
        return mind_duel(ruling)
    skill = ruling.label.skill
    against = next((theirs for ours, theirs in OPPOSED_PAIRS if ours == skill), skill)
    return contest(
        ruling, "opposed", f"Opposed {skill_title(skill)}" if skill else "Opposed", None, against
    ).verdict


OPPOSED = Kind(
    "opposed",
    opposed,
    (inputs.skill, inputs.targets, inputs.dn, inputs.resisting_with),
    main=("skill", "targets"),
    effort=acting.by_skill,
    circumstances=("assisted",),
)
