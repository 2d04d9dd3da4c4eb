"""Treating injuries, trauma and toxins; fatigue."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from tray.rules.carbon_grey.sheets import Injury
from tray.rules.carbon_grey.steps import Consequence, Step, amount_step, check_step
from tray.rules.codes import PIPS_PER_DIE, CodeLike, parse_code
from tray.rules.inputs import RulesError, look_up, need_name, need_number
from tray.rules.prompts import label

Ailment = Literal["injury", "trauma", "toxin"]

EXERTIONS: Mapping[str, int] = MappingProxyType(
    {
        "run_1_km": 5,
        "run_10_km": 10,
        "day_of_toil": 10,
        "rotten_food": 10,
        "hour_of_exposure": 15,
        "hours_of_exposure": 20,
        "icy_water": 25,
    }
)

# The DN, the time taken (none for a Basic action), and the level that success leaves.
_TREATMENTS: dict[Ailment, dict[str, tuple[int, tuple[str, str] | None, str]]] = {
    "injury": {
        "stunned": (5, None, "none"),
        "wounded": (10, ("2D", "minutes"), "none"),
        "incapacitated": (15, ("1D", "hours"), "wounded"),
        "mortally_wounded": (20, ("1D", "days"), "incapacitated"),
    },
    "trauma": {
        "shaken": (10, ("2D", "minutes"), "none"),
        "traumatized": (15, ("1D", "hours"), "none"),
        "severely_traumatized": (20, ("1D", "days"), "none"),
    },
    "toxin": {
        "minor": (5, None, "none"),
        "mild": (10, ("2D", "minutes"), "minor"),
        "moderate": (15, ("1D", "hours"), "mild"),
        "serious": (20, ("1D", "days"), "moderate"),
        "deadly": (30, ("2D", "days"), "serious"),
    },
}


@dataclass(frozen=True, slots=True)
class Treatment:
    """Success on `roll` leaves the level `becomes`, and stops death checks at once.

    `time` is how long the work takes, if more than an action. Pass `tags` to `sheet_pool`.
    """

    roll: Step
    becomes: str
    time: Step | None = None
    tags: tuple[str, ...] = ()


def treatment(ailment: Ailment, level: str, *, own: bool = True) -> Treatment:
    """Trauma is treated with one's `own` Grit, or with any fitting skill of someone else's."""
    dn, takes, becomes = _row(ailment, level)
    time = amount_step("treatment_time", *takes) if takes else None
    if ailment == "trauma":
        roll = check_step("treatment", trauma_skills(own=own), dn, on_success=_better(becomes))
        return Treatment(roll, becomes, time, ("trauma_treatment",))
    roll = check_step("treatment", ("medical",), dn, on_success=_better(becomes))
    tags = ("slow_treatment",) * bool(time) + ("treating_injury",) * (ailment == "injury")
    return Treatment(roll, becomes, time, tags)


def trauma_skills(*, own: bool) -> tuple[str, ...]:
    """The skills that the book names for treating trauma. The GM may allow another."""
    return ("grit",) if own else ("medical", "charm")


def is_treatable(ailment: Ailment, level: str) -> bool:
    """False for no ailment at all, for death, and for a shock that passes with the round."""
    return level in _TREATMENTS[ailment]


def recovered(level: Injury) -> str:
    """An injury after one success at healing it."""
    return _row("injury", level)[2] if is_treatable("injury", level) else level


def natural_healing(level: Injury) -> Treatment:
    """The patient's own Stamina roll, once a day."""
    dn, _, becomes = _row("injury", level)
    return Treatment(check_step("natural_healing", ("stamina",), dn, on_success=_better(becomes)), becomes)


def exertion(name: str) -> Step:
    """The Stamina roll against one of `EXERTIONS`. A failure brings a level of fatigue."""
    tired = Consequence("fatigue", "A level of fatigue: -1D until rested")
    return check_step("fatigue", ("stamina",), look_up(EXERTIONS, name, "exertion"), tired)


def fatigue_is_mortal(strength: CodeLike, levels: int) -> bool:
    """Whether so much fatigue has used up all of STR. Pips count: STR 3D+1 bears three levels."""
    need_number(levels, "The levels of fatigue", least=0)
    return levels > 0 and levels * PIPS_PER_DIE >= parse_code(strength).in_pips


def _row(ailment: Ailment, level: str) -> tuple[int, tuple[str, str] | None, str]:
    if not is_treatable(need_name(ailment, _TREATMENTS, "ailment"), level):
        raise RulesError(
            f"The patient has no {ailment} that can be treated. Name another, or mend the sheet."
        )
    return _TREATMENTS[ailment][level]


def _better(level: str) -> Consequence:
    return Consequence("healed", "Cured" if level == "none" else f"Now {label(level).lower()}")
