"""The one vocabulary in which abilities, gear, circumstances and Flux effects change rolls."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from tray.rules.inputs import need_name, need_number

Effect = Literal[
    "dice",  # `amount` more dice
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
    "milder_injury",  # by `amount` levels
    "hero_points",  # `amount` each session
    "hero_point_dice",  # `amount` dice of them each session
    "threshold",  # throw 1D: the thing named happens on `amount` or less
    "note",  # changes no number: `source` says what it does
]
Period = Literal["round", "session"]

ALL_ROLLS = "all"


@dataclass(frozen=True, slots=True)
class Modifier:
    """`effect` applies to whatever carries one of the tags in `on`.

    Tags are attributes ("dex"), skills ("reflex"), defences ("psyche") and kinds of roll ("soak", "damage",
    "initiative", "attack"). "all" covers attribute and skill rolls and soak, never damage or defences.
    With `once_per`, whoever keeps the sheet leaves the modifier out once it has been used.
    """

    name: str
    effect: Effect
    amount: int = 0
    on: tuple[str, ...] = (ALL_ROLLS,)
    source: str = ""
    once_per: Period | None = None

    def __post_init__(self) -> None:
        need_name(self.effect, get_args(Effect), "modifier effect")
        need_number(self.amount, "A modifier's amount", 0 if self.effect == "multiply" else -1000, 1000)


def matching(modifiers: Iterable[Modifier], effect: Effect, tags: Collection[str]) -> tuple[Modifier, ...]:
    return tuple(each for each in modifiers if each.effect == effect and any(tag in tags for tag in each.on))


def amount_of(modifiers: Iterable[Modifier], effect: Effect, tags: Collection[str]) -> int:
    return sum(each.amount for each in matching(modifiers, effect, tags))
