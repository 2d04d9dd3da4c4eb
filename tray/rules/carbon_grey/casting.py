"""Using a Flux power: its rolls, what it costs and does, and keeping it up."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tray.rules.carbon_grey.degrees import BAD_FAILURES, Degree
from tray.rules.carbon_grey.flux_powers import Power, PowerRoll
from tray.rules.carbon_grey.modifiers import Modifier
from tray.rules.carbon_grey.pools import need_flux_skill
from tray.rules.carbon_grey.sheets import ATTRIBUTES, FLUX_SKILLS, Sheet
from tray.rules.carbon_grey.steps import Consequence, Step, check_step
from tray.rules.codes import CodeLike, parse_code
from tray.rules.inputs import count
from tray.rules.prompts import Choice, Option, label

HIDING = Step("check", "hide", "Hide from the power", ("manipulate",))
"""The total, and the hider's Psyche, are added to the DN of Detect Life."""
MIND_DUEL = Step("check", "mind_duel", "Mind Duel: WIL against WIL", ("wil",))


@dataclass(frozen=True, slots=True)
class Price:
    """What one use of a power adds to the Surge Count, in dice if it is `thrown`, and to Corruption."""

    surge: int
    corruption: int
    thrown: bool = False


def need_skills(power: Power, caster: Sheet) -> None:
    """Raises unless the caster has at least 1D in every skill of the power."""
    for roll in power.rolls:
        need_flux_skill(caster, roll.skill)


def power_dn(roll: PowerRoll, *, psyche: int | None, on_another: bool) -> int | None:
    """`psyche` is the target's. None if the roll is against a Psyche that is not known."""
    if roll.dn is None:
        return psyche
    return roll.dn_on_another if on_another and roll.dn_on_another else roll.dn


def skip_cost(power: Power, surge_count: int) -> int | None:
    """The Corruption Points, in all, of using the power with no roll; None if that is not allowed."""
    return surge_count if power.zeroes_count else power.skip


def price(power: Power, surge_count: int, *, works: bool, skipped: bool = False) -> Price:
    """A rise in the Surge Count happens even if the power fails."""
    corruption = power.corruption if works or power.corrupts_on_failure else 0
    change = power.surge if works else max(power.surge, power.failure_surge)
    return Price(
        -surge_count if works and power.zeroes_count else change,
        (skip_cost(power, surge_count) or 0) if skipped else corruption,
        power.surge_in_dice,
    )


def mental_blow(power: Power, caster: Sheet) -> Step:
    """The mental attack of a power that has one."""
    total = caster.code_with_shard("transmogrify").dice + (power.attack_bonus or 0)
    return Step("mental_attack", "flux_power", f"{power.name}: a mental attack of {total}", total=total)


def sleep_rounds(caster: Sheet) -> int:
    """How long the loser of a Mind Duel sleeps."""
    return caster.code_with_shard("transmogrify").dice


def waking(*, held: bool) -> Step:
    """The sleeper's roll in each round, which is harder if the caster has `held` the power since."""
    return check_step("wake", ("grit",), 20 if held else 15, on_success=Consequence("woken", "Wakes up"))


def duel_moves(power: Power, caster: Sheet) -> dict[str, Consequence]:
    """What the caster may do on winning a Mind Duel. The dice of a probe cannot be read from the book."""
    blow = mental_blow(power, caster)
    probe = Step("amount", "probe", "Throw for the facts that are learnt", unit="facts")
    return {
        "trauma": Consequence("trauma", f"A mental attack of {blow.total}", (blow,)),
        "sleep": Consequence("sleep", f"The target sleeps for {count(sleep_rounds(caster), 'round')}"),
        "probe": Consequence("probe", "Names, numbers or images are drawn from its mind", (probe,)),
    }


def duel_choice(power: Power, caster: Sheet) -> Choice:
    """The moves of `duel_moves`, to pick one."""
    options = tuple(Option(name, label(name), move.text) for name, move in duel_moves(power, caster).items())
    return Choice("duel", "gm" if caster.npc else "player", f"{power.name}: choose one", options)


def reach_mind(psyche: int) -> Step:
    """The roll that Telepathy needs against an unwilling mind."""
    return check_step("reach_mind", ("wil",), psyche, Consequence("shut_out", "The mind stays shut"))


def resisting(flux_skill: str) -> Modifier:
    """Against a power, a Flux skill is added to the ordinary one."""
    return Modifier(label(flux_skill), "add_code", source=flux_skill)


def sapped(caster: Sheet) -> Modifier:
    """What the target of Distracting Thought carries."""
    return Modifier("Sapped", "dice", -caster.code_with_shard("divine").dice, (*ATTRIBUTES, *FLUX_SKILLS))


def held_modifiers(
    power: Power, codes: Mapping[str, CodeLike], warded: tuple[str, ...] = ()
) -> tuple[Modifier, ...]:
    """A power's modifiers on one holder: on the defences `warded`, and with the better of WIL and STR."""
    stronger = parse_code(codes.get("str", "0D")).dice > parse_code(codes.get("wil", "0D")).dice

    def fitted(modifier: Modifier) -> Modifier:
        if modifier.on == ("ready",):
            return replace(modifier, on=warded or modifier.on)
        return replace(modifier, source="str") if modifier.source == "wil" and stronger else modifier

    return tuple(map(fitted, power.modifiers))


def actions_taken(declared: int, kept_up: int, just_cast: int, *, acting: bool) -> int:
    """The Basic actions of a round in which each power that is `kept_up` takes one.

    Casting those that were `just_cast` was their action, and is among the `declared`. A roll that is only a
    reaction is not `acting`, and so is no action itself.
    """
    others = declared - just_cast if declared > 1 else 0
    return max(kept_up + max(others, acting), 1)


def corruption_from_failure(degree: Degree | None, *, during_surge: bool) -> int:
    """The Corruption Points that a roll brings."""
    return int(during_surge and degree in BAD_FAILURES)
