"""Everything that a tap can ask for. In JSON, `do` names the command."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from tray.rules import MAX_DICE
from tray.table.model.campaign import Freedom
from tray.table.model.dice import Handful
from tray.table.model.fields import Count, Face, GameName, Id, Line, Name, Number, shaped_like
from tray.table.model.sheets import MOST_SHEETS
from tray.table.model.values import Value

MOST_ACTIONS = 9
_Index = Annotated[int, Meta(ge=0, le=10_000)]


def _snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


class Command(Value, frozen=True, tag_field="do", tag=_snake_case):
    """A command's name is its class's, in snake case."""

    def meant(self) -> "Command":
        """The command to carry out: itself, unless it is an older spelling of another."""
        return self


class TypedThrow(Value, frozen=True):
    """`faces` leaves out the Wild Die. It joins `roll` if given, else the expected roll if it fits."""

    faces: Annotated[tuple[Face, ...], Meta(max_length=MAX_DICE)] = ()
    wild: Face | Annotated[tuple[Face, ...], Meta(max_length=2)] | None = None
    roll: Id | None = None


class Throw(Command, TypedThrow, frozen=True):
    """Typed dice. `faces` leaves out the Wild Die. They join `roll`, or the expected roll if they fit."""


class Generate(Command, frozen=True):
    """The tray throws what `roll`, or the expected roll, waits for. `dice` is for a pool of unknown size."""

    roll: Id | None = None
    dice: Annotated[int, Meta(ge=1, le=MAX_DICE)] | None = None


class Landed(Command, frozen=True):
    """Dice read from a picture. `amends` is the throw that they replace. Never taken over HTTP."""

    handful: Handful
    amends: int | None = None
    roll: int | None = None


class Describe(Command, frozen=True, tag="label"):
    """Sets fields of a roll's label; null clears one. With no `roll`, prepares the next roll."""

    set: Annotated[dict[str, Any], shaped_like("Label")]
    roll: Id | None = None


class Prepare(Command, frozen=True):
    """In a fight, prepares a sheet's usual attack, or the one named. A `volley` is its whole group's.

    With a `roll`, makes that roll the attack instead.
    """

    sheet: Id
    attack: Line = ""
    volley: bool = False
    roll: Id | None = None


class Aim(Command, frozen=True):
    """Aims `roll`, or else the waiting attack or volley, or else corrects the last attack.

    For the GM, the last attack is the one behind `shown`, the roll on their screen, if that is given.
    """

    target: Id
    roll: Id | None = None
    shown: Id | None = None


class Mend(Command, frozen=True):
    """Sets a `fact` that the fight keeps, such as the range, for an attack and for those to come."""

    roll: Id
    fact: Name
    value: Name = ""


class Declare(Command, frozen=True):
    """Says how many actions a sheet, or with `volley` its whole group, takes this round."""

    sheet: Id
    actions: Annotated[int, Meta(ge=1, le=MOST_ACTIONS)]
    volley: bool = False


class Fire(Command, frozen=True):
    """The tray throws a waiting attack, and the rest of its volley."""

    roll: Id


class NotAnAttack(Command, frozen=True):
    """Leaves only the roller's name on an attack."""

    roll: Id


class Choose(Command, frozen=True):
    """Answers a roll's open choice, once."""

    roll: Id
    choice: Name
    option: Name


class Reroll(Command, frozen=True):
    """Strikes a failed roll through, and waits for it anew. Costs a point, unless the GM says `free`."""

    roll: Id
    free: bool = False


class Repeat(Command, frozen=True):
    """Prepares a roll like this one, or like the one that began its chain."""

    roll: Id


class Oppose(Command, frozen=True):
    """Sets a roll against the earlier roll `versus`."""

    roll: Id
    versus: Id


class Correct(Command, frozen=True):
    """Corrects the die at index `die` of a roll, and lifts any doubt from it."""

    roll: Id
    die: _Index
    face: Face | None = None
    wild: bool | None = None
    counted: bool | None = None


class AddDie(Command, frozen=True):
    """Adds a die that the camera missed. `x` and `y` may say where it lies in the photo."""

    roll: Id
    face: Face
    wild: bool = False
    x: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    y: Annotated[int, Meta(ge=0, le=100_000)] | None = None


class Confirm(Command, frozen=True):
    """The roll is right as shown: lifts its doubts and its flag."""

    roll: Id


class Move(Command, frozen=True):
    """Moves one throw of a roll, by default its last, to the roll `to`, or else to a new roll."""

    roll: Id
    throw: _Index | None = None
    to: Id | None = None


class Assign(Command, frozen=True):
    """Says whose a held throw is: the roll `to`'s, or its `step`'s. With no `to`, it is just a roll.

    That makes a throw that was held in secret public, unless it is to stay `secret`.
    """

    roll: Id
    to: Id | None = None
    step: Line = ""
    secret: bool = False


class Disown(Command, frozen=True):
    """A player gives back a throw that they have claimed."""

    roll: Id


class SetAside(Command, frozen=True):
    """Stops waiting for the dice of secret rolls, so that throws are public again."""


class Discard(Command, frozen=True):
    """Drops a false roll and takes back its effects, or skips one that is not yet thrown.

    A player may cancel a roll that they have prepared.
    """

    roll: Id


class Expect(Command, frozen=True):
    """Makes a parked roll the one that the next throw joins."""

    roll: Id


class Reveal(Command, frozen=True):
    """Makes a secret roll and its chain public. With `effects_only`, just lets its effects apply."""

    roll: Id
    effects_only: bool = False


class Undo(Command, frozen=True):
    """Takes back an entry, by default the latest."""

    entry: Id | None = None


class Redo(Command, frozen=True):
    """Takes back the latest undo."""


class Edit(Command, frozen=True):
    """Sets fields of a sheet; null gives one its default. With no `sheet`, makes one: a name is enough."""

    set: Annotated[dict[str, Any], shaped_like("Sheet")]
    sheet: Id | None = None


class AddSheets(Command, frozen=True):
    """Makes several sheets as one step: all of them, or none."""

    sheets: Annotated[
        tuple[Annotated[dict[str, Any], shaped_like("Sheet")], ...], Meta(max_length=MOST_SHEETS)
    ]


class AddItem(Command, frozen=True):
    """Adds to the list `field` of a sheet, such as its weapons. `item` may be a ready-made one's name."""

    sheet: Id
    field: Name
    item: Name | dict[str, Any]


class EditItem(Command, frozen=True):
    """Sets fields of the item at `index` in a list of a sheet, and leaves all else as it stands."""

    sheet: Id
    field: Name
    index: _Index
    set: dict[str, Any]


class RemoveItem(Command, frozen=True):
    """Removes the item called `name` from a list of a sheet. Of several, the one nearest to `index`."""

    sheet: Id
    field: Name
    name: Name
    index: _Index = 0


class Remove(Command, frozen=True):
    """Removes a sheet, or the whole of its group. Its rolls stay."""

    sheet: Id


class Duplicate(Command, frozen=True):
    """Adds an unharmed copy of a sheet, or of the whole of its group."""

    sheet: Id


class Adjust(Command, frozen=True):
    """Adds to a counter of a sheet or, with no `sheet`, of the scene."""

    counter: Name
    by: Number
    sheet: Id | None = None


class Act(Command, frozen=True):
    """A character does one of the things that their sheet offers."""

    sheet: Id
    action: Name


class SetScene(Command, frozen=True, tag="scene"):
    """Sets the campaign's name, the round, the pause or house rules. `set` holds the game's own fields.

    `own_dice` lets players type their dice, or send a photo of them.
    """

    name: Name | None = None
    paused: bool | None = None
    round: Count | None = None
    rules: dict[str, Any] | None = None
    set: dict[str, Any] = {}  # noqa: RUF012
    own_dice: bool | None = None


class Advance(Command, frozen=True):
    """Starts a fight or its next round, ends the fight, or ends or starts a session. Prompts what is due.

    `next_session` ends one and starts the next at once.
    """

    to: Literal["next_round", "end_of_fight", "end_of_session", "start_of_session", "next_session"]


class Award(Command, frozen=True):
    """Gives characters, by their ids, the points with which the game's characters advance.

    If it `ends_session`, the two are one step, so that one undo takes back both.
    """

    points: Annotated[dict[Id, Count], Meta(max_length=MOST_SHEETS)]
    ends_session: bool = False


class Buy(Command, frozen=True):
    """Buys one step of advancement. A player may, between sessions, if the GM allows it."""

    sheet: Id
    purchase: Line


class Allow(Command, frozen=True):
    """Says what players may do to their own sheets."""

    players_may: Freedom


class EditEncounter(Command, frozen=True):
    """Prepares an encounter or, with `encounter`, changes it. Those added wait away from the scene."""

    encounter: Id | None = None
    name: Name | None = None
    add: Annotated[tuple[Id, ...], Meta(max_length=MOST_SHEETS)] = ()
    drop: Annotated[tuple[Id, ...], Meta(max_length=MOST_SHEETS)] = ()


class RemoveEncounter(Command, frozen=True):
    """Removes an encounter. Its sheets stay."""

    encounter: Id


class StartEncounter(Command, frozen=True):
    """Brings an encounter's members into the scene, and starts a fight unless one is running."""

    encounter: Id


class Switch(Command, frozen=True):
    """Opens `campaign`, or the latest campaign of `game`. With a `name`, or none to open, starts one."""

    campaign: Id | None = None
    game: GameName | None = None
    name: Name | None = None


class Archive(Command, frozen=True):
    """Takes a campaign off the list, with all its rolls kept. Opening it brings it back."""

    campaign: Id


Tap = (
    Throw
    | Generate
    | Describe
    | Prepare
    | Aim
    | Mend
    | Declare
    | Fire
    | NotAnAttack
    | Choose
    | Reroll
    | Repeat
    | Oppose
    | Correct
    | AddDie
    | Confirm
    | Move
    | Assign
    | Disown
    | SetAside
    | Discard
    | Expect
    | Reveal
    | Undo
    | Redo
    | Edit
    | AddSheets
    | AddItem
    | EditItem
    | RemoveItem
    | Remove
    | Duplicate
    | Adjust
    | Act
    | Advance
    | EditEncounter
    | RemoveEncounter
    | StartEncounter
    | Award
    | Buy
    | Allow
    | Switch
    | Archive
)
"""The commands that come over HTTP as they are written here. The API adds its own form of `SetScene`."""
