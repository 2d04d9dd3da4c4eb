"""Watches the small stream for hands, for free movement, and for the moments when dice come to rest."""

import math

import cv2
import numpy as np

from tray.camera.camera import Frame
from tray.throws.floor import Outline, find_again, floor_mask
from tray.throws.lookout import changes
from tray.throws.lookout.hands import Hands
from tray.throws.lookout.movement import Movement
from tray.throws.lookout.rest import REST_SECONDS, Rest, RestState
from tray.throws.lookout.scenery import Scenery, Snapshot, halved
from tray.throws.lookout.steady import STILL, travel
from tray.throws.motion import HandEnd, Mask, MotionFrame, Still, StillReason, grow
from tray.vision.reading import Picture

# No throw's first die lies this long before its last stops, unless that spins.
_OVERDUE_SECONDS = 1.2
# A hand that keeps still for this long may as well be a mug.
_PARKED_SECONDS = 1.5
# Small pixels a second. Dice are smeared while the camera swings faster.
_SWINGING = 45.0
# A swing is taken to be no older than this, however long the picture had been the same before it.
_SWING_SECONDS = 0.1
# Small pixels. Once the camera has drifted so far, too much of the scenery has left the view.
_FARTHEST_DRIFT = 12
# Pixels of a mask by which an edge may be out of place, for movement and for solids.
# A picture that has been moved to follow the camera is less exact.
_SLACK, _SLACK_ADRIFT = (0.12, 0.15), (0.3, 0.4)
# A die that is blurred by its speed is only this solid.
_BLURRED_SOLIDITY = 0.55
# Pixels of a mask. A hand this near the dice's path may hide one of them.
_NEAR_THE_PATH = 2
# In dice. A hand that is no farther into the picture than this is over the rim.
_RIM = 2.5
# Pixels of a mask around the floor, since the tray may be pushed before the next rest.
_FLOOR_MARGIN = 8
# A die's edge until that is known, as a share of the picture's mean side. Large, so that few dice are hands.
_GUESSED_DIE = 0.085


class Lookout:
    """Serves one unbroken run of frames.

    `floor` and `die_share` (a die's edge as a share of the picture's width) may be set at any time.
    """

    def __init__(self, first: Frame) -> None:
        self.floor: Outline = ()
        self.die_share: float | None = None
        self._last = Snapshot(first.time, _grey(first.small), halved(first.small), STILL)
        self._nothing: Mask = np.zeros(self._last.half.shape[:2], np.uint8)
        self._scenery = Scenery(self._last)
        self._movement = Movement(self._last, self._nothing)
        self._hands = Hands(self._nothing)
        self._rest = Rest(first.time)
        self._solids = self._fresh = self._path = self._nothing
        self._preview: Picture | None = None
        self._floor_now: Outline = ()
        self._watched = np.ones_like(self._nothing)
        self._time = self._looked_at = first.time

    def fits(self, frame: Frame) -> bool:
        """Whether the frame has the size of those before it."""
        return frame.small.shape[:2] == self._last.grey.shape

    def busy(self, now: float) -> bool:
        """Whether something in the tray is moving, or has yet to be read."""
        hands = self._hands
        return bool(self._movement.trail.any()) or (bool(hands) and now - hands.seen_at < REST_SECONDS)

    def ask(self) -> None:
        """Takes another still as soon as nothing is rolling."""
        self._rest.look_again()

    def see(self, number: int, frame: Frame) -> MotionFrame | None:
        """None for a frame that adds nothing to those before it."""
        previous, self._time = self._time, frame.time
        half = halved(frame.small)
        changed, camera = changes.differs(half, self._last.half), self._last.camera
        motion, all_motion = self._compare(frame, half) if changed else (self._nothing, self._nothing)
        calm = camera is self._last.camera and not all_motion.any()
        self._preview = self._preview if calm else None
        hand_end = self._attend_to_idle_hands(frame)
        if self._movement.has_calmed(frame.time):
            self._rest.look_again()
        still = self._still(frame)
        preview = self._take_preview(frame) if calm and not still else None
        if not (changed or hand_end or still or preview is not None):
            return None
        grey, camera, hand = _grey(frame.small), self._last.camera, self._hands.mask
        return MotionFrame(
            number, frame.time, previous, grey, camera, hand, motion, all_motion, hand_end, still, preview
        )

    def _compare(self, frame: Frame, half: Picture) -> tuple[Mask, Mask]:
        """Finds the solids and the hands. Returns what moved free of the hands, and all that moved."""
        grey, last, hands = _grey(frame.small), self._last, self._hands
        self._last = now = Snapshot(frame.time, grey, half, self._scenery.locate(grey, last, hands.mask))
        swing, drift = (
            travel(each.move_to(now), *grey.shape[::-1]) for each in (last, self._scenery.snapshot)
        )
        movement_slack, solid_slack = _SLACK_ADRIFT if drift else _SLACK
        solidity = changes.solidity(half, self._scenery.snapshot.as_seen_in(now), solid_slack, self._die)
        solids_before, hand_before, had_hands = self._solids, hands.mask, bool(hands)
        self._solids = np.asarray(solidity > 1, np.uint8)
        hands.find(self._solids, self._die, now.time)

        near_solids = grow(np.asarray(solidity > _BLURRED_SOLIDITY, np.uint8) | solids_before)
        all_motion = self._movement.find(now, movement_slack) & near_solids & self._watched
        motion = changes.rolling(all_motion & (1 - (hands.mask | hand_before)))
        if motion.any() or swing > _SWINGING * min(now.time - last.time, _SWING_SECONDS):
            self._movement.add(motion, now.time)
            self._rest.moved(now.time)
        if had_hands and not hands:
            self._rest.uncovered(now.time)
        if drift > _FARTHEST_DRIFT and not hands and not motion.any():
            self._learn_scenery(except_for=grow(self._solids))
        return motion, all_motion

    def _attend_to_idle_hands(self, frame: Frame) -> HandEnd | None:
        """Has a still taken of a hand that stops, since it may be dice, and later makes scenery of it."""
        ends = [self._end_of(part, frame.time) for part in self._hands.parts]
        if not any(ends):
            return None
        self._hands.keep([part for part, end in zip(self._hands.parts, ends, strict=True) if not end])
        self._learn_scenery(except_for=self._hands.mask | (self._solids & self._movement.trail))
        self._follow_floor(frame.small)
        return HandEnd.PARKED if HandEnd.PARKED in ends else HandEnd.VACATED

    def _end_of(self, hand: Mask, now: float) -> HandEnd | None:
        moved_at = self._movement.last_in(hand)
        idle = now - moved_at
        if idle > _PARKED_SECONDS:
            return HandEnd.PARKED
        if idle > REST_SECONDS / 2:
            if changes.has_left(hand, self._last.half, self._scenery.snapshot.as_seen_in(self._last)):
                self._rest.look_again()
                return HandEnd.VACATED
            if moved_at > self._looked_at:
                self._rest.moved(moved_at)
        return None

    def _still(self, frame: Frame) -> Still | None:
        now, rest = frame.time, self._rest
        obstructed = rest.state is not RestState.RESTING and self._is_obstructed()
        reason = rest.take_still(
            now, obstructed, obstructed and self._movement.last_in(self._hands.mask) == now
        )
        if reason is StillReason.REST:
            self._take_stock(frame, obstructed)
        elif reason is None:
            return self._overdue_still(frame)
        picture, self._preview = frame.picture() if self._preview is None else self._preview, None
        return Still(picture, reason, rest.since, self._fresh, obstructed, self._floor_now)

    def _take_preview(self, frame: Frame) -> Picture | None:
        """On a Pi, reading takes about as long as making sure of a rest, so both are done at once."""
        # Without the dice's size a reading is too slow to risk on a die that only hesitates.
        if self._preview is not None or not self.die_share or not self._rest.take_preview():
            return None
        self._preview = frame.picture()
        return self._preview

    def _overdue_still(self, frame: Frame) -> Still | None:
        """Of something that has lain unread while a hand, or anything but a spinning die, kept moving."""
        movement, long_ago = self._movement, frame.time - _OVERDUE_SECONDS
        if self._looked_at >= long_ago or not self._solids.any():
            return None
        unread = movement.stopped_between(self._solids & self._watched, self._looked_at, long_ago, self._die)
        if not unread.any() or movement.may_be_a_spin(frame.time, self._die):
            return None
        self._looked_at = frame.time - _OVERDUE_SECONDS / 2
        since = movement.last_in(unread)
        return Still(frame.picture(), StillReason.OVERDUE, since, self._nothing, True, self._floor_now)

    def _take_stock(self, frame: Frame, obstructed: bool) -> None:
        """At a rest, all that lies in the tray becomes scenery."""
        self._looked_at = frame.time
        path = self._path | self._movement.rested()
        self._path = path if obstructed else self._nothing
        self._fresh = self._solids & (1 - self._hands.mask)
        # A hand's shadow is no part of the scenery.
        self._learn_scenery(except_for=1 - grow(self._fresh) if self._hands else self._nothing)
        self._follow_floor(frame.small)

    def _is_obstructed(self) -> bool:
        """A hand lies over the dice's path, or the one that threw has yet to draw back."""
        hands = self._hands
        if not hands:
            return False
        if (grow(hands.mask, _NEAR_THE_PATH) & (self._path | self._movement.trail)).any():
            return True
        rim = round(_RIM * self._die)
        return hands.came_at <= self._movement.began_at and bool(hands.mask[rim:-rim, rim:-rim].any())

    def _learn_scenery(self, except_for: Mask) -> None:
        self._scenery.learn(self._last, except_for, self._solids | self._hands.mask)
        self._solids = self._solids & except_for

    def _follow_floor(self, small: Picture) -> None:
        floor = self.floor
        if self._hands and floor:
            return
        self._floor_now = find_again(small, floor) if floor else ()
        self._watched = grow(floor_mask(self._floor_now, *self._nothing.shape[::-1]), _FLOOR_MARGIN)

    @property
    def _die(self) -> float:
        """A die's edge in a mask."""
        share = self.die_share
        return share * self._nothing.shape[1] if share else _GUESSED_DIE * math.sqrt(self._nothing.size)


def _grey(small: Picture) -> Picture:
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
