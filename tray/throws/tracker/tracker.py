"""Motion frames in, throws out."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto

from tray.throws.motion import HandEnd, MotionFrame, Still, StillReason
from tray.throws.throw import DetectedThrow
from tray.throws.tracker.arrival import LATE_SECONDS, NewDice, Situation, what_happened
from tray.throws.tracker.contents import ReadStill, TrayContents, has_lain_long
from tray.throws.tracker.history import MotionHistory
from tray.throws.tracker.open_throw import OpenThrow, identify_thrown
from tray.throws.tracker.pairing import FollowedDie, Pairing, pair
from tray.throws.tracker.trace import Fate
from tray.vision.reading import Die, Doubt, Picture, Reading, Suspect
from tray.vision.teaching.taught import TaughtFaces, as_taught
from tray.vision.wild import DiceColours

Read = Callable[[Picture, float | None], Reading]
"""The reader: a picture and, if it is known, a die's size."""

# What so many more readings of one rest leave in doubt, another would too.
_SECOND_LOOKS = 3
# From its rest, how long a throw is held back for a die that spins on the spot.
_LONGEST_SPIN_SECONDS = 8.0
# As many dice as the reader is tested with.
_MOST_REMEMBERED = 60


class TrackerState(Enum):
    """What the last still left open, and so whether the same rest is read again."""

    SETTLED = auto()
    IN_DOUBT = auto()
    """Something was hard to read. The next few stills may do better."""
    SPINNING = auto()
    """The throw is held back until a die falls."""
    WAITING_FOR_HAND = auto()
    """New dice lie in or beside a hand, which may not have finished with them."""


class Tracker:
    """Remembers the dice in the tray, and says which were thrown.

    `sets` and `die_size` may be set at any time; `die_size` also follows the dice that are thrown.
    `strangers` says that the last thing to roll in was no known d6. `unreadable` holds the things that
    the last frame showed to have rolled in without making a throw.
    """

    def __init__(self, read: Read) -> None:
        self.sets: Sequence[DiceColours] = ()
        self.die_size: float | None = None
        self.strangers = False
        self.unreadable: tuple[Die | Suspect, ...] = ()
        self._reader = read
        self._taught: TaughtFaces = ()
        self._state, self._repeats = TrackerState.SETTLED, 0
        self._history = MotionHistory()
        self._lying: list[FollowedDie] = []
        # Out of sight since the latest throw, but perhaps only under a hand.
        self._away: list[FollowedDie] = []
        self._latest = OpenThrow(0, [])
        self._unread: list[Suspect] = []
        self._previewed: tuple[Picture, Reading] | None = None

    @property
    def throws(self) -> int:
        """How many throws have been announced."""
        latest = self._latest
        return latest.number - (bool(latest.dice) and latest.said is None)

    def restart(self) -> None:
        """After a gap in the frames. Whatever lies in the tray then is no throw."""
        self._history, self._lying, self._away = MotionHistory(), [], []
        self._latest, self._state = OpenThrow(self.throws, []), TrackerState.SETTLED

    def see(self, frame: MotionFrame) -> DetectedThrow | None:
        """A throw if this frame announces or amends one."""
        self.unreadable = ()
        for each in self._history.add(frame):
            for known in self._lying:
                known.trace.see(each)
        if frame.preview is not None and self.die_size:
            self._previewed = frame.preview, self._read(frame.preview, self.die_size)
        return self._look(frame.still) if frame.still and self._is_wanted(frame.still) else None

    def count(self, frame: MotionFrame) -> DetectedThrow | None:
        """Announces all that lies in a still, the last one seen, as a new throw."""
        assert frame.still
        reading = self._read(frame.still.picture, None)
        alone = MotionHistory()
        alone.add(frame)
        seen = ReadStill(frame.still, reading, alone).contents((), self.die_size)
        self._lying, self._away = seen.dice + seen.held, []
        if not self._lying:
            return None
        self._latest = OpenThrow(self.throws + 1, list(self._lying), suspects=list(reading.suspects))
        self._state = TrackerState.SETTLED
        return self._announce()

    def learn(self, taught: TaughtFaces) -> None:
        """Reads with these faces from now on."""
        if taught == self._taught:
            return
        self._taught, self._previewed, said = taught, None, self._latest.said
        if said and not said.sure:
            # A person has spoken for this throw, and a new reading of it must not overrule them.
            self._latest = OpenThrow(self.throws, [])

    def named(self, dice: tuple[Die, ...]) -> DetectedThrow:
        """A throw of things that were `unreadable`, with the faces that a person has given them."""
        latest, number = self._latest, self.throws + 1
        if latest.number == number:
            latest.number += 1  # It is being held back, and so will come after.
        else:
            self._latest = OpenThrow(number, [])
        who = identify_thrown(dice, tuple(each.die for each in self._lying if each.die.sure), self.sets)
        frame = self._history.latest.number if self._history.frames else 0
        return DetectedThrow(number, frame, dice, who.wild, who.sure, who.owner, named=True)

    def _read(self, picture: Picture, die_size: float | None) -> Reading:
        return as_taught(self._reader(picture, die_size), self._taught)

    def _is_wanted(self, still: Still) -> bool:
        self._repeats = self._repeats + 1 if still.reason is StillReason.REPEAT else 0
        if self._state is TrackerState.IN_DOUBT:
            return self._repeats <= _SECOND_LOOKS
        return self._state is not TrackerState.SETTLED or not self._repeats

    def _look(self, still: Still) -> DetectedThrow | None:
        read, seen = self._contents(still)
        if still.reason is StillReason.OVERDUE:
            if not any(has_lain_long(each, self._history.latest.time) for each in seen.dice):
                return None
        elif not self._history.latest.hand.any():
            still = replace(still, obstructed=False)
        before = self._lying + self._away
        pairing = pair(seen.dice, before, self._history.set_off)
        awaited = self._latest.obstructed and all(map(_is_there, self._latest.dice))
        arrival = what_happened(seen.dice, before, pairing, self._history, awaited)
        if arrival.situation is Situation.HAND_AT_WORK:
            self._state = TrackerState.WAITING_FOR_HAND
            return None
        self._take_in(still, read, seen, pairing, arrival)
        self._note_unreadable(read, seen, arrival, still)
        self._history.take_stock()
        rolled_in: list[Die | Suspect] = [
            *seen.suspects,
            *(each.die for each in seen.dice if each.trace.rolled),
        ]
        self.strangers = any(each.doubt is Doubt.NOT_A_DIE for each in rolled_in)
        self._update_doubts(still, seen, arrival)
        if self._is_spinning(read):
            self._state = TrackerState.SPINNING
            return None
        throw = self._announce() if self._intact() else None
        self._state = self._state_after(still, seen, arrival)
        return throw

    def _contents(self, still: Still) -> tuple[ReadStill, TrayContents]:
        picture, reading = self._previewed or (None, None)
        if reading is None or picture is not still.picture:
            reading = self._read(still.picture, self.die_size)
        read, seen = self._contents_by(reading, still)
        nothing_read = not any(each.trace.rolled and each.die.sure for each in seen.dice)
        in_plain_view = still.reason is StillReason.REST and not self._history.latest.hand.any()
        if seen.unread and nothing_read and in_plain_view and self.die_size:
            # Perhaps these dice are of another size. Searching every size takes ten times as long.
            read_again, again = self._contents_by(self._read(still.picture, None), still)
            if len(again.suspects) < len(seen.suspects) and len(again.dice) > len(seen.dice):
                return read_again, again
        return read, seen

    def _contents_by(self, reading: Reading, still: Still) -> tuple[ReadStill, TrayContents]:
        read = ReadStill(still, reading, self._history)
        if (dice := read.false_hand()) is not None:
            self._history.mistook_for_a_hand(dice)
        return read, read.contents(self._lying + self._away, self.die_size)

    def _take_in(
        self, still: Still, read: ReadStill, seen: TrayContents, pairing: Pairing, arrival: NewDice
    ) -> None:
        """Dice that have arrived join the latest throw, or begin the next."""
        latest = self._latest
        late = bool(arrival.dice) and self._joins_latest(arrival, seen, pairing)
        # What never moved and is hard to read is more likely a mark on the floor than a die.
        self._carry_on(
            read, pairing, arrival.dice + [each for each in arrival.scenery if each.die.sure], late
        )
        if late:
            latest.dice += arrival.dice
            latest.guessed = (latest.guessed and not arrival.thrown) or bool(pairing.guessed)
            latest.rested = still.since if arrival.situation is Situation.ROLLED_IN else latest.rested
        elif arrival.dice:
            guessed = not arrival.thrown or bool(pairing.guessed)
            self._latest, self._away = OpenThrow(self.throws + 1, arrival.dice, still.since, guessed), []

    def _joins_latest(self, arrival: NewDice, seen: TrayContents, pairing: Pairing) -> bool:
        latest = self._latest
        present = [*pairing.known.values(), *(each for each in self._lying if _is_there(each))]
        if not latest.dice or not all(each in present for each in latest.dice):
            return False
        uncovered = latest.obstructed and not any(each.trace.rolled for each in arrival.dice)
        fell = len(seen.suspects) < len(latest.suspects) and self._untouched()
        prompt = all(
            self._history.set_off(each.trace) <= latest.rested + LATE_SECONDS for each in arrival.dice
        )
        return prompt or uncovered or fell or latest.said is None

    def _carry_on(self, read: ReadStill, pairing: Pairing, new: list[FollowedDie], reopened: bool) -> None:
        """Brings the known dice up to date, and starts tracing all that are in view from here."""
        history = self._history
        for each, old in pairing.known.items():
            old.die = self._latest.reconsider(old, each.die, history.latest.time, reopened)
            old.turned_to = each.die.face if each.die.sure else None
        in_view = [*pairing.known.values(), *new]
        unseen = [each for each in self._lying + self._away if each not in in_view]
        for each in in_view:
            each.trace, each.left = read.trace(each.die), False
        kept = [each for each in unseen if each in self._lying and _is_there(each)]
        self._lying = in_view + kept
        out_of_sight = history.hand_end or history.latest.hand.any()
        self._away = [each for each in unseen if out_of_sight and each not in kept][:_MOST_REMEMBERED]
        for each in self._away:
            each.left |= history.clear

    def _note_unreadable(self, read: ReadStill, seen: TrayContents, arrival: NewDice, still: Still) -> None:
        """What lands with a throw is one of its doubts. What lands alone would otherwise go unmentioned."""
        history = self._history
        if not (arrival.dice or still.since == self._latest.rested or history.latest.hand.any()):
            last_clear = -math.inf if history.clear_at is None else history.clear_at
            self.unreadable = read.unreadable_since(last_clear, seen)

    def _update_doubts(self, still: Still, seen: TrayContents, arrival: NewDice) -> None:
        """Whether a hand may hide some of the latest throw, and what else rolled in with it."""
        latest, arrived = self._latest, bool(arrival.dice)
        parked = self._history.hand_end is HandEnd.PARKED and arrival.situation is not Situation.ROLLED_IN
        hidden = still.obstructed or _any_new(seen.held) or parked
        if arrived or (self._intact() and not hidden):
            latest.obstructed = hidden
        if arrived or (self._untouched() and (still.since == latest.rested or latest.suspects)):
            # Only the reader can clear up a thing that it did not see: it has not left by itself.
            self._unread = seen.unread or ([] if arrived or seen.suspects else self._unread)
            latest.suspects = seen.suspects or self._unread

    def _is_spinning(self, read: ReadStill) -> bool:
        latest = self._latest
        may_wait = latest.said is None and self._history.latest.time < latest.rested + _LONGEST_SPIN_SECONDS
        return may_wait and read.any_spinning([*latest.suspects, *(each.die for each in latest.dice)])

    def _state_after(self, still: Still, seen: TrayContents, arrival: NewDice) -> TrackerState:
        said = self._latest.said
        if _any_new(seen.held):
            return TrackerState.WAITING_FOR_HAND
        unsure = still.since == self._latest.rested and said is not None and not said.sure
        return (
            TrackerState.IN_DOUBT if unsure or (seen.suspects and not arrival.dice) else TrackerState.SETTLED
        )

    def _untouched(self) -> bool:
        return self._history.handled_at < self._latest.rested + LATE_SECONDS

    def _intact(self) -> bool:
        return bool(self._latest.dice) and all(each in self._lying for each in self._latest.dice)

    def _announce(self) -> DetectedThrow | None:
        throw = self._latest.announce(self._history.latest.number, self._lying, self.sets)
        if throw and (sizes := [die.size for die in throw.dice if die.sure]):
            self.die_size = statistics.median(sizes)
        return throw


def _is_there(known: FollowedDie) -> bool:
    return known.trace.fate in (Fate.STAYED, Fate.HIDDEN)


def _any_new(held: Sequence[FollowedDie]) -> bool:
    return any(each.trace.fate is not Fate.STAYED for each in held)
