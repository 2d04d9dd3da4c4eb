"""Names what has happened in the tray since the last still."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from tray.throws.tracker.contents import has_landed
from tray.throws.tracker.history import MotionHistory
from tray.throws.tracker.pairing import HIDDEN_SECONDS, FollowedDie, Pairing, was_nudged
from tray.throws.tracker.trace import Fate
from tray.vision.reading import Doubt

LATE_SECONDS = 1.0
"""A die that enters the tray within this long of a throw's rest belongs to that throw."""

# Nobody chooses the faces of so many dice, if they come from outside and all land within so long.
_HANDFUL, _AT_ONCE_SECONDS = 3, 0.4
# A die may land under the hand this long before the first of its throw is seen to roll.
_HEAD_START_SECONDS = 0.1


class Situation(Enum):
    """How the new dice, if there are any, came to be there."""

    NOTHING_NEW = auto()
    """The dice are those that lay there, or some of them. A coin or a d20 may have joined them."""
    ROLLED_IN = auto()
    """Dice were seen to roll, free of the hand."""
    FELL_UNSEEN = auto()
    """They came to rest under the hand, but were thrown all the same."""
    HAND_AT_WORK = auto()
    """Dice have come out from under a hand that is still there. Nothing is decided until it has gone."""
    SET_DOWN = auto()
    """They were put there, or dropped dead."""
    KNOCKED_OR_THROWN = auto()
    """An old die has gone and one like it lies elsewhere, and it could be either."""


@dataclass(frozen=True)
class NewDice:
    """`dice` make a throw, or join one. `scenery` is new only to the reader, or lay there from the start."""

    situation: Situation
    dice: list[FollowedDie]
    scenery: list[FollowedDie]

    @property
    def thrown(self) -> bool:
        """Whether it takes no person to confirm that the dice were thrown."""
        return self.situation in (Situation.ROLLED_IN, Situation.FELL_UNSEEN)


def what_happened(
    seen: Sequence[FollowedDie],
    before: Sequence[FollowedDie],
    pairing: Pairing,
    history: MotionHistory,
    awaited: bool,
) -> NewDice:
    """Takes the dice that arrived out of `pairing`. They are `awaited` if a hand hid part of a throw."""
    unpaired = [each for each in seen if each not in pairing.known]
    scenery = [each for each in unpaired if _was_there(each, unpaired, history)]
    new = [each for each in unpaired if each not in scenery]
    hand_in_view = bool(history.latest.hand.any())
    rolled = [each for each in new if each.trace.rolled]

    handled = bool(new or pairing.pushed) and not rolled
    if handled and hand_in_view and not awaited and not any(has_landed(each, history) for each in new):
        return NewDice(Situation.HAND_AT_WORK, [], [])
    if not hand_in_view and _scooped_and_thrown_to_old_faces(seen, before, pairing):
        dice = pairing.undo(pairing.pushed)
    elif all(each.die.doubt is Doubt.NOT_A_DIE for each in new):
        dice = pairing.undo(pairing.guessed)
        return NewDice(Situation.KNOCKED_OR_THROWN if dice else Situation.NOTHING_NEW, dice, scenery)
    else:
        dice = new + pairing.undo(_lookalikes(rolled or new, pairing, history))
        if rolled:
            return NewDice(Situation.ROLLED_IN, dice, scenery)
    fell = _fell_unseen(dice, before, pairing, history)
    return NewDice(Situation.FELL_UNSEEN if fell else Situation.SET_DOWN, dice, scenery)


def _was_there(one: FollowedDie, unpaired: Sequence[FollowedDie], history: MotionHistory) -> bool:
    trace, stayed = one.trace, one.trace.fate is Fate.STAYED
    if history.clear_at is None:
        return stayed or not any(each.trace.rolled for each in unpaired)
    return trace.seen_at <= history.clear_at and (
        stayed or trace.seen_at < history.latest.time - LATE_SECONDS
    )


def _scooped_and_thrown_to_old_faces(
    seen: Sequence[FollowedDie], before: Sequence[FollowedDie], pairing: Pairing
) -> bool:
    """Someone who pushes dice about to count them seldom moves every one, and takes none away."""
    all_have_moved = len(pairing.pushed) == len(seen)
    some_have_gone = len(seen) < len(before)
    return len(seen) > 1 and all_have_moved and some_have_gone


def _lookalikes(new: Sequence[FollowedDie], pairing: Pairing, history: MotionHistory) -> list[FollowedDie]:
    """Dice that landed under the hand with the new ones, by chance on the face of one that was picked up."""
    began = min(history.set_off(each.trace) for each in new)
    return [
        each
        for each in pairing.pushed
        if pairing.known[each].trace.seen_at < began - HIDDEN_SECONDS
        and each.trace.seen_at > began - _HEAD_START_SECONDS
        and not was_nudged(each, pairing.known[each])
    ]


def _fell_unseen(
    dice: Sequence[FollowedDie], before: Sequence[FollowedDie], pairing: Pairing, history: MotionHistory
) -> bool:
    if any(history.saw_moving(each.trace) for each in dice):
        return True
    times = [each.trace.missed_at for each in dice]
    from_outside = all(each.left or each in pairing.known.values() for each in before)
    return len(dice) >= _HANDFUL and max(times) - min(times) < _AT_ONCE_SECONDS and from_outside
