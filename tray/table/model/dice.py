"""The dice of a roll, handful by handful, and which of them count."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tray.table.model.values import Value
from tray.vision.reading import Doubt

Source = Literal["camera", "corrected", "typed", "generated"]
Role = Literal["pool", "lucky", "explode", "tie", "again", "bought"]
"""A Wild 6 that always explodes is thrown `again`, and a die that a point adds afterwards is `bought`."""
BEFORE_THE_VERDICT: tuple[Role, ...] = ("pool", "lucky", "again", "bought")
"""The roles of dice that are thrown whatever the DN. An explosion that is chosen would betray a failure."""
_OF_THE_WILD_DIE: tuple[Role, ...] = ("lucky", "explode", "again")
Out = Literal["leftover", "suspect", "removed"]
Address = tuple[int, int]
"""A throw's id, and a die's place in that throw."""


class RolledDie(Value, frozen=True):
    """`out` says why it does not count. Its place is in pixels of the photo, and `tint` is '#rrggbb'."""

    face: int
    source: Source = "camera"
    wild: bool = False
    out: Out | None = None
    doubt: Doubt | None = None
    x: int | None = None
    y: int | None = None
    size: int = 0
    angle: int = 0
    colour: str = ""
    tint: str = ""

    def lies_at(self, other: "RolledDie") -> bool:
        """Whether it is where the camera saw `other`."""
        return math.dist((self.x or 0, self.y or 0), (other.x or 0, other.y or 0)) < other.size / 2


class Handful(Value, frozen=True):
    """One throw, as it now counts in a roll."""

    dice: tuple[RolledDie, ...]
    throw: int = 0
    """The id of the entry that keeps the throw as it was read."""
    role: Role = "pool"
    replaces: tuple[Address, ...] = ()
    """The dice that it throws again."""
    unclear: bool = False
    """The dice may have been placed by hand."""
    wild_unsure: bool = False
    remarked: bool = False
    """Someone has moved the Wild mark."""
    owner: str | None = None
    """The name under which the colours of these dice were taught."""
    photo: str | None = None
    width: int = 0
    height: int = 0
    answers: str = ""
    """The id of the question that was answered by throwing it."""
    rerouted: bool = False
    """The table gave it to its roll only after a later tap."""
    sent_by: int | None = None
    """The sheet of the player who typed or photographed it."""

    @property
    def thrown(self) -> list[RolledDie]:
        """Its dice without leftovers, suspects and those that were removed."""
        return [die for die in self.dice if not die.out]


class PlacedDie(NamedTuple):
    """A die in its roll. `wild` is its part there: a Wild Die that comes with a later handful is plain."""

    address: Address
    die: RolledDie
    role: Role
    wild: bool
    replaced: bool

    @property
    def counts(self) -> bool:
        """Whether it is part of the result: neither left out nor thrown again."""
        return not self.die.out and not self.replaced


def placed(handfuls: Sequence[Handful]) -> list[PlacedDie]:
    """Every die in order. Commands name a die by its index here."""
    replaced = {address for handful in handfuls for address in handful.replaces}
    dice: dict[Address, PlacedDie] = {}
    for handful in handfuls:
        has_wild = any(
            each.wild and each.counts and each.address not in handful.replaces for each in dice.values()
        )
        heir = dice.get(handful.replaces[0]) if len(handful.replaces) == 1 else None
        for index, die in enumerate(handful.dice):
            address = (handful.throw, index)
            wild = heir.wild if heir else handful.role in _OF_THE_WILD_DIE or (die.wild and not has_wild)
            dice[address] = PlacedDie(address, die, handful.role, wild and not die.out, address in replaced)
    return list(dice.values())


def counted(handfuls: Sequence[Handful], role: Role | None = None) -> list[PlacedDie]:
    """The dice that are part of the result, in order. With a `role`, only those thrown in it."""
    return [each for each in placed(handfuls) if each.counts and role in (None, each.role)]


def doubts(handfuls: Sequence[Handful], wilds: int) -> Iterator[tuple[int | None, str]]:
    """Each thing that a person should look at: the die's index, if it is about one die, and advice.

    `wilds` is the number of Wild Dice in the pool, or 0 if it makes no difference which they are.
    """
    if not any(each.unclear or each.wild_unsure or any(die.doubt for die in each.dice) for each in handfuls):
        return
    dice = placed(handfuls)
    for index, each in enumerate(dice):
        if each.die.doubt and (each.counts or each.die.out == "suspect"):
            yield index, each.die.doubt.advice
    in_play = {each.address[0] for each in dice if each.counts}
    if any(handful.unclear and handful.throw in in_play for handful in handfuls):
        yield None, "the camera is not sure of this throw: confirm it, or discard it"
    pool = [each for each in dice if each.counts and each.role == "pool"]
    marked = [each for each in pool if each.wild]
    # A die that is thrown again alone has its part from the die that it replaces.
    deciding = {each.address[0] for each in marked or pool} - {
        h.throw for h in handfuls if len(h.replaces) == 1
    }
    # The camera is never sure of two Wild Dice, since it cannot know that a power has granted them.
    both_marked = wilds == len(marked) == 2
    if wilds and not both_marked and any(h.wild_unsure and h.throw in deciding for h in handfuls):
        yield None, "the Wild Die is hard to tell from the others: mark it, or teach its colour in set-up"
