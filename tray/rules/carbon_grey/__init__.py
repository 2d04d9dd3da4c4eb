"""Carbon Grey: pools of six-sided dice, one of them wild."""

from tray.rules.carbon_grey.checks import Outcome, check, explode
from tray.rules.carbon_grey.degrees import DEGREES, Degree, degree_of, degree_strip
from tray.rules.carbon_grey.house import HouseRules, WildPoints
from tray.rules.carbon_grey.wild import Event, wild_choice, wild_event, wild_options

__all__ = [
    "DEGREES",
    "Degree",
    "Event",
    "HouseRules",
    "Outcome",
    "WildPoints",
    "check",
    "degree_of",
    "degree_strip",
    "explode",
    "wild_choice",
    "wild_event",
    "wild_options",
]
