"""A roll: one or more throws, what was said about them, and what the rules made of it."""

from typing import ClassVar, Generic, Self

from msgspec.structs import replace
from typing_extensions import TypeVar

from tray.table.model import dice
from tray.table.model.campaign import Campaign
from tray.table.model.dice import Handful
from tray.table.model.labels import Secrecy
from tray.table.model.sheets import Sheet, is_left_to_tray
from tray.table.model.values import Record, Shelf, Value
from tray.table.model.verdicts import INSTEAD, Applied, GameLabel, GameTally, Prospect, Report, Verdict

GameSheet = TypeVar("GameSheet", bound=Sheet, default=Sheet, covariant=True)
GameCampaign = TypeVar("GameCampaign", bound=Campaign, default=Campaign, covariant=True)


class Facts(Value, Generic[GameSheet, GameCampaign], frozen=True):
    """The scene, house rules and sheets as they were when the dice landed.

    A correction is judged by these, so that neither a later wound nor a new house rule rewrites a roll.
    """

    scene: GameCampaign
    sheets: tuple[GameSheet, ...] = ()

    def sheet(self, number: int | None) -> GameSheet | None:
        """None unless the roll names that sheet."""
        return next((sheet for sheet in self.sheets if sheet.id == number), None)


class Roll(Record, Generic[GameLabel, GameSheet, GameCampaign, GameTally], frozen=True, kw_only=True):
    """A roll exists before its dice do: a prepared check and a prompted soak are rolls with no handful.

    `place` orders rolls, and is the entry that gave it its first dice; `entry` last changed it. `parent`
    called for it as `step`, with the label `called_as`. `origin` is the roll that it rerolls, and `reroll`
    the one that rerolls it. It is `paid` if a point bought it. A `prepared` roll was there before its dice,
    and a `due` one came with the round or the session. `released` lets a secret roll's effects apply. An
    `orphan` is a step that its parent no longer calls for: it waits for the GM's word. An `early` one was
    thrown before the answer that would call for it, and its effects wait for that. `heard` holds the reports
    of other rolls, by their ids, and `told` is the roll that has this one's.

    An `unnamed` roll is a throw of which nobody has said anything, so the table may yet route it. One that is
    `held` asks whose dice they are, and one that a player has `claimed` can be given back. The GM has just
    `announced` a roll that takes the next throw whatever its count. `ordered_by` is the sheet of the player
    who prepared it. Rolls that were called for together, and all their steps, share a `batch`.

    A `remembered` attack was set up from the fight's memory, and follows it until it is thrown. An `assumed`
    one began with no tap. One that the tray throws waits until it is `fired`.
    """

    SHELF: ClassVar[Shelf] = "roll"

    campaign: int = 0
    session: int = 0
    place: int = 0
    entry: int = 0
    at: str = ""

    label: GameLabel
    handfuls: tuple[Handful, ...] = ()
    answers: dict[str, str] = {}  # noqa: RUF012
    facts: Facts[GameSheet, GameCampaign]
    discarded: bool = False
    prepared: bool = False
    due: bool = False
    released: bool = False
    orphan: bool = False
    early: bool = False
    flag: str = ""

    unnamed: bool = False
    held: bool = False
    claimed: bool = False
    announced: bool = False
    ordered_by: int | None = None
    batch: int = 0
    remembered: bool = False
    assumed: bool = False
    fired: bool = False

    parent: int | None = None
    step: str = ""
    called_as: GameLabel | None = None
    children: dict[str, int] = {}  # noqa: RUF012
    rivals: tuple[int, ...] = ()
    heard: dict[str, Report] = {}  # noqa: RUF012
    told: int | None = None
    origin: int | None = None
    reroll: int | None = None
    attempt: int = 0
    paid: bool = False

    verdict: Verdict[GameLabel, GameTally]
    prospects: tuple[Prospect[GameLabel], ...] = ()
    applied: tuple[Applied, ...] = ()
    veil: Secrecy = "open"
    doubtful: bool = False
    struck: bool = False

    @property
    def title(self) -> str:
        """What it is called, such as "Attack: Pistol"."""
        return self.verdict.tally.title

    @property
    def roller(self) -> int | None:
        """The sheet that makes its choices and gets its points."""
        return self.verdict.tally.roller

    @property
    def rollers(self) -> set[int]:
        """Whose it is: nobody's in particular, a sheet's, or a vehicle's and that of one of its crew."""
        return set(filter(None, (self.label.who, self.roller)))

    @property
    def thrown(self) -> bool:
        """It has dice, or something that stands in for them."""
        return bool(self.handfuls) or self.label.total is not None or INSTEAD in self.answers

    @property
    def prompted(self) -> bool:
        """The rules asked for it, so nobody may be about to throw it."""
        return bool(self.parent or self.due) and not self.attempt

    @property
    def tapped(self) -> bool:
        """Someone has prepared it, and it has no dice yet."""
        return not self.thrown and not self.prompted

    @property
    def left_to_tray(self) -> bool:
        """The tray throws its roller's dice, and nobody has thrown any for this roll by hand."""
        by_hand = any(die.source != "generated" for each in self.handfuls for die in each.dice)
        return is_left_to_tray(*map(self.facts.sheet, self.rollers)) and not by_hand

    @property
    def may_be_given_back(self) -> bool:
        """A player has claimed it, and has not yet made a choice on it or rerolled it."""
        return (
            self.claimed and self.live and not self.answers.keys() - {each.answers for each in self.handfuls}
        )

    @property
    def open_to_player(self) -> frozenset[str]:
        """What its player may still say once it is judged: a title, and what a claim has left blank."""
        blank = type(self.label)()
        late = self.label.READ_FROM_SHEETS if self.claimed or self.label.who is None else ()
        return frozenset(
            {"title", *(name for name in late if getattr(self.label, name) == getattr(blank, name))}
        )

    @property
    def listed(self) -> bool:
        """It is among the campaign's rolls."""
        return self.thrown and not self.discarded

    @property
    def live(self) -> bool:
        """It has been neither discarded nor rerolled."""
        return not self.discarded and not self.struck

    @property
    def veiled(self) -> bool:
        """It is listed, and waits to be revealed."""
        return self.listed and self.veil != "open"

    def without_throw(self, index: int) -> Self:
        """The roll without one handful, and without the answer that throwing it gave."""
        gone = self.handfuls[index]
        answers = {name: option for name, option in self.answers.items() if name != gone.answers}
        return replace(self, handfuls=self.handfuls[:index] + self.handfuls[index + 1 :], answers=answers)

    @property
    def doubts(self) -> list[tuple[int | None, str]]:
        """What a person should look at: the index of the die, if it is about one, and advice."""
        tally = self.verdict.tally
        return list(dice.doubts(self.handfuls, tally.wilds if tally.wild_matters else 0))

    @property
    def open(self) -> bool:
        """Someone should come back to it. A Wild 6 or a doubt that nobody labelled is let go."""
        if not self.live:
            return False
        wanted = not self.verdict.final or self.doubtful
        return bool(self.flag or self.orphan or (wanted and not self.label.blank))
