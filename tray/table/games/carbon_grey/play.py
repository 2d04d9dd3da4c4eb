"""One roll as it is being judged: who is in it, and what has been found to follow from it."""

from typing import Any, Literal

from msgspec.structs import replace

from tray.rules import carbon_grey as cg
from tray.table import dice
from tray.table.changes import MOST, plain
from tray.table.games.carbon_grey.sheets import ruled, vehicle_of
from tray.table.games.game import Case
from tray.table.games.house import house_of
from tray.table.labels import Label
from tray.table.sheets import Sheet
from tray.table.verdicts import Choice, Effect, Lead, Note, Verdict


class Play:
    """`roller` is `who`, or for a vehicle its operator. `sheet` is the roller's, as the rules read it."""

    def __init__(self, case: Case) -> None:
        self.roll, self.rivals, self.party = case
        self.label, self.facts, self.answers = self.roll.label, self.roll.facts, self.roll.answers
        self.house = house_of(cg.HouseRules, self.facts.rules)
        self.tags = self.label.tags
        self.who = self.facts.sheet(self.label.who)
        self.vehicle = vehicle_of(self.who)
        self.roller = self.facts.sheet(self.who.operator) if self.who and self.vehicle else self.who
        self.sheet = ruled(self.roller, self.house) if self.roller else cg.Sheet()
        self.hero = self.roller if self.roller and self.roller.kind == "character" else None
        self.npc = bool(self.who) and not self.hero
        self.targets = [sheet for number in self.label.targets if (sheet := self.facts.sheet(number))]
        self.target = self.targets[0] if self.targets else None
        self.dice = dice.counted(self.roll.handfuls, "pool")
        self.extras: list[Choice] = []
        self._effects: list[Effect] = []
        self._leads: dict[str, Lead] = {}
        self._notes: list[Note] = []

    @property
    def selves(self) -> list[Sheet]:
        return [self.who] if self.who else []

    @property
    def chooser(self) -> Literal["player", "gm"]:
        return "gm" if self.npc else "player"

    def task(self, kind: str) -> cg.Step | None:
        """The step that called for this roll, unless it has since been made a roll of another kind."""
        step = self.roll.task
        return step if step and step.kind == kind else None

    def faces(self, role: dice.Role) -> tuple[int, ...]:
        return tuple(each.die.face for each in dice.counted(self.roll.handfuls, role))

    def note(self, text: str, about: Sheet | None = None, *, private: bool = False) -> None:
        self._notes.append(Note(text, about and about.id, private))

    def add(self, sheet: Sheet | None, counter: str, amount: int, text: str, *, price: bool = False) -> None:
        """With no `sheet`, to the scene."""
        if amount:
            self._effects.append(Effect(sheet and sheet.id, "add", counter, amount, text, price))

    def do(
        self, sheet: Sheet | None, do: str, field: str, value: Any, text: str = "", *, price: bool = False
    ) -> None:
        self._effects.append(Effect(sheet and sheet.id, do, field, plain(value), text, price))

    def set(self, sheet: Sheet | None, field: str, value: Any, text: str = "") -> None:
        self.do(sheet, "set", field, value, text)

    def lead(self, step: str, label: Label, task: cg.Step | None = None) -> None:
        if label.dn is not None:
            label = replace(label, dn=max(min(label.dn, MOST), -MOST))
        self._leads[step] = Lead(step, label, task)

    def finished(self, verdict: Verdict) -> Verdict:
        return replace(
            verdict,
            roller=self.roller and self.roller.id,
            notes=tuple(self._notes),
            effects=tuple(self._effects),
            leads=tuple(self._leads.values()),
            extras=tuple(self.extras),
        )


def or_nobody(sheets: list[Sheet]) -> list[Sheet | None]:
    """A step that is due from nobody in particular is still called for, once."""
    return [*sheets] or [None]


def ids(sheets: list[Sheet]) -> tuple[int, ...]:
    return tuple(sheet.id for sheet in sheets)
