"""Damage against soak, what it does to a character, and death."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

from tray.rules.carbon_grey.checks import check, goal
from tray.rules.carbon_grey.house import DEFAULT_RULES, HouseRules
from tray.rules.carbon_grey.modifiers import ALL_ROLLS, Modifier, amount_of, matching
from tray.rules.carbon_grey.sheets import INJURIES, Injury, Sheet
from tray.rules.carbon_grey.steps import Consequence, Step, amount_step, check_step, table_step
from tray.rules.inputs import RulesError, need_name, need_number
from tray.rules.prompts import Choice, Option, label

_Level = TypeVar("_Level")
BuyDown = Literal["accept", "buy_down"]

_BY_MULTIPLE: tuple[Injury, ...] = ("stunned", "wounded", "incapacitated", "mortally_wounded")
_STACKS: dict[tuple[Injury, Injury], Injury] = {
    ("wounded", "wounded"): "incapacitated",
    ("incapacitated", "wounded"): "mortally_wounded",
    ("incapacitated", "incapacitated"): "mortally_wounded",
    ("mortally_wounded", "wounded"): "dead",
    ("mortally_wounded", "incapacitated"): "dead",
    ("mortally_wounded", "mortally_wounded"): "dead",
}
_STAY_STANDING = check_step("stay_standing", ("stamina",), 15, Consequence("prone", "Falls prone"))
_TEXTS: dict[Injury, str] = {
    "none": "Unhurt",
    "stunned": "Stunned: no more Basic actions this round",
    "wounded": "Wounded: no more Basic actions this round, and -1D until healed",
    "incapacitated": "Incapacitated: prone and unconscious",
    "mortally_wounded": "Mortally wounded: a death check at the end of each round until treated",
    "dead": "Dead",
}
# What a pulled punch does instead: the words, and the rounds that it lasts if they are fixed.
_PULLED: dict[Injury, tuple[str, int | None]] = {
    "wounded": ("Stunned for 2 rounds", 2),
    "incapacitated": ("Stunned for 12 rounds", 12),
    "mortally_wounded": ("Out cold for 1D+1 minutes", None),
    "dead": ("Out cold for an hour", 720),
}
REVIVE = check_step("revive", ("medical",), 10, on_success=Consequence("revived", "The stun ends"))


@dataclass(frozen=True, slots=True)
class Harm:
    """`level` is this hit alone; `injury` is the character's state after it. While `choice` is open,
    both say what accepting would do. `stun_rounds` is for a pulled punch."""

    level: Injury
    injury: Injury
    text: str
    prone: bool = False
    stun_rounds: int | None = None
    hero_points_spent: int = 0
    steps: tuple[Step, ...] = ()
    choice: Choice | None = None


@dataclass(frozen=True, slots=True)
class DeathCheck:
    """`next_round` is the counter for the next check, or None if the character has died."""

    dead: bool
    working: str
    next_round: int | None


def injury(damage: int, soak: int, *, house: HouseRules = DEFAULT_RULES) -> Injury:
    """`damage` is the final total, already doubled for an exceptional hit."""
    need_number(damage, "Damage")
    if need_number(soak, "Soak") >= goal(damage, "soak", house=house):
        return "stunned"
    return _BY_MULTIPLE[1 + (damage >= 2 * soak) + (damage >= 3 * soak)]


def stack(current: Injury, new: Injury) -> Injury:
    """The injury after a new one on top of the current. It is the worse of the two, unless they add up."""
    pair = (need_name(current, INJURIES, "injury"), need_name(new, INJURIES, "injury"))
    return _STACKS.get(pair, max(pair, key=INJURIES.index))


def falls_when_hit(sheet: Sheet) -> bool:
    """Cannon Fodder does, so no damage is thrown, unless it is immune to some."""
    return sheet.cannon_fodder and not matching(sheet.modifiers, "immune", ("damage",))


def hit_level(sheet: Sheet, damage: int, soak: int | None, *, house: HouseRules = DEFAULT_RULES) -> Injury:
    """`injury` for this character, with immunities and boons. Cannon Fodder needs no `soak`."""
    if any(damage <= each.amount for each in matching(sheet.modifiers, "immune", ("damage",))):
        return "none"
    if sheet.cannon_fodder:
        return "incapacitated"
    if soak is None:
        raise RulesError("Only Cannon Fodder goes without a soak roll. Throw or type the soak.")
    level = milder(injury(damage, soak, house=house), INJURIES, sheet.modifiers)
    return "none" if matching(sheet.modifiers, "shrug_off", (level,)) else level


def milder(level: _Level, levels: Sequence[_Level], modifiers: Sequence[Modifier]) -> _Level:
    """An injury or a vehicle's damage, brought down among `levels` by the modifiers that soften it."""
    steps = max(amount_of(modifiers, "milder_injury", (ALL_ROLLS,)), 0)
    return levels[max(levels.index(level) - steps, 0)]


def suffer(
    sheet: Sheet,
    level: Injury,
    *,
    hero_points: int = 0,
    answer: BuyDown | None = None,
    pulled: bool = False,
    house: HouseRules = DEFAULT_RULES,
) -> Harm:
    """Applies one hit. A PC who holds `hero_points` is offered a buy-down until there is an `answer`."""
    need_name(level, INJURIES, "injury")
    if answer is not None:
        need_name(answer, get_args(BuyDown), "answer")
    may_buy = level in _BY_MULTIPLE[1:] and hero_points > 0 and not sheet.npc
    bought = answer == "buy_down"
    if bought and not may_buy:
        raise RulesError("Buying an injury down takes a PC with a Hero Point, and a wound or worse.")
    choice = _buy_down_choice(level) if may_buy and answer is None else None
    if bought:
        level = "stunned"
    if level == "stunned" and sheet.ignores("stunned"):
        level = "none"
    after = stack(sheet.injury, level)

    if level in ("none", "stunned"):
        return Harm(level, after, _TEXTS[level], hero_points_spent=int(bought))
    if pulled:
        text, rounds = _PULLED[after]
        steps: tuple[Step, ...] = () if rounds else (amount_step("out_cold", "1D+1", "minutes"),)
        out_cold = after in ("mortally_wounded", "dead")
        return Harm("stunned", stack(sheet.injury, "stunned"), text, out_cold, rounds, 0, steps, choice)
    steps = ()
    if after == "wounded":
        steps = (_STAY_STANDING,)
    elif after == "mortally_wounded":
        steps = (death_step(house.death_counter_start),)
    return Harm(level, after, _TEXTS[after], after != "wounded", steps=steps, choice=choice)


def death_step(counter: int) -> Step:
    """The roll of a mortally wounded character, who dies if 2D come to less than `counter`."""
    return table_step("death_check", f"Death check: throw 2D; under {counter} is death", dice=2)


def death_check(faces: Sequence[int], counter: int) -> DeathCheck:
    """`counter` starts at the house rule `death_counter_start`, and rises by one each round."""
    roll = check("2D", faces, None, use="plain")
    dead = roll.total < need_number(counter, "The round counter", least=0)
    return DeathCheck(dead, f"{roll.tally} against round {counter}", None if dead else counter + 1)


def _buy_down_choice(level: Injury) -> Choice:
    options = (
        Option("accept", f"Take it: {label(level).lower()}"),
        Option("buy_down", "Spend a Hero Point", "Only stunned; older injuries stay"),
    )
    return Choice("buy_down", "player", f"{label(level)}: buy it down?", options)
