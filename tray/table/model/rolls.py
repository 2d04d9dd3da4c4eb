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
    """A roll exists before its dice do: a prepared check and a prompted soak are rolls with no handful."""

    SHELF: ClassVar[Shelf] = "roll"

    campaign: int = 0
    session: int = 0
    place: int = 0
    """The entry that gave it its first dice. Rolls are ordered by it."""
    entry: int = 0
    """The entry that last changed it."""
    at: str = ""

    label: GameLabel
    handfuls: tuple[Handful, ...] = ()
    answers: dict[str, str] = {}  # noqa: RUF012
    facts: Facts[GameSheet, GameCampaign]
    discarded: bool = False
    prepared: bool = False
    """It was there before its dice."""
    due: bool = False
    """It came with the round or the session."""
    released: bool = False
    """Its effects apply although it is secret."""
    orphan: bool = False
    """It is a thrown step that its parent no longer calls for. The GM confirms or discards it."""
    early: bool = False
    """It was thrown before the answer that would call for it. Its effects wait for that answer."""
    flag: str = ""
    """Why the GM should look at it, if there is a reason."""

    unnamed: bool = False
    """Nobody has said anything of this throw, so the table may still give it to another roll."""
    held: bool = False
    """The table asks whose dice these are."""
    claimed: bool = False
    """A player has said that the throw is theirs, and may give it back."""
    announced: bool = False
    """The GM has just put it first, so it takes the next throw whatever the count."""
    ordered_by: int | None = None
    """The sheet of the player who prepared it."""
    batch: int = 0
    """Shared by rolls that were called for together, and by all their steps."""
    remembered: bool = False
    """It is an attack set up from the fight's memory, and follows that until it is thrown."""
    assumed: bool = False
    """It is an attack that began with no tap."""
    fired: bool = False
    """The GM has told the tray to throw this attack."""

    parent: int | None = None
    step: str = ""
    called_as: GameLabel | None = None
    """The label with which `parent` calls for it as `step`. None once it no longer does."""
    children: dict[str, int] = {}  # noqa: RUF012
    """Its own steps' rolls, by step."""
    rivals: tuple[int, ...] = ()
    """The other initiative rolls of its round."""
    heard: dict[str, Report] = {}  # noqa: RUF012
    """The reports of other rolls, by their ids."""
    told: int | None = None
    """The roll that holds this one's report."""
    origin: int | None = None
    """The roll that it rerolls."""
    reroll: int | None = None
    """The roll that rerolls it."""
    attempt: int = 0
    paid: bool = False
    """It is a reroll that a point has bought."""

    verdict: Verdict[GameLabel, GameTally]
    prospects: tuple[Prospect[GameLabel], ...] = ()
    applied: tuple[Applied, ...] = ()
    veil: Secrecy = "open"
    """How secret it is, by its label or because of the rolls that it is linked to."""
    doubtful: bool = False
    struck: bool = False
    """It has been rerolled."""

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
        """The sheets that it belongs to: none, one, or a vehicle and one of its crew."""
        return set(filter(None, (self.label.who, self.roller)))

    @property
    def thrown(self) -> bool:
        """Whether it has dice, or a total or an answer that stands in for them."""
        return bool(self.handfuls) or self.label.total is not None or INSTEAD in self.answers

    @property
    def has_its_pool(self) -> bool:
        """Whether it is thrown, and no handful of its pool is still to come."""
        return self.thrown and not (self.verdict.need and self.verdict.need.role == "pool")

    @property
    def prompted(self) -> bool:
        """Whether the rules called for it. If so, it may be that nobody is about to throw it."""
        return bool(self.parent or self.due) and not self.attempt

    @property
    def tapped(self) -> bool:
        """Whether someone has prepared it, and it has no dice yet."""
        return not self.thrown and not self.prompted

    @property
    def left_to_tray(self) -> bool:
        """Whether the tray throws its roller's dice, and nobody has thrown any for it by hand."""
        by_hand = any(die.source != "generated" for each in self.handfuls for die in each.dice)
        return is_left_to_tray(*map(self.facts.sheet, self.rollers)) and not by_hand

    @property
    def may_be_given_back(self) -> bool:
        """Whether a player has claimed it, and has not yet made a choice on it or rerolled it."""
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
        """Whether it appears among the campaign's rolls: it is thrown, and not discarded."""
        return self.thrown and not self.discarded

    @property
    def live(self) -> bool:
        """Whether it still counts: it has been neither discarded nor rerolled."""
        return not self.discarded and not self.struck

    @property
    def veiled(self) -> bool:
        """Whether it is listed, and waits to be revealed."""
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
        """Whether someone should come back to it. An open choice or a doubt counts only if it has a label."""
        if not self.live:
            return False
        wanted = not self.verdict.final or self.doubtful
        return bool(self.flag or self.orphan or (wanted and not self.label.blank))
