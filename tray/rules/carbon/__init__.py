"""Carbon: a success die and a degree die, never added together."""

from tray.rules.carbon.actions import RESULTS, Action, Band, Result, action, assign_dice, group_action
from tray.rules.carbon.combat import (
    CATALYSTS,
    TIMER_MINUTES,
    Catalyst,
    Life,
    LifeState,
    TurnOrder,
    after_timer,
    change_life,
    initiative,
    life_state,
)
from tray.rules.carbon.house import HouseRules
from tray.rules.carbon.tracks import BASE_POINTS, DEGREE_TRACK, SUCCESS_TRACK, Split, points_available, split

__all__ = [
    "BASE_POINTS",
    "CATALYSTS",
    "DEGREE_TRACK",
    "RESULTS",
    "SUCCESS_TRACK",
    "TIMER_MINUTES",
    "Action",
    "Band",
    "Catalyst",
    "HouseRules",
    "Life",
    "LifeState",
    "Result",
    "Split",
    "TurnOrder",
    "action",
    "after_timer",
    "assign_dice",
    "change_life",
    "group_action",
    "initiative",
    "life_state",
    "points_available",
    "split",
]
