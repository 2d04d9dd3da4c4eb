"""A roll: one or more throws, what was said about them, and what the rules made of it."""

from typing import Any, ClassVar, final

from tray.rules.carbon_grey import Step
from tray.table import dice
from tray.table.campaign import GameName
from tray.table.changes import Record, Shelf, Value
from tray.table.dice import Handful
from tray.table.labels import Label, Secrecy
from tray.table.sheets import Sheet
from tray.table.verdicts import INSTEAD, Applied, Verdict


class Facts(Value, frozen=True):
    """The sheets, house rules and scene as they were when the dice landed.

    A correction is judged by these, so that neither a later wound nor a new house rule rewrites a roll.
    """

    sheets: tuple[Sheet, ...] = ()
    rules: dict[str, Any] = {}  # noqa: RUF012
    round: int = 0
    surge: int = 0
    gap: int | None = None

    def sheet(self, number: int | None) -> Sheet | None:
        return next((sheet for sheet in self.sheets if sheet.id == number), None)


@final
class Roll(Record, frozen=True):
    """A roll exists before its dice do: a prepared check and a prompted soak are rolls with no handful.

    `place` orders rolls, and is the entry that gave it its first dice; `entry` last changed it.
    `parent` called for it as `step`, with the label `lead`. `origin` is the roll that it rerolls, and
    `reroll` the one that rerolls it. It is `paid` if a Hero Point bought it. A `prepared` roll was there
    before its dice, and a `due` one came with the round or the session. `released` lets a secret roll's
    effects apply. An `orphan` is a step that its parent no longer calls for: it waits for the GM's word.
    """

    SHELF: ClassVar[Shelf] = "roll"

    campaign: int = 0
    session: int = 0
    game: GameName = "carbon-grey"
    place: int = 0
    entry: int = 0
    at: str = ""

    label: Label = Label()
    handfuls: tuple[Handful, ...] = ()
    answers: dict[str, str] = {}  # noqa: RUF012
    facts: Facts = Facts()
    discarded: bool = False
    prepared: bool = False
    due: bool = False
    released: bool = False
    orphan: bool = False
    flag: str = ""

    parent: int | None = None
    step: str = ""
    lead: Label | None = None
    task: Step | None = None
    children: dict[str, int] = {}  # noqa: RUF012
    rivals: tuple[int, ...] = ()
    origin: int | None = None
    reroll: int | None = None
    attempt: int = 0
    paid: bool = False

    verdict: Verdict = Verdict()
    applied: tuple[Applied, ...] = ()
    veil: Secrecy = "open"
    doubtful: bool = False
    struck: bool = False

    @property
    def thrown(self) -> bool:
        return bool(self.handfuls) or self.label.total is not None or INSTEAD in self.answers

    @property
    def prompted(self) -> bool:
        """The rules asked for it, so nobody may be about to throw it."""
        return bool(self.parent or self.due) and not self.attempt

    @property
    def listed(self) -> bool:
        return self.thrown and not self.discarded

    @property
    def live(self) -> bool:
        return not self.discarded and not self.struck

    @property
    def veiled(self) -> bool:
        return self.listed and self.veil != "open"

    @property
    def doubts(self) -> list[tuple[int | None, str]]:
        return list(dice.doubts(self.handfuls, self.verdict.wilds if self.verdict.wild_matters else 0))

    @property
    def open(self) -> bool:
        """Someone should come back to it. A Wild 6 or a doubt that nobody labelled is let go."""
        if not self.live:
            return False
        wanted = self.verdict.choice or self.verdict.need or self.doubtful
        return bool(self.flag or self.orphan or (wanted and self.label != Label()))
