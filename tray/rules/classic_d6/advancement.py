"""What Character Points buy."""

from typing import Literal

from tray.rules.codes import Code

Advanced = Literal["skill", "specialisation", "attribute", "advanced_skill"]

STARTING_SKILL_DICE = 7
SPECIALISATIONS_A_DIE = 3


def pip_cost(code: Code, what: Advanced) -> int:
    """The Character Points that raise `code` by one pip. Nothing is free, even below 1D."""
    dice = max(code.dice, 1)
    costs = {"skill": dice, "specialisation": (dice + 1) // 2, "attribute": 10 * dice}
    return costs.get(what, 2 * dice)


def raised(code: Code) -> Code:
    """One pip more: 2D+1, 2D+2, 3D."""
    return Code.from_pips(max(code.in_pips, 0) + 1)
