"""The rolls that a result calls for next. A chain at the table is a walk through these."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from tray.rules.codes import Code, CodeLike, parse_code
from tray.rules.prompts import label

StepKind = Literal["check", "damage", "mental_attack", "amount", "table"]


@dataclass(frozen=True, slots=True)
class Consequence:
    """Something that happens. `id` is for whoever keeps the sheets, `text` for the table."""

    id: str
    text: str
    steps: tuple[Step, ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    """One further roll.

    - "check": any one of `skills` against `dn`, then `on_success` or `on_failure`.
    - "damage": `code` is thrown, or `total` is fixed; it is then soaked, without armour if `bypass`.
    - "mental_attack": a fixed `total` against Psyche.
    - "amount": `code` is thrown and multiplied by `times`, giving so many of `unit`.
    - "table": `code` is thrown for the function that `purpose` names, such as `surge` or `death_check`.
    """

    kind: StepKind
    purpose: str
    prompt: str
    skills: tuple[str, ...] = ()
    dn: int | None = None
    code: Code | None = None
    total: int | None = None
    times: int = 1
    unit: str = ""
    bypass: bool = False
    on_success: Consequence | None = None
    on_failure: Consequence | None = None


def check_step(
    purpose: str,
    skills: tuple[str, ...],
    dn: int,
    on_failure: Consequence | None = None,
    on_success: Consequence | None = None,
) -> Step:
    """A roll of any one of `skills` against `dn`, and what comes of failing and of succeeding."""
    prompt = f"{label(purpose)}: {' or '.join(label(skill) for skill in skills)} against DN {dn}"
    return Step("check", purpose, prompt, skills, dn, on_success=on_success, on_failure=on_failure)


def damage_step(purpose: str, damage: CodeLike | int, *, times: int = 1, bypass: bool = False) -> Step:
    """Damage to be soaked: a code to throw, or a number that is the total already."""
    if isinstance(damage, int):
        return Step("damage", purpose, f"{label(purpose)}: soak {damage} damage", total=damage, bypass=bypass)
    code = parse_code(damage)
    prompt = f"{label(purpose)}: throw {code}{_times(times)} damage"
    return Step("damage", purpose, prompt, code=code, times=times, bypass=bypass)


def amount_step(purpose: str, code: CodeLike, unit: str, times: int = 1) -> Step:
    """A throw of `code` for a quantity in `unit`, such as the rounds that something lasts."""
    code = parse_code(code)
    prompt = f"{label(purpose)}: throw {code}{_times(times)} {unit}"
    return Step("amount", purpose, prompt, code=code, times=times, unit=unit)


def table_step(purpose: str, prompt: str, dice: int = 1) -> Step:
    """A throw on the table that `purpose` names."""
    return Step("table", purpose, prompt, code=Code(dice))


def hurt(purpose: str, damage: CodeLike | int, *, bypass: bool = False) -> Consequence:
    """The consequence of taking `damage`, with the step that deals it."""
    return Consequence("damage", f"Takes {damage} damage", (damage_step(purpose, damage, bypass=bypass),))


def _times(times: int) -> str:
    return "" if times == 1 else f" × {times}"
