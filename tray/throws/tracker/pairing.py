"""Which of the dice in view are the ones that lay in the tray before, however they have been moved.

Distances are in dice.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tray.throws.tracker.trace import Fate, Trace
from tray.vision.reading import Die
from tray.vision.wild import alike

HIDDEN_SECONDS = 0.3
"""The hand that throws may cover a die this long before anything is seen to roll."""

# No throw repeats a place and an angle (degrees) this well.
_UNTOUCHED, _UNTOUCHED_TURN = 0.1, 6
# Two readings of a die that was only jogged differ by less than this.
_JOGGED, _JOGGED_TURN = 0.25, 12
# Two dice cannot lie this near each other, so a spot that never changed holds the same die.
_SAME_SPOT = 0.6

# The farthest that the tray is pushed, and how nearly this share of the dice must have gone the same way.
_FARTHEST_SLIDE, _SAME_SLIDE, _SLIDING_SHARE = 5, 0.3, 0.6
# How far a die may slip on the floor while the tray is pushed.
_SLIPPED = 0.4

# Nobody picks a die up and has it land again in less.
_QUICKEST_RETHROW_SECONDS = 0.6
# A die that tips over by itself goes no farther than this, and one that went unseen took no longer.
_FARTHEST_TIP, _UNSEEN_TIP_SECONDS = 1.5, 0.15
# A bumped die slides farther than it tips, so long as it keeps its face.
_FARTHEST_BUMP = 3.5
# A knock that changes a die's face is as far-fetched as one that sends it so much farther.
_TURNED_OVER = 1.5
# Another die fits nearly as well if its cost is within this factor and this margin.
_RIVAL_FACTOR, _RIVAL_MARGIN = 1.3, 0.4

# A die whose place is still under the hand has been pushed no farther than this.
_FARTHEST_HIDDEN_PUSH = 4
# More than the tray is long: a push to another face, by a misreading, is the last resort.
_MISREAD = 20


@dataclass(eq=False)
class FollowedDie:
    """A die, and the trace of its spot: backwards for one just read, forwards for one that is known."""

    die: Die
    trace: Trace
    left: bool = False
    """It seems to have left the tray, so it counts as found only if it turns up exactly as it lay."""
    turned_to: int | None = None
    """The face that it last surely showed. After a knock, that is not the one that counts."""

    @property
    def face(self) -> int:
        """The face by which to know it again."""
        return self.turned_to or self.die.face


_Cost = Callable[[FollowedDie, FollowedDie], float | None]
"""How far-fetched it is that a new die is an old one, or None if it cannot be."""


@dataclass(frozen=True)
class Pairing:
    """`known` maps each die just read to the known die that it is. In `guessed` that could be wrong.

    The `pushed` ones went under a hand and came out elsewhere.
    """

    known: dict[FollowedDie, FollowedDie]
    guessed: list[FollowedDie]
    pushed: list[FollowedDie]

    def undo(self, dice: list[FollowedDie]) -> list[FollowedDie]:
        """Takes these for new dice after all, and returns them."""
        for each in dice:
            del self.known[each]
        return list(dice)


def pair(
    seen: Sequence[FollowedDie], before: Sequence[FollowedDie], set_off: Callable[[Trace], float]
) -> Pairing:
    """From the plainest explanation to the least plain: lying still, slid with the tray, knocked, pushed.

    `set_off` tells when the movement began that brought a die.
    """
    known: dict[FollowedDie, FollowedDie] = {}

    def explain(cost: _Cost) -> list[FollowedDie]:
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

    def knock(new: FollowedDie, old: FollowedDie) -> float | None:
        cost = _knocked(new, old)
        return cost if cost is not None and old.trace.seen_at > set_off(new.trace) - HIDDEN_SECONDS else None

    explain(_untouched)
    before = [old for old in before if not old.left]
    explain(_lying_still)
    if shift := _common_shift([new for new in seen if new not in known], before):
        explain(lambda new, old: _slid(new, old, shift))
    # With nothing rolling, a finger is likelier to have moved a die than a knock.
    pushed = [] if any(new.trace.rolled for new in seen if new not in known) else explain(_pushed)
    pushed += explain(lambda new, old: _pushed(new, old) if was_nudged(new, old) else None)
    knocked = explain(knock)
    pushed += explain(_pushed)
    arrivals = [new for new in seen if new not in known]
    guessed = [new for new in knocked if _could_be_thrown(new, known[new], arrivals, knock)]
    return Pairing(known, guessed, [new for new in pushed if known[new].trace.fate is not Fate.LOOSE])


def _apart(new: FollowedDie, old: FollowedDie) -> float:
    return math.dist(new.trace.place, old.trace.place) / new.trace.size


def _unturned(new: FollowedDie, old: FollowedDie, degrees: float = _JOGGED_TURN) -> bool:
    return new.die.face == old.face and abs((new.die.angle - old.die.angle + 45) % 90 - 45) < degrees


def _untouched(new: FollowedDie, old: FollowedDie) -> float | None:
    """Whatever seemed to happen in between."""
    distance = _apart(new, old)
    return distance if distance < _UNTOUCHED and _unturned(new, old, _UNTOUCHED_TURN) else None


def _lying_still(new: FollowedDie, old: FollowedDie) -> float | None:
    undisturbed = old.trace.fate is Fate.STAYED
    unchanged = _unturned(new, old) and not (old.trace.emptied and new.trace.rolled)
    distance = _apart(new, old)
    return distance if (undisturbed and distance < _SAME_SPOT) or (unchanged and distance < _JOGGED) else None


def _offset(new: FollowedDie, old: FollowedDie) -> complex:
    return (complex(*new.trace.place) - complex(*old.trace.place)) / new.trace.size


def _common_shift(seen: Sequence[FollowedDie], before: Sequence[FollowedDie]) -> complex:
    """How far the tray was pushed, if at least two dice and most of them agree."""
    moved = [old for old in before if old.trace.fate is not Fate.STAYED]
    shifts = [
        _offset(new, old)
        for new in seen
        for old in moved
        if _unturned(new, old) and _apart(new, old) < _FARTHEST_SLIDE
    ]
    votes = {shift: sum(abs(shift - other) < _SAME_SLIDE for other in shifts) for shift in shifts}
    best = max(votes, key=votes.__getitem__, default=0j)
    return best if abs(best) > _JOGGED and votes[best] >= max(2, len(seen) * _SLIDING_SHARE) else 0j


def _slid(new: FollowedDie, old: FollowedDie, shift: complex) -> float | None:
    miss = abs(_offset(new, old) - shift)
    return miss if miss < _SLIPPED else None


def _knocked(new: FollowedDie, old: FollowedDie) -> float | None:
    """The old die left its place by itself, and the new one was in its own soon afterwards."""
    if old.trace.fate not in (Fate.LOOSE, Fate.HANDLED) or new.trace.fate is Fate.STAYED:
        return None
    distance, away = _apart(new, old), new.trace.seen_at - old.trace.seen_at
    if old.trace.fate is Fate.HANDLED and away > _QUICKEST_RETHROW_SECONDS:
        return None
    if old.trace.jumped and (distance > _FARTHEST_TIP or away > _UNSEEN_TIP_SECONDS):
        return None
    if away < 0 or not alike(new.die.look, old.die.look):
        return None
    return distance + _TURNED_OVER * (new.die.face != old.face)


def _pushed(new: FollowedDie, old: FollowedDie) -> float | None:
    if new.trace.rolled or old.trace.fate is Fate.STAYED:
        return None
    distance = _apart(new, old)
    if old.trace.fate is Fate.HIDDEN and distance > _FARTHEST_HIDDEN_PUSH:
        return None
    same_face = new.die.face == old.face or not (new.die.sure and old.die.sure)
    if not same_face or not alike(new.die.look, old.die.look):
        return None
    return distance + _MISREAD * (new.die.face != old.face)


def was_nudged(new: FollowedDie, old: FollowedDie) -> bool:
    """Whether the old die lay in plain view until a hand came over it, and the new one came out close by."""
    covered_at = new.trace.missed_at
    in_one_go = old.trace.missed_at > covered_at and old.trace.seen_at > covered_at - HIDDEN_SECONDS
    return in_one_go and _apart(new, old) < _FARTHEST_TIP and new.die.face == old.face


def _could_be_thrown(
    new: FollowedDie, old: FollowedDie, arrivals: Sequence[FollowedDie], knocked: _Cost
) -> bool:
    """Whether the die went too far with nothing to knock it, or one that was thrown fits nearly as well."""
    cost = knocked(new, old) or 0.0
    if new.trace.rolled and not arrivals and cost > _FARTHEST_BUMP:
        return True
    rivals = (knocked(other, old) for other in arrivals if other.die.face != new.die.face)
    return any(rival is not None and rival < _RIVAL_FACTOR * cost + _RIVAL_MARGIN for rival in rivals)
