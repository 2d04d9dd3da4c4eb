"""What every character, NPC and vehicle has, whatever the game. A name alone is enough."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from tray.table.model.campaign import Encounter, Freedom
from tray.table.model.errors import Conflict, Invalid
from tray.table.model.fields import Name, Names, Text
from tray.table.model.values import Record, Shelf, Value

MOST_SHEETS = 200
MOST_IN_A_GROUP = 50
MOST_SHEET_BYTES = 20_000
PARTY, FOES = "Party", "Foes"
_MOST_FORMER_NAMES = 10


class Cost(Value, frozen=True):
    """So many points of one of a character's `PURSES`."""

    purse: str
    points: int = 1


class Sheet(Record, frozen=True):
    """Each game has a subclass, with the codes, gear and conditions that its rules read.

    `unread` keeps fields that a program has set and the game does not read.
    """

    SHELF: ClassVar[Shelf] = "sheet"
    PURSES: ClassVar[Mapping[str, str]] = {}
    """The counters that a player spends, each with the name of one point."""
    LOCAL: ClassVar[frozenset[str]] = frozenset(
        {"id", "campaign", "dice", "former_names", "seen", "away", "group", "group_name"}
    )
    """The fields that place a sheet at one table, and mean nothing at another."""
    BUILT: ClassVar[frozenset[str]] = frozenset({"name"})
    """The fields that its player may set where the GM lets players build their characters."""
    ALWAYS_EXPORTED: ClassVar[frozenset[str]] = frozenset({"kind"})
    """In its file even at their defaults, since another campaign may start a sheet with other values."""
    CONDITION: ClassVar[frozenset[str]] = frozenset()
    """The fields that a fight changes. Each member of a group has its own, and `fresh` resets them."""
    OWN: ClassVar[frozenset[str]] = frozenset({"id", "name", "former_names"})
    """The other fields that the members of a group do not share, and that a copy does not take."""
    WORDS: ClassVar[Mapping[str, str]] = {"dice": "name of the taught dice", "count": "size of the group"}

    campaign: int = 0
    name: Name = ""
    kind: Literal["character", "npc", "vehicle"] = "character"
    side: Annotated[Name, Meta(description="For initiative. Left empty: Party, or Foes.")] = ""
    dice: Annotated[Name, Meta(description="The name under which its dice were taught, if another.")] = ""
    former_names: Annotated[
        Names, Meta(description="Dice that were taught under these are still its own.")
    ] = ()
    seen: Annotated[bool, Meta(description="The players know this NPC or vehicle by name.")] = False
    away: Annotated[bool, Meta(description="Not in the scene: no initiative, and no gift.")] = False
    group: Annotated[int, Meta(description="The id of its group's first member, or 0. It cannot be set.")] = 0
    count: Annotated[
        int, Meta(ge=1, le=MOST_IN_A_GROUP, description="Above 1, it is a group of so many sheets.")
    ] = 1
    group_name: Annotated[Name, Meta(description="As typed, such as Guards.")] = ""
    tray_rolls: Annotated[bool, Meta(description="The tray throws the dice of this NPC or vehicle.")] = False
    notes: Text = ""
    player_notes: Annotated[Text, Meta(description="Read and written by its player and the GM.")] = ""
    unread: dict[str, Any] = {}  # noqa: RUF012

    @classmethod
    def settable(cls) -> tuple[str, ...]:
        """The fields that commands set by name, and that views show."""
        return tuple(name for name in cls.__struct_fields__ if name != "unread")

    @property
    def known(self) -> bool:
        """Whether the players know its name."""
        return self.kind == "character" or self.seen

    @property
    def on_side(self) -> str:
        """Its side in a fight."""
        return self.side or (PARTY if self.kind == "character" else FOES)

    @property
    def public(self) -> bool:
        """Whether the players may read all of it but its notes."""
        return self.kind == "character" or (self.kind == "vehicle" and self.seen and self.side == PARTY)

    @property
    def delaying(self) -> bool:
        """Whether it has given up its place in this round's order, and acts after the rest."""
        return False

    @property
    def crew(self) -> tuple[int, ...]:
        """The sheets of those who roll for it, or ride in it."""
        return ()

    @classmethod
    def open_to_player(cls, players_may: Freedom) -> frozenset[str]:
        """The fields that its player may set."""
        return frozenset({"player_notes", *(cls.BUILT if players_may == "build" else ())})

    @property
    def unit(self) -> int:
        """The id under which a fight remembers it. The members of a group share one."""
        return self.group or self.id

    def lends_to(self, other: "Sheet") -> bool:
        """Whether it bears on the rolls of `other` without being named in them, as a leader may."""
        return False

    @property
    def spends_points(self) -> bool:
        """Unless the game says otherwise, only a player's character has points to spend."""
        return self.kind == "character"

    def can_pay(self, cost: Cost) -> bool:
        """Whether it has those points."""
        return self.spends_points and getattr(self, cost.purse) >= cost.points

    def in_words(self, cost: Cost) -> str:
        """Such as "2 Skill Points"."""
        return f"{cost.points} {self.PURSES[cost.purse]}{'s' * (cost.points != 1)}"

    def snapshot(self) -> Self:
        """The part that a roll keeps to be judged by, which leaves out the notes."""
        return replace(self, notes="", player_notes="", former_names=(), seen=False, unread={})

    def following(self, old: Self) -> Self:
        """The sheet after an edit of `old`, with whatever refers to a changed name brought up to date."""
        if not old.name or old.name == self.name:
            return self
        names = (name for name in dict.fromkeys((old.name, *self.former_names)) if name != self.name)
        return replace(self, former_names=tuple(names)[:_MOST_FORMER_NAMES])

    def in_condition_of(self, other: Self) -> Self:
        """This sheet with the wounds, and all else that a fight changes, of `other`."""
        return replace(self, **{name: getattr(other, name) for name in self.CONDITION})

    def fresh(self) -> Self:
        """The sheet unharmed, with every field of its `CONDITION` reset."""
        return self.in_condition_of(type(self)())

    def unattached(self) -> Self:
        """The sheet with its id, name and other `OWN` fields cleared, as the start of a copy."""
        blank = type(self)()
        return replace(self, **{name: getattr(blank, name) for name in self.OWN})

    def for_reroll(self, now: Self) -> Self:
        """This snapshot as a reroll sees it, when the sheet stands as `now`."""
        return self


def members_of(sheet: Sheet, cast: Iterable[Sheet]) -> list[Sheet]:
    """All of its group, in the order of `cast`. A lone sheet is its own only member."""
    return [each for each in cast if each.group == sheet.group] if sheet.group else [sheet]


def fighters_of(encounter: Encounter, cast: Iterable[Sheet]) -> list[Sheet]:
    """Its NPCs and vehicles, with every member of its groups."""
    listed = set(encounter.members)
    return [each for each in cast if each.unit in listed and each.kind != "character"]


def is_left_to_tray(*rollers: Sheet | None) -> bool:
    """Whether the tray throws for a roller, or for a vehicle and its crewman. It never does for a player."""
    sheets = list(filter(None, rollers))
    return any(each.tray_rolls for each in sheets) and all(each.kind != "character" for each in sheets)


def need_points(kind: type[Sheet], payer: Sheet | None, cost: Cost) -> None:
    """Raises unless `payer` can pay."""
    point = kind.PURSES[cost.purse]
    if not payer or not payer.spends_points:
        raise Invalid(f"Only a player's character has {point}s. Say who is rolling first.")
    if not payer.can_pay(cost):
        raise Conflict(f"{payer.name} has no {point} to spend. The GM can set the count on the sheet.")


def answering_to(taught_as: str, sheets: Iterable[Sheet]) -> list[Sheet]:
    """The sheets whose dice may have been taught under that name. Present names come before former ones."""
    name, sheets = taught_as.casefold(), list(sheets)
    now = [each for each in sheets if name in map(str.casefold, (each.name, each.dice, each.group_name))]
    return now + [each for each in sheets if name in map(str.casefold, each.former_names)]
