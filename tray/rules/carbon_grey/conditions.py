"""What keeps a character from acting, and for how long."""

from typing import Literal

from tray.rules.carbon_grey.sheets import ATTRIBUTES, INJURIES, Injury, Sheet, Trauma
from tray.rules.inputs import count
from tray.rules.prompts import label

Effort = Literal["quick", "basic", "unknown"]
ROUNDS_A_MINUTE = 12

_SOMETIMES_QUICK = frozenset(
    {"acrobatics", "reflex", "ride", "scholar", "sciences", "survival", "technical"}
    | {"drive", "pilot", "gambling", "instinct"}
)
_RESISTING = frozenset({"stamina", "grit"})
_LONGEST_SHORT_STUN = 6
"""In rounds. Tear gas stuns for no longer, and a stun of minutes for more."""


def effort_of(skill: str | None) -> Effort:
    """What a check of this skill takes. A bare attribute could stand for anything."""
    if skill is None or skill in ATTRIBUTES or skill in _RESISTING:
        return "unknown"
    return "quick" if skill in _SOMETIMES_QUICK else "basic"


def is_helpless(injury: Injury, trauma: Trauma) -> bool:
    """Unconscious, catatonic or dead."""
    return INJURIES.index(injury) >= INJURIES.index("incapacitated") or trauma == "severely_traumatized"


def helplessness(sheet: Sheet) -> str:
    """The condition of a helpless character, in words."""
    return label(sheet.injury if is_helpless(sheet.injury, "none") else sheet.trauma)


def is_stunned(sheet: Sheet) -> bool:
    """By a blow or by a shock, and with no ability that shrugs it off."""
    return "stunned" in (sheet.injury, sheet.trauma) and not sheet.ignores("stunned")


def loses_the_round(sheet: Sheet, level: Injury) -> bool:
    """Whether a new injury of this level leaves no Basic action for the rest of the round."""
    return level in ("stunned", "wounded") and not sheet.ignores(level)


def stun_left(rounds: int, *, knocked_out: bool, fight_ends: bool) -> int:
    """The rounds of a stun after this one. What lasts for minutes outlasts the fight."""
    if fight_ends:
        return rounds if knocked_out or rounds > _LONGEST_SHORT_STUN else 0
    return max(rounds - 1, 0)


def rounds_in_words(rounds: int) -> str:
    """What is left of a stun: '3 more rounds', or for a long one '4 more minutes'."""
    if rounds < 2 * ROUNDS_A_MINUTE:
        return count(rounds, "more round")
    return f"{-(-rounds // ROUNDS_A_MINUTE)} more minutes"
