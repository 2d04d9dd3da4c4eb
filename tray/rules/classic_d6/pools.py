"""How many dice a roll has, and what points may do to it."""

from tray.rules.classic_d6.house import ClassicRules
from tray.rules.codes import Code, add_codes, multiply_code, need_pool_size

HERO_POINT_BONUS = 6
MOST_HERO_POINTS = 3
MOST_FORCE_POINTS = 5
"""For one who is not Force-sensitive."""
_NO_LIMIT = 99
_CAPS = {"none": 0, "two": 2, "five": 5, "unlimited": _NO_LIMIT}


def final_code(own: Code, *, doubled: bool = False, gear: Code | None = None, dice: int = 0) -> Code | None:
    """Doubles the character's `own` dice, adds gear, and then `dice`. None if less than 1D is left.

    Pips never carry into a die within a roll.
    """
    code = add_codes(multiply_code(own, 2 if doubled else 1, carry=False), gear or Code(), carry=False)
    need_pool_size(code.dice + dice)
    return Code(code.dice + dice, code.pips) if code.dice + dice >= 1 else None


def action_penalty(actions: int) -> int:
    """The dice that each of so many actions in a round loses."""
    return max(actions - 1, 0)


def most_character_points(house: ClassicRules, *, favoured: bool) -> int:
    """For one roll. Star Wars allows more to the `favoured`: specialisations, defences, resistance."""
    if house.character_points != "preset":
        return _CAPS[house.character_points]
    return {"opend6": 2, "star-wars": 5 if favoured else 2, "mini-six": 0}[house.preset]
