"""Mental attacks."""

from dataclasses import dataclass, replace

from tray.rules.carbon_grey.degrees import floored_dn
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import matching
from tray.rules.carbon_grey.sheets import TRAUMAS, Sheet, Trauma, defences
from tray.rules.carbon_grey.steps import Step, amount_step
from tray.rules.inputs import need_number

_EFFECTS: dict[Trauma, tuple[str, tuple[Step, ...]]] = {
    "none": ("Unmoved", ()),
    "stunned": ("Stunned: no more Basic actions this round", ()),
    "shaken": ("Shaken: -1D on all rolls", (amount_step("trauma_duration", "2D", "minutes"),)),
    "traumatized": ("Traumatized: -1D on all rolls", (amount_step("trauma_duration", "1D", "hours"),)),
    "severely_traumatized": (
        "Severely traumatized: cannot act",
        (amount_step("trauma_duration", "1D", "days"),),
    ),
}


@dataclass(frozen=True, slots=True)
class Shock:
    """`level` is this attack alone; `trauma` is the character's state after it."""

    level: Trauma
    trauma: Trauma
    text: str
    corruption: int = 0
    steps: tuple[Step, ...] = ()


def trauma(total: int, psyche: int, *, house: HouseRules = DEFAULT_RULES) -> Trauma:
    """The level that a mental attack causes, by how many whole times its total holds the Psyche."""
    multiple = need_number(total, "The total") // floored_dn(psyche)
    if multiple >= house.tables.severe_trauma_multiple:
        return "severely_traumatized"
    return TRAUMAS[min(max(multiple, 0), 3)]


def worse_trauma(current: Trauma, new: Trauma) -> Trauma:
    """Traumas do not add up."""
    return max(current, new, key=TRAUMAS.index)


def with_psyche(sheet: Sheet, psyche: int) -> Sheet:
    """The character with just this Psyche, and with their immunities."""
    modifiers = tuple(each for each in sheet.modifiers if "psyche" not in each.on)
    return replace(sheet, printed_defences={"psyche": psyche}, modifiers=modifiers)


def mental_attack(
    sheet: Sheet, total: int, *, corrupt_source: bool = False, house: HouseRules = DEFAULT_RULES
) -> Shock:
    """There is no soak, and an exceptional success doubles nothing. The worst level so far is kept."""
    psyche = defences(sheet).psyche
    tags = ("mental_attack",)
    limits = [each.amount for each in matching(sheet.modifiers, "immune", tags)]
    limits += [each.amount * psyche for each in matching(sheet.modifiers, "immune_multiple", tags)]
    level = "none" if any(total <= limit for limit in limits) else trauma(total, psyche, house=house)
    if sheet.cannon_fodder and level != "none":
        return Shock(level, sheet.trauma, "Gives way")
    if level == "stunned" and sheet.ignores("stunned"):
        level = "none"
    worst = worse_trauma(sheet.trauma, level)
    text, steps = _EFFECTS[level]
    return Shock(level, worst, text, int(corrupt_source and level != "none"), steps if level == worst else ())
