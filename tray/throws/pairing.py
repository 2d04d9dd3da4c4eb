"""Which of the dice in view are the ones that lay in the tray before, however they have been moved."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tray.throws.trace import Fate, Trace
from tray.vision.reading import Die
from tray.vision.wild import alike

HIDDEN_SECONDS = 0.3
"""The hand that throws may cover a die this long before anything is seen to roll."""

# Nobody picks a die up and has it land again in less.
_QUICKEST_RETHROW = 0.6
_FARTHEST_KNOCK = 3.5


@dataclass(eq=False)
class Followed:
    """A die, and the trace of its spot: backwards for one just read, forwards for one that is known."""

    die: Die
    trace: Trace
    left: bool = False
    """It seems to have left the tray, so it counts as found only if it turns up exactly as it lay."""


_Cost = Callable[[Followed, Followed], float | None]
"""How far-fetched it is that a new die is an old one, or None if it cannot be."""


@dataclass(frozen=True)
class Pairing:
    """`known` maps each die just read to the known die that it is. In `guessed` that could be wrong.

    The `pushed` ones went under a hand and came out elsewhere.
    """

    known: dict[Followed, Followed]
    guessed: list[Followed]
    pushed: list[Followed]

    def undo(self, dice: list[Followed]) -> list[Followed]:
        for each in dice:
            del self.known[each]
        return list(dice)


def pair(seen: Sequence[Followed], before: Sequence[Followed], set_off: Callable[[Trace], float]) -> Pairing:
    """From the plainest explanation to the least plain: lying still, slid with the tray, knocked, pushed.

    `set_off` tells when the movement began that brought a die.
    """
    known: dict[Followed, Followed] = {}

    def explain(cost: _Cost) -> list[Followed]:
        free = [old for old in before if old not in known.values()]
        options = [(cost(new, old), new, old) for new in seen if new not in known for old in free]
        paired = []
        for _, new, old in sorted(
            (each for each in options if each[0] is not None), key=lambda each: each[0] or 0
        ):
            if new not in known and old not in known.values():
                known[new] = old
                paired.append(new)
        return paired

    def knock(new: Followed, old: Followed) -> float | None:
        return _knocked(new, old) if old.trace.seen_at > set_off(new.trace) - HIDDEN_SECONDS else None

    explain(_untouched)
    before = [old for old in before if not old.left]
    explain(_lying_still)
    if shift := _common_shift([new for new in seen if new not in known], before):
        explain(lambda new, old: _slid(new, old, shift))
    # With nothing rolling, a finger is likelier to have moved a die than a knock.
    pushed = [] if any(new.trace.rolled for new in seen if new not in known) else explain(_pushed)
    knocked = explain(knock)
    pushed += explain(_pushed)
    arrivals = [new for new in seen if new not in known]
    guessed = [new for new in knocked if _could_be_thrown(new, known[new], arrivals, knock)]
    return Pairing(known, guessed, [new for new in pushed if known[new].trace.fate is not Fate.LOOSE])


def apart(new: Followed, old: Followed) -> float:
    """In dice."""
    return math.dist(new.trace.place, old.trace.place) / new.trace.size


def _unturned(new: Followed, old: Followed, degrees: float = 12) -> bool:
    return new.die.face == old.die.face and abs((new.die.angle - old.die.angle + 45) % 90 - 45) < degrees


def _untouched(new: Followed, old: Followed) -> float | None:
    """No throw repeats a place and an angle this well, whatever seemed to happen in between."""
    distance = apart(new, old)
    return distance if distance < 0.1 and _unturned(new, old, 6) else None


def _lying_still(new: Followed, old: Followed) -> float | None:
    undisturbed = old.trace.fate is Fate.STAYED
    unchanged = _unturned(new, old) and not (old.trace.emptied and new.trace.rolled)
    distance = apart(new, old)
    return distance if (undisturbed and distance < 0.6) or (unchanged and distance < 0.25) else None


def _offset(new: Followed, old: Followed) -> complex:
    return (complex(*new.trace.place) - complex(*old.trace.place)) / new.trace.size


def _common_shift(seen: Sequence[Followed], before: Sequence[Followed]) -> complex:
    """How far the tray was pushed, if at least two dice and most of them agree."""
    moved = [old for old in before if old.trace.fate is not Fate.STAYED]
    shifts = [
        _offset(new, old) for new in seen for old in moved if _unturned(new, old) and apart(new, old) < 5
    ]
    votes = {shift: sum(abs(shift - other) < 0.3 for other in shifts) for shift in shifts}
    best = max(votes, key=votes.__getitem__, default=0j)
    return best if abs(best) > 0.25 and votes[best] >= max(2, len(seen) * 0.6) else 0j


def _slid(new: Followed, old: Followed, shift: complex) -> float | None:
    miss = abs(_offset(new, old) - shift)
    return miss if miss < 0.4 else None


def _knocked(new: Followed, old: Followed) -> float | None:
    """The old die left its place by itself, and the new one was in its own soon afterwards."""
    if old.trace.fate not in (Fate.LOOSE, Fate.HANDLED) or new.trace.fate is Fate.STAYED:
        return None
    distance, away = apart(new, old), new.trace.seen_at - old.trace.seen_at
    if old.trace.fate is Fate.HANDLED and away > _QUICKEST_RETHROW:
        return None
    if old.trace.jumped and (distance > 1.5 or away > 0.15):
        return None
    if away < 0 or not alike(new.die.look, old.die.look):
        return None
    return distance + 1.5 * (new.die.face != old.die.face)


def _pushed(new: Followed, old: Followed) -> float | None:
    if new.trace.rolled or old.trace.fate is Fate.STAYED:
        return None
    distance = apart(new, old)
    if old.trace.fate is Fate.HIDDEN and distance > 4:
        return None
    same_face = new.die.face == old.die.face or not (new.die.sure and old.die.sure)
    if not same_face or not alike(new.die.look, old.die.look):
        return None
    return distance + 20 * (new.die.face != old.die.face)


def _could_be_thrown(new: Followed, old: Followed, arrivals: Sequence[Followed], knocked: _Cost) -> bool:
    """Whether the knocked die went too far to be sure of, or one that was thrown fits nearly as well."""
    cost = knocked(new, old) or 0.0
    if new.trace.rolled and apart(new, old) > _FARTHEST_KNOCK and not arrivals:
        return True
    rivals = (knocked(other, old) for other in arrivals if other.die.face != new.die.face)
    return any(rival is not None and rival < 1.3 * cost + 0.4 for rival in rivals)
