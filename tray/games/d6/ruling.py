"""A pool as it is being judged: its dice, and who is in it."""

from typing import Generic, Literal, TypeVar

from tray.games.d6.model import PoolLabel
from tray.games.findings import Findings
from tray.table.model import dice
from tray.table.model.campaign import Campaign
from tray.table.model.rolls import Roll
from tray.table.model.sheets import Sheet
from tray.table.model.verdicts import RIVAL, Tally

_Label = TypeVar("_Label", bound=PoolLabel)
_Sheet = TypeVar("_Sheet", bound=Sheet)


class PoolRuling(Findings[_Label], Generic[_Label, _Sheet]):
    """`dice` are those of the pool that count. `npc` says that the GM rolls and chooses."""

    def __init__(self, roll: Roll[_Label, _Sheet, Campaign, Tally]) -> None:
        super().__init__()
        self.label, self.answers, self.handfuls = roll.label, roll.answers, roll.handfuls
        self.thrown, self.is_rival = roll.thrown, roll.step == RIVAL
        self.who = roll.facts.sheet(self.label.who)
        self.npc = self.who is not None and self.who.kind != "character"
        self.targets = [sheet for number in self.label.targets if (sheet := roll.facts.sheet(number))]
        self.target = self.targets[0] if self.targets else None
        self.dice = dice.counted(roll.handfuls, "pool")

    @property
    def selves(self) -> list[_Sheet]:
        """The roller's sheet in a list, or an empty list, for passing as the victims of a consequence."""
        return [self.who] if self.who else []

    @property
    def chooser(self) -> Literal["player", "gm"]:
        """Who makes the roller's choices."""
        return "gm" if self.npc else "player"

    def faces(self, role: dice.Role) -> tuple[int, ...]:
        """The faces of the dice that count in that role, in the order thrown."""
        return tuple(each.die.face for each in dice.counted(self.handfuls, role))


def or_nobody(sheets: list[_Sheet]) -> list[_Sheet | None]:
    """The sheets, or a single None if there are none, so that a step for each is called for at least once."""
    return [*sheets] or [None]
