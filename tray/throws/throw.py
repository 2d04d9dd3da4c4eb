"""A throw: these dice landed."""

from dataclasses import dataclass

from tray.vision.reading import Die, Suspect


@dataclass(frozen=True, slots=True)
class DetectedThrow:
    """One announcement. A later one with the same `number` replaces it.

    `number` counts from 1 in each run. `wild` holds indices into `dice`. `leftovers` lie in the tray but
    were not thrown. `unclear` means that the dice may have been moved by hand rather than thrown. The faces
    of a `named` throw were given by a person.
    """

    number: int
    frame: int
    dice: tuple[Die, ...]
    wild: tuple[int, ...] = ()
    wild_sure: bool = True
    owner: str | None = None
    leftovers: tuple[Die, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    unclear: bool = False
    named: bool = False

    @property
    def things(self) -> tuple[Die | Suspect, ...]:
        """The dice, then the suspects."""
        return self.dice + self.suspects

    @property
    def sure(self) -> bool:
        """It was thrown, all of it was read, and no face is in doubt."""
        return not self.unclear and not self.suspects and all(die.sure for die in self.dice)

    @property
    def words(self) -> str:
        """One line for a person."""
        named = [
            f"{die.look.colour} {die.face}" + " (Wild)" * (index in self.wild) + "?" * (not die.sure)
            for index, die in enumerate(self.dice)
        ]
        reasons = [each.doubt.words for each in self.dice if each.doubt]
        reasons += ["something else rolled in"] * bool(self.suspects) + ["moved by hand?"] * self.unclear
        remarks = [f"{len(self.leftovers)} did not move"] * bool(self.leftovers)
        remarks += [f"in doubt: {', '.join(dict.fromkeys(reasons))}"] * bool(reasons)
        return "; ".join([", ".join(named), *remarks])
