"""Using a Flux power: its rolls in turn, and what it does to the Surge Count and the caster."""

from collections.abc import Sequence
from dataclasses import dataclass

from tray.rules.carbon_grey.degrees import BAD_FAILURES, DEGREES, SUCCESSES, Degree
from tray.rules.carbon_grey.flux_powers import Power, PowerRoll
from tray.rules.carbon_grey.modifiers import Modifier
from tray.rules.carbon_grey.sheets import ATTRIBUTES, FLUX_SKILLS, Sheet
from tray.rules.carbon_grey.steps import Step, amount_step, check_step
from tray.rules.carbon_grey.surges import surge_step
from tray.rules.inputs import RulesError, need_face, need_name, need_number


@dataclass(frozen=True, slots=True)
class Cast:
    """While there is a `next_roll`, nothing has happened yet. `steps` follow once it is done."""

    works: bool | None
    surge_count: int
    text: str
    corruption: int = 0
    next_roll: Step | None = None
    steps: tuple[Step, ...] = ()


def power_rolls(
    power: Power, *, psyche: int | None = None, dn: int | None = None, on_another: bool = False
) -> tuple[Step, ...]:
    """`psyche` is the target's. `dn` is the GM's pick, where the power leaves one."""

    def dn_of(roll: PowerRoll) -> int:
        if roll.dn is None:
            if psyche is None:
                raise RulesError(f"{power.name} is rolled against Psyche. Name a target, or give its Psyche.")
            return psyche
        if roll.dn_most is not None and dn is not None:
            return need_number(dn, f"The DN of {power.name}", least=roll.dn)
        return roll.dn_on_another if on_another and roll.dn_on_another else roll.dn

    return tuple(check_step("flux_power", (roll.skill,), dn_of(roll)) for roll in power.rolls)


def skip_cost(power: Power, surge_count: int) -> int | None:
    """The Corruption Points, in all, of using the power with no roll; None if that is not allowed."""
    return surge_count if power.zeroes_count else power.skip


def cast(
    power: Power,
    degrees: Sequence[Degree],
    surge_count: int,
    *,
    caster: Sheet | None = None,
    psyche: int | None = None,
    dn: int | None = None,
    on_another: bool = False,
    skip: bool = False,
    surge_face: int | None = None,
) -> Cast:
    """`degrees` are those of the power's settled rolls so far; it ends at the first failure.

    `surge_face` is the die of a power that moves the count by 1D.
    """
    need_number(surge_count, "The Surge Count", least=0)
    if len(degrees) > len(power.rolls):
        raise RulesError(f"{power.name} takes {len(power.rolls)} rolls at most, not {len(degrees)}.")
    works = all(need_name(degree, DEGREES, "degree") in SUCCESSES for degree in degrees)
    corruption = power.corruption if works or power.corrupts_on_failure else 0
    if skip:
        cost = skip_cost(power, surge_count)
        if cost is None or degrees:
            raise RulesError(f"{power.name} cannot be bought with Corruption Points now. Roll for it.")
        corruption = cost
    elif works and len(degrees) < len(power.rolls):
        step = power_rolls(power, psyche=psyche, dn=dn, on_another=on_another)[len(degrees)]
        return Cast(None, surge_count, step.prompt, next_roll=step)

    change = power.surge if works else max(power.surge, power.failure_surge)
    if power.surge_in_dice:
        if surge_face is None:
            step = amount_step(
                "surge_count", "1D", "off the Surge Count" if works else "onto the Surge Count"
            )
            return Cast(None, surge_count, step.prompt, next_roll=step)
        change *= need_face(surge_face)
    after = 0 if works and power.zeroes_count else max(surge_count + change, 0)

    steps = [surge] if (surge := surge_step(after, steered=works and power.steers_surge)) else []
    if works and power.attack_bonus is not None:
        total = (caster.code("transmogrify").dice if caster else 0) + power.attack_bonus
        steps.append(
            Step("mental_attack", "flux_power", f"{power.name}: a mental attack of {total}", total=total)
        )
    text = power.text if works else f"{power.name} fails"
    if power.on_catastrophe and "catastrophic_failure" in degrees:
        text += f". {power.on_catastrophe}"
    return Cast(works, after, text, corruption, steps=tuple(steps))


def sapped(caster: Sheet) -> Modifier:
    """What the target of the power "sap" carries."""
    return Modifier("Sapped", "dice", -caster.code("divine").dice, (*ATTRIBUTES, *FLUX_SKILLS))


def corruption_from_failure(degree: Degree | None, *, during_surge: bool) -> int:
    return int(during_surge and degree in BAD_FAILURES)
