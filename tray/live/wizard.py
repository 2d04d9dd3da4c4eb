"""The steps of set-up. Stills and throws go in, and a better Setup comes out."""

import statistics
from dataclasses import replace

from tray.errors import TrayError
from tray.live.notices import notice, troubles_in_picture, troubles_in_throw
from tray.live.setup import Setup
from tray.live.status import KnownFace, SetupStatus, Step, Taught, Trouble, WildMake
from tray.throws.floor import find_floor, on_floor
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Die, Look, Marking, Picture, Reading
from tray.vision.wild import DiceColours, alike, identify, odd_make

_PROMPTS = {
    Step.EMPTY: "Take everything out of the tray.",
    Step.WILD: "Throw the Wild Die alone.",
    Step.TEST: "Throw a handful, with the Wild Die.",
    Step.PLAYER: "Throw {owner}’s dice: three or more, with their Wild Die if they have one.",
}
_AFTER = {Step.EMPTY: Step.WILD, Step.WILD: Step.TEST}
_LONGEST_NAME = 80
_MOST_SETS = 40


class SetupWizard:
    """`step` is None unless it waits for something."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.step: Step | None = None
        self.message = ""
        self._owner: str | None = None
        self._of_picture: set[Trouble] = set()
        self._of_dice: set[Trouble] = set()

    def status(self, die_size: float | None) -> SetupStatus:
        """Set-up as the page shows it. `die_size` is in pixels."""
        return SetupStatus(
            step=self.step,
            owner=self._owner if self.step else None,
            prompt=_PROMPTS[self.step].format(owner=self._owner) if self.step else "",
            message=self.message,
            done=self.setup.done,
            floor=self.setup.floor,
            die_size=die_size,
            sets=tuple(map(_listed, self.setup.sets)),
            faces=tuple(
                KnownFace(each.signature.number, each.face, each.signature.look.colour)
                for each in self.setup.faces
            ),
            notices=tuple(notice(each) for each in Trouble if each in self._of_picture | self._of_dice),
        )

    def begin(self, step: Step, owner: str | None) -> None:
        """Starts waiting at `step`. Only the player's step has an `owner`, and it must have one."""
        owner = (owner or "").strip() if step is Step.PLAYER else None
        if owner is not None and not 0 < len(owner) <= _LONGEST_NAME:
            raise TrayError(f"Say whose dice these are, in at most {_LONGEST_NAME} characters.")
        if owner and len(self.setup.without(owner).sets) >= _MOST_SETS:
            raise TrayError(f"The tray knows {_MOST_SETS} dice sets already. Forget one first.")
        self.step, self._owner, self.message = step, owner, ""
        self._of_picture, self._of_dice = set(), set()

    def advance(self, message: str = "") -> None:
        """Goes on to the next step, if there is one. Leaving the test throw marks set-up as done."""
        if self.step is Step.TEST:
            self.setup = replace(self.setup, done=True)
        self.step, self.message = _AFTER.get(self.step) if self.step else None, message

    def end(self, message: str = "") -> None:
        """Stops waiting, and keeps what has been learnt."""
        self.step, self.message = None, message

    def see_still(self, picture: Picture, small: Picture, reading: Reading) -> None:
        """Finds the floor in a still of the empty tray. That step has no throw to wait for."""
        floor = find_floor(small)
        self._of_picture = troubles_in_picture(picture, floor)
        if any(die.sure and on_floor(floor, picture, die.x, die.y, die.size) for die in reading.dice):
            self.message = "There are still dice in the tray."
            return
        self.setup = replace(self.setup, floor=floor)
        self.advance("Found the tray’s floor." if floor else "No rim found, so all dice in view will count.")

    def see_stranger(self) -> None:
        self._of_dice = {Trouble.STRANGER}

    def see_throw(self, throw: DetectedThrow) -> None:
        """Learns from the throw what the step is for, or says in `message` why it could not."""
        self._of_dice = troubles_in_throw(throw)
        if self.step is Step.WILD:
            self._teach_wild(throw.dice)
        elif self.step is Step.TEST:
            self._test(throw)
        elif self.step is Step.PLAYER:
            self._teach_player(throw.dice)

    def _teach_wild(self, dice: tuple[Die, ...]) -> None:
        if len(dice) > 1:
            self.message = f"That was {len(dice)} dice. Throw only the Wild Die."
        elif doubt := dice[0].doubt:
            self.message = f"That die was not clear ({doubt.advice})."
        else:
            self.setup = self.setup.teach(DiceColours(wild=dice[0].look))
            self.advance(f"The Wild Die is {dice[0].look.colour}.")

    def _test(self, throw: DetectedThrow) -> None:
        if len(throw.dice) < 2:
            self.message = "That was one die. Throw at least two."
            return
        table = self.setup.set_of(None)
        looks, wild = [die.look for die in throw.dice], table.wild
        plain = [look for look in looks if not (wild and alike(look, wild))]
        if wild and not plain and (by_make := _known_by_make(throw.dice, wild)):
            table = by_make
        elif wild and not plain and any(die.signature for die in throw.dice):
            self.message = "Dice of one colour are told apart only by clear pips or numerals. Throw again."
            return
        elif len(looks) - len(plain) > 1:
            self._of_dice.add(Trouble.ALIKE)
            self.setup = self.setup.without(None)
            self.step, self.message = (
                Step.WILD,
                "Another die looks just like that Wild Die, so it was not kept.",
            )
            return
        else:
            table = replace(table, plain=_typical(plain))
        if wild:
            self.setup = self.setup.teach(table)
        faces = ", ".join(str(die.face) for die in throw.dice)
        ending = "The tray is ready." if throw.sure else "Some of that was in doubt."
        self.advance(f"Read {faces}. {_about_make(table)}{ending}")

    def _teach_player(self, dice: tuple[Die, ...]) -> None:
        identity = identify(dice, [self.setup.set_of(None)] if len(dice) == 2 else [])
        odd = identity.wild[0] if identity.sure and len(dice) > 1 else None
        if not identity.sure and all(die.sure for die in dice) and _typical([die.look for die in dice]):
            odd = odd_make([die.look for die in dice])
        if len(dice) < 3 and odd is None:
            self.message = "Throw three or more, so that the odd one out is plain."
            return
        plain = _typical([die.look for index, die in enumerate(dice) if index != odd])
        taught = DiceColours(self._owner, plain, None if odd is None else dice[odd].look)
        twin = next((each for each in self.setup.without(self._owner).sets if _twins(each, taught)), None)
        if plain is None:
            self.message = (
                "A set is dice of one colour, and at most one Wild Die of another colour, size or kind."
            )
        elif twin or (identity.wild and odd is None):
            self._of_dice.add(Trouble.ALIKE)
            self.message = (
                f"These look just like {twin.owner}’s." if twin else "The Wild Die is too like the rest."
            )
        else:
            self.setup = self.setup.teach(taught)
            self.end(f"{self._owner}’s dice are {plain.colour}. {_about_make(taught)}".strip())


def _typical(looks: list[Look]) -> Look | None:
    """The look of middling brightness and size, if they are all of one colour."""
    middle = sorted(looks, key=lambda look: sum(look.body))[len(looks) // 2]
    shares = [look.share for look in looks if look.share]
    markings = {look.marking for look in looks} - {None}
    typical = replace(
        middle,
        share=statistics.median(shares) if shares else None,
        marking=markings.pop() if len(markings) == 1 else None,
    )
    return typical if all(alike(middle, look) for look in looks) else None


def _known_by_make(dice: tuple[Die, ...], wild: Look) -> DiceColours | None:
    """The table's set, if just one of these dice, all of its colour, has the Wild Die's marking or size."""
    shares = [die.look.share for die in dice if die.look.share]
    if not (alone := wild.share) or len(shares) < len(dice):
        return None
    again = min(
        range(len(dice)), key=lambda n: (dice[n].look.marking is not wild.marking, abs(shares[n] - alone))
    )
    plain = _typical([die.look for index, die in enumerate(dice) if index != again])
    dice_set = DiceColours(None, plain, replace(wild, share=(alone + shares[again]) / 2))
    identity = identify(dice, [dice_set])
    return dice_set if _wild_make(dice_set) and identity.sure and identity.wild == (again,) else None


def _twins(a: DiceColours, b: DiceColours) -> bool:
    """Two players' sets that a throw could not tell apart."""
    if not (a.owner and a.plain and b.plain and alike(a.plain, b.plain)):
        return False
    return a.wild is None or b.wild is None or alike(a.wild, b.wild)


def _listed(dice_set: DiceColours) -> Taught:
    return Taught(dice_set.owner, _colour(dice_set.plain), _colour(dice_set.wild), _wild_make(dice_set))


def _wild_make(dice_set: DiceColours) -> WildMake | None:
    if marking := dice_set.wild_marking:
        return "numeral" if marking is Marking.NUMERALS else "pipped"
    if step := dice_set.wild_size:
        return "larger" if step > 0 else "smaller"
    return None


def _about_make(dice_set: DiceColours) -> str:
    make = _wild_make(dice_set)
    return f"The Wild Die is the {make} one. " if make else ""


def _colour(look: Look | None) -> str | None:
    return look.colour if look else None
