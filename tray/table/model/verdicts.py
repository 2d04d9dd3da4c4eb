"""What a game's rules decide about a roll. No text here names a character: the view adds names."""

from collections.abc import Mapping
from typing import Any, Generic, Literal, Self, final

from msgspec.structs import replace
from typing_extensions import TypeVar

from tray.table.model.changes import Change
from tray.table.model.dice import Address, Role
from tray.table.model.labels import Label
from tray.table.model.sheets import Cost
from tray.table.model.values import Value

Event = Literal["advantage", "complication"]

RIVAL = "rival"
"""The step of the follow-up that is the other side of an opposed roll."""
INSTEAD = "instead"
"""The id of a question whose answer stands in for the dice."""


@final
class Need(Value, frozen=True):
    """The dice that a roll waits for: any number if `dice` is None, and fewer too unless `exact`.

    `wilds` of them are wild.
    """

    prompt: str
    dice: int | None = None
    role: Role = "pool"
    exact: bool = False
    wilds: int = 1
    replaces: tuple[Address, ...] = ()


class Answer(Value, frozen=True):
    """One way to answer a question."""

    id: str
    label: str
    detail: str = ""
    cost: Cost | None = None


class Question(Value, frozen=True):
    """A choice for a player or the GM. One that is `about_dice` would be asked whatever the DN.

    An answer holds only while the `stake`, such as the wound to buy down, is the same: see `answer_to`.
    """

    id: str
    chooser: Literal["player", "gm"]
    prompt: str
    options: tuple[Answer, ...]
    about_dice: bool = False
    stake: str = ""

    def answered(self, answers: Mapping[str, str], option: str) -> dict[str, str]:
        """A roll's `answers`, with this one."""
        return {**answers, self.id: option} | ({f"{self.id} at stake": self.stake} if self.stake else {})


def answer_to(answers: Mapping[str, str], question: str, stake: str) -> str | None:
    """The option that was chosen. None if there is none, or a correction has changed the stake since."""
    return answers.get(question) if answers.get(f"{question} at stake", stake) == stake else None


class Effect(Value, frozen=True):
    """Something done to a sheet or, with none, to the scene.

    `do` is "add" to a counter, "set" a field, or a word of the game's own. A `price` is paid as soon as it
    is asked for, while all else waits for the roll to be settled.
    """

    sheet: int | None
    do: str
    field: str = ""
    value: Any = None
    text: str = ""
    price: bool = False


class Applied(Value, frozen=True):
    """An effect, and what it changed."""

    effect: Effect
    changes: tuple[Change, ...] = ()


class Note(Value, frozen=True):
    """A `private` note draws on an NPC's sheet."""

    text: str
    sheet: int | None = None
    private: bool = False


class Report(Value, frozen=True):
    """What a step tells the roll that called for it, such as how far a grenade has scattered.

    A `reaction` is no step: it tells the roll that was last aimed at its roller.
    """

    word: str
    number: int = 0
    reaction: bool = False


class Tally(Value, frozen=True):
    """The dice added up: all of a verdict that is public while the DN is hidden.

    A game's subclass adds what it needs to give the odds. `roller` makes the choices and gets the points:
    for a vehicle, its operator. `parts` is how the pool was made up. `total` and `working` leave out
    dice that hang on the DN. `wild_matters` says that the result could change with which die is wild. A roll
    that `takes_action` uses up one of its roller's in a fight.
    """

    kind: str = ""
    title: str = ""
    roller: int | None = None
    code: str | None = None
    parts: tuple[str, ...] = ()
    total: int = 0
    working: str = ""
    event: Event | None = None
    wilds: int = 1
    wild_matters: bool = False
    takes_action: bool = False


GameLabel = TypeVar("GameLabel", bound=Label, default=Label, covariant=True)
GameTally = TypeVar("GameTally", bound=Tally, default=Tally, covariant=True)


class FollowUpRoll(Value, Generic[GameLabel], frozen=True):
    """A roll that another calls for. `step` tells it from its siblings."""

    step: str
    label: GameLabel


class Prospect(Value, Generic[GameLabel], frozen=True):
    """Dice to which an `option` of an open question could lead: those of a step, or an explosion."""

    option: str
    title: str
    need: Need
    step: FollowUpRoll[GameLabel] | None = None


class Headline(Value, frozen=True):
    """A result in words: its `gist`, such as "Hit", and `terms` such as its degree and its Wild event."""

    gist: str = ""
    terms: tuple[str, ...] = ()

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.gist, ", ".join(self.terms))))

    def without(self, event: Event | None) -> "Headline":
        """The headline less its Wild event, for a screen that shows the event by itself."""
        return Headline(self.gist, tuple(term for term in self.terms if term.lower() != event))


class Verdict(Value, Generic[GameLabel, GameTally], frozen=True):
    """All that the rules say of a roll.

    `dn` is the number to meet, and `goal` the least total that succeeds. A `graded` roll has a degree at
    every DN. With `private_dn`, only the DN itself is kept from the players. `extras` are questions that
    nobody needs to answer. `reroll` is the price of throwing it afresh, while that is allowed. `rank`
    sorts initiative rolls, highest first. `unused` names dice thrown for an option no longer on offer.
    """

    tally: GameTally
    total: int = 0
    dn: int | None = None
    goal: int | None = None
    graded: bool = False
    private_dn: bool = False
    degree: str | None = None
    succeeded: bool | None = None
    headline: Headline = Headline()
    working: str = ""
    notes: tuple[Note, ...] = ()
    need: Need | None = None
    choice: Question | None = None
    extras: tuple[Question, ...] = ()
    reroll: Cost | None = None
    effects: tuple[Effect, ...] = ()
    follow_ups: tuple[FollowUpRoll[GameLabel], ...] = ()
    rank: tuple[int, ...] = ()
    unused: tuple[Role, ...] = ()
    report: Report | None = None

    @property
    def final(self) -> bool:
        """Whether nothing more is to be thrown or chosen."""
        return not self.need and not self.choice

    def tallied(self, **fields: Any) -> Self:
        """The verdict with these fields of its tally set."""
        return replace(self, tally=replace(self.tally, **fields))

    def counted(self, total: int, working: str) -> Self:
        """The verdict of dice that come to `total`, whatever the DN."""
        return replace(self.tallied(total=total, working=working), total=total, working=working)

    def headlined(self, gist: str) -> Self:
        """The verdict with `gist` before its degree and Wild event."""
        return replace(self, headline=Headline(gist, self.headline.terms))

    def saying(self, words: str) -> Self:
        """The verdict with `words` as its whole headline."""
        return replace(self, headline=Headline(words))
