"""Hero Points outside a roll."""

from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import ALL_ROLLS, amount_of
from tray.rules.carbon_grey.sheets import Sheet
from tray.rules.codes import Code
from tray.rules.inputs import RulesError, count, need_number

STARTING_HERO_POINTS = 6


def spend_hero_points(held: int, cost: int = 1) -> int:
    """The points left."""
    if need_number(cost, "The cost", least=0) > held:
        raise RulesError(f"That costs {count(cost, 'Hero Point')}, and the character has {held}.")
    return held - cost


def mission_hero_points(held: int, *, house: HouseRules = DEFAULT_RULES) -> int:
    """The points held as a mission begins."""
    return max(held, STARTING_HERO_POINTS) if house.hp_refresh else held


def session_hero_points(sheet: Sheet) -> Code:
    """The points that abilities and keepsakes grant each session: dice to throw, and a flat number."""
    return Code(
        amount_of(sheet.modifiers, "hero_point_dice", (ALL_ROLLS,)),
        amount_of(sheet.modifiers, "hero_points", (ALL_ROLLS,)),
    )
