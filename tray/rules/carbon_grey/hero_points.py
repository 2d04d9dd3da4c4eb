"""Hero Points outside a roll."""

from collections.abc import Sequence

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import ALL_ROLLS, Effect, Modifier, amount_of
from tray.rules.codes import MAX_DICE, Code

STARTING_HERO_POINTS = 6
GRANTS: tuple[Effect, Effect] = ("hero_point_dice", "hero_points")


def mission_hero_points(held: int, *, house: HouseRules = DEFAULT_RULES) -> int:
    """The points held as a mission begins."""
    return max(held, STARTING_HERO_POINTS) if house.hp_refresh else held


def session_hero_points(modifiers: Sequence[Modifier]) -> Code:
    """The points that abilities and keepsakes grant each session: dice to throw, and a flat number."""
    dice, points = (amount_of(modifiers, effect, (ALL_ROLLS,)) for effect in GRANTS)
    return Code(min(max(dice, 0), MAX_DICE), points)
