"""Carbon's own fields of a sheet, a label and a tally."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from msgspec import Meta, field
from msgspec.structs import replace

from tray.rules.carbon import Catalyst
from tray.table.model.campaign import Campaign
from tray.table.model.fields import Few, Name, Names, Number, Small
from tray.table.model.labels import Label
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet
from tray.table.model.values import MOST
from tray.table.model.verdicts import Tally, Verdict

NAME = "carbon"


class CarbonSheet(Sheet, frozen=True, tag=NAME):
    """A catalyst may be given by the name of a ready-made one."""

    COUNTERS: ClassVar[Mapping[str, int]] = {"life": -MOST}
    BUILT = Sheet.BUILT | {"talents", "catalysts"}
    ALWAYS_EXPORTED = Sheet.ALWAYS_EXPORTED | {"life", "most_life"}
    CONDITION = frozenset({"life", "statuses", "unloaded", "delayed"})
    WORDS: ClassVar[Mapping[str, str]] = {
        **Sheet.WORDS,
        "life": "life points",
        "most_life": "most life points",
    }

    talents: dict[Name, Annotated[int, Meta(ge=0, le=6)]] = field(default_factory=dict)
    statuses: Annotated[dict[Name, Small], Meta(description="A hindering one is negative.")] = field(
        default_factory=dict
    )
    catalysts: Annotated[tuple[Catalyst, ...], Meta(max_length=20)] = ()
    life: Number = 16
    most_life: Annotated[int, Meta(ge=1, le=MOST)] = 16
    guard_success: Annotated[Small, Meta(description="Added to the success die of actions against it.")] = 0
    guard_degree: Annotated[Small, Meta(description="Added to the degree die of actions against it.")] = 0
    unloaded: Annotated[Names, Meta(description="The catalysts that must be reloaded.")] = ()
    delayed: Annotated[bool, Meta(description="It has delayed its turn in this round.")] = False

    @property
    def delaying(self) -> bool:
        """A delay lasts until the round ends."""
        return self.delayed

    def following(self, old: Self) -> Self:
        """Only a catalyst that it still has, and that reloads, can be unloaded.

        A lowered maximum takes the life points down with it, unless they were set too.
        """
        lowered = self.most_life < old.most_life and self.life == old.life
        life = min(self.life, self.most_life) if lowered else self.life
        reloading = {each.name for each in self.catalysts if each.reloads}
        unloaded = tuple(name for name in self.unloaded if name in reloading)
        return replace(super().following(old), life=life, unloaded=unloaded)

    def fresh(self) -> Self:
        """The sheet with no statuses, and with all its life points."""
        return replace(super().fresh(), life=self.most_life)


class CarbonCampaign(Campaign, frozen=True, tag=NAME):
    """Carbon's scene has only its round."""


class CarbonLabel(Label, frozen=True):
    """An action, or an initiative roll."""

    FOR_PLAYERS = Label.FOR_PLAYERS | {"catalyst", "talents", "points"}
    BEFORE_THE_THROW = frozenset({"points"})
    READ_FROM_SHEETS = Label.READ_FROM_SHEETS | {"catalyst"}
    SHOWN_WITHOUT_DN = Label.SHOWN_WITHOUT_DN | {"catalyst", "talents", "points", "extra_points", "bonus"}

    floor: Number | None = None
    catalyst: Name | None = None
    talents: Annotated[Names, Meta(description="The talents and statuses that count.")] = ()
    points: Annotated[Few | None, Meta(description="The points on the success track.")] = None
    extra_points: Small = 0
    bonus: Annotated[Small, Meta(description="Added to the success die.")] = 0


class CarbonTally(Tally, frozen=True):
    """`points` are there to be placed, and the guards are the first target's modifiers.

    `degree_total` is the degree die's, once it is thrown: 0 if that fails the action whatever the floor.
    """

    points: int = 0
    guard_success: int = 0
    guard_degree: int = 0
    degree_total: int | None = None


class CarbonRoll(Roll[CarbonLabel, CarbonSheet, CarbonCampaign, CarbonTally], frozen=True, tag=NAME):
    """A roll of Carbon."""


CarbonVerdict = Verdict[CarbonLabel, CarbonTally]
