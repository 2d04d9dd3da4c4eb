"""The common tasks for which the book gives a DN, and finding goods."""

from tray.rules.carbon_grey.lookups import availability
from tray.rules.carbon_grey.steps import Consequence, Step, check_step
from tray.rules.inputs import look_up

_HAGGLING = ("bargain", "streetwise")
_TASKS = {
    "lie": (("con",), 15),
    "persuade": (("charm",), 15),
    "give_orders": (("command",), 10),
    "word_on_the_street": (("streetwise",), 10),
    "illicit_goods": (_HAGGLING, 15),
    "escape_manacles": (("lifting", "sleight_of_hand"), 20),
    "see_through_illusion": (("investigate",), 20),
}
# The DN, and what the usual price is multiplied by.
_GOODS = {
    "overabundant_goods": (5, 0.5),
    "abundant_goods": (10, 1),
    "obtainable_goods": (15, 2),
    "scarce_goods": (20, 3),
    "rare_goods": (25, 4),
    "extremely_rare_goods": (30, 5),
}
ERRANDS = (*_TASKS, *_GOODS)


def errand(name: str, *, special: bool = False) -> Step:
    """Its roll, before the GM's adjustments. `special` goods are silver or anti-tank ammunition."""
    if name in _TASKS:
        return check_step(name, *_TASKS[name])
    dn, times = look_up(_GOODS, name, "common task")
    found = Consequence("found", f"Found, at {times} × the usual price")
    return check_step("find_goods", _HAGGLING, availability(dn, special=special), on_success=found)
