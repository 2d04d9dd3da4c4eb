"""The one vocabulary in which abilities, gear, circumstances and Flux effects change rolls."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from tray.rules.codes import PIPS_PER_DIE
from tray.rules.inputs import need_name, need_number

Effect = Literal[
    "dice",  # `amount` more dice
    "pips",  # added to the code, so that three make a die and a Hero Point doubles them
    "flat",  # added to the total, or to a static defence
    "dn",  # added to the DN
    "multiply",  # the base code (STR in a soak), or a static defence
    "add_code",  # the sheet's attribute or skill named in `source`
    "dice_per_surge",  # `amount` dice for each point of Surge Count
    "armour",  # `amount` dice of ARM that hold even against Bypass
    "two_wild",
    "lucky",  # may reroll a Wild 1
    "reroll",  # may reroll a failed roll
    "reroll_die",  # may reroll any one die
    "rescue",  # a failure at least as bad as the degree in `source` becomes a partial success
    "trigger",  # the GM is reminded at the event, or a failure at least as bad as the degree, in `source`
    "immune",  # to totals up to `amount`
    "immune_multiple",  # to mental attacks up to `amount` times Psyche
    "ignore",  # the penalties of what is in `on`: stunned, wounded, armour
    "shrug_off",  # a hit does nothing if its injury is one of those in `on`
    "milder_injury",  # by `amount` levels
    "hero_points",  # `amount` each session
    "hero_point_dice",  # `amount` dice of them each session
    "threshold",  # throw 1D: the thing named happens on `amount` or less
    "note",  # changes no number: `source` says what it does
]
Period = Literal["round", "fight", "session"]
Switch = Literal["on", "off"]
Reach = Literal["self", "allies"]

ALL_ROLLS = "all"
ANY_TOTAL = 1000
"""The amount of an immunity that has no limit."""
WITH_THE_THROW: tuple[Effect, ...] = (
    "dice",
    "pips",
    "flat",
    "dn",
    "multiply",
    "add_code",
    "dice_per_surge",
    "armour",
    "two_wild",
    "threshold",
)
"""The effects that are used whenever a roll that they apply to is thrown."""
AFTER_THE_THROW: tuple[Effect, ...] = ("lucky", "reroll", "reroll_die", "rescue", "trigger")
"""The effects that are used, if at all, once the dice have landed."""


@dataclass(frozen=True, slots=True)
class Modifier:
    """`effect` applies to whatever carries one of the tags in `on`.

    Tags are attributes ("dex"), skills ("reflex"), defences ("psyche") and kinds of roll ("soak", "damage",
    "initiative", "attack"). "all" covers attribute and skill rolls and soak, never damage or defences.
    Every tag in `when` must hold as well, such as "surprised" for an ambush. Of those that share a `stack`,
    only the best counts.

    The rest is for whoever keeps the sheets. They leave a modifier out once its `once_per` or its `uses` are
    spent, turn its `switch` for one roll, hand it to those in its `reach`, and multiply it `per_ally`.
    """

    name: str
    effect: Effect
    amount: int = 0
    on: tuple[str, ...] = (ALL_ROLLS,)
    source: str = ""
    once_per: Period | None = None
    when: tuple[str, ...] = ()
    switch: Switch | None = None
    uses: int | None = None
    reach: Reach = "self"
    per_ally: bool = False
    stack: str = ""

    def __post_init__(self) -> None:
        need_name(self.effect, get_args(Effect), "modifier effect")
        need_number(self.amount, "A modifier's amount", 0 if self.effect == "multiply" else -1000, 1000)
        if self.uses is not None:
            need_number(self.uses, "A modifier's uses", 0, 1000)

    def concerns(self, tags: Collection[str]) -> bool:
        """Whether it is about something with these tags, whichever way it is switched."""
        own = self.reach == "self" and not self.per_ally
        return own and any(tag in tags for tag in self.on) and all(tag in tags for tag in self.when)


def in_force(modifiers: Iterable[Modifier], tags: Collection[str]) -> tuple[Modifier, ...]:
    """The modifiers that apply to something with these tags. Of those in one stack, only the best does."""
    found = [each for each in modifiers if each.switch != "off" and each.concerns(tags)]
    best = {each.stack: each for each in sorted(found, key=_in_pips) if each.stack}
    return tuple(each for each in found if not each.stack or best[each.stack] is each)


def _in_pips(modifier: Modifier) -> int:
    return modifier.amount * (PIPS_PER_DIE if modifier.effect == "dice" else 1)


def matching(modifiers: Iterable[Modifier], effect: Effect, tags: Collection[str]) -> tuple[Modifier, ...]:
    """The modifiers in force for these tags that have that effect."""
    return tuple(each for each in in_force(modifiers, tags) if each.effect == effect)


def amount_of(modifiers: Iterable[Modifier], effect: Effect, tags: Collection[str]) -> int:
    """The sum of the amounts of the modifiers that `matching` gives."""
    return sum(each.amount for each in matching(modifiers, effect, tags))
