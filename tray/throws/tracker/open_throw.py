"""The latest throw, which may yet be amended."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tray.throws.throw import DetectedThrow
from tray.throws.tracker.pairing import FollowedDie
from tray.throws.tracker.trace import Fate
from tray.vision.reading import Die, Doubt, Suspect
from tray.vision.wild import DiceColours, Identity, identify

# A die that falls over this soon after its rest had not stopped.
_TOPPLE_SECONDS = 0.45
# After this the players have acted on the throw, so a better reading no longer changes it.
_DOUBT_SECONDS = 2.0
# It takes so many dice for one of them to be the odd one out.
_ODD_ONE_AMONG = 3


@dataclass
class OpenThrow:
    """`guessed` dice may not have been thrown. While it is `obstructed`, a hand may hide more of them."""

    number: int
    dice: list[FollowedDie]
    rested: float = float("-inf")
    guessed: bool = False
    obstructed: bool = False
    suspects: list[Suspect] = field(default_factory=list)
    said: DetectedThrow | None = None
    _second_thoughts: dict[FollowedDie, int] = field(default_factory=dict)

    def reconsider(self, old: FollowedDie, now: Die, time: float, reopened: bool) -> Die:
        """A known die as it now is. One of this throw keeps its first reading, if that was sure."""
        was, trace = old.die, old.trace
        if old not in self.dice or self.said is None:
            return now
        if trace.fate is Fate.LOOSE and (reopened or trace.missed_at < self.rested + _TOPPLE_SECONDS):
            return now
        if self.obstructed and now.sure and was.doubt is not Doubt.COCKED:
            return now  # It may have been partly under the hand, or still moving beside it.
        if not was.sure and now.sure and trace.fate is Fate.STAYED and time < self.rested + _DOUBT_SECONDS:
            # One sure reading confirms the guess, but it takes two to overturn it.
            if now.face in (was.face, self._second_thoughts.get(old)):
                return now
            self._second_thoughts[old] = now.face
        return replace(was, x=now.x, y=now.y, size=now.size, angle=now.angle)

    def announce(
        self, frame: int, lying: Sequence[FollowedDie], sets: Sequence[DiceColours]
    ) -> DetectedThrow | None:
        """None if there is nothing new to say."""
        said, dice = self.said, tuple(each.die for each in self.dice)
        others = [each.die for each in lying if each not in self.dice]
        leftovers = tuple(die for die in others if die.doubt is not Doubt.NOT_A_DIE)
        if said and _faces(said.dice) == _faces(dice):
            identity = Identity(said.wild, said.wild_sure, said.owner)
        else:
            identity = identify_thrown(dice, leftovers, sets)
        throw = DetectedThrow(
            number=self.number,
            frame=frame,
            dice=dice,
            wild=identity.wild,
            wild_sure=identity.sure,
            owner=identity.owner,
            leftovers=leftovers,
            suspects=tuple(self.suspects),
            unclear=self.guessed or self.obstructed,
        )
        if said and (_faces(said.dice), said.sure) == (_faces(dice), throw.sure):
            return None
        self.said = throw
        return throw


def identify_thrown(
    dice: tuple[Die, ...], leftovers: tuple[Die, ...], sets: Sequence[DiceColours]
) -> Identity:
    """One or two untaught dice have no odd one out, but may have among the dice that they join."""
    if len(dice) < _ODD_ONE_AMONG <= len(dice + leftovers) and not any(each.wild for each in sets):
        among_all = identify(dice + leftovers)
        if among_all.sure:
            wild = tuple(index for index in among_all.wild if index < len(dice))
            return Identity(wild, bool(wild), identify(dice, sets).owner)
    return identify(dice, sets)


def _faces(dice: Sequence[Die]) -> list[tuple[int, bool]]:
    return [(die.face, die.sure) for die in dice]
