"""Carbon: a success die and a degree die, never added together. Only the names exported here are public."""

from tray.rules.carbon.actions import Action, action, group_action
from tray.rules.carbon.combat import CATALYSTS, Catalyst, Life, TurnOrder, change_life, initiative, life_state
from tray.rules.carbon.house import HouseRules
from tray.rules.carbon.tracks import Split, points_available, split

__all__ = [
    "CATALYSTS",
    "Action",
    "Catalyst",
    "HouseRules",
    "Life",
    "Split",
    "TurnOrder",
    "action",
    "change_life",
    "group_action",
    "initiative",
    "life_state",
    "points_available",
    "split",
]
