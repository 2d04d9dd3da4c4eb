"""The last few seconds of the motion stream."""

import math
from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from tray.throws.motion import HandEnd, Mask, MotionFrame, grow, marked_near, parts_of
from tray.throws.tracker.trace import Trace

# Four seconds of movement, in some 12 MB.
_FRAMES = 120
# A die is missed from its place within this long of the movement that brought it.
_BURST_MARGIN_SECONDS = 0.05
# From this long before a die's rest to this long after, movement near it is its own.
_BEFORE_REST_SECONDS, _AFTER_REST_SECONDS = 0.4, 0.15
# How fast a die rolls in that last stretch.
_DICE_A_SECOND = 12
# Blurred by their speed, dice cover up to so many times what they do at rest. A hand covers more.
_SMEAR = 2.5
# Dice at rest keep to their patch, but for this share of it and a margin of so many pixels.
_STRAYING, _MARGIN = 0.1, 2
# A parked hand has gone once this share of its place has changed. A mere shift changes less.
_UNCOVERED = 0.7


class MotionHistory:
    """`clear_at` is the last time that all in the tray was known and in plain view, if there was one.

    `hand_end` is set if the last hand did not leave, but became scenery.
    """

    def __init__(self) -> None:
        self.frames: deque[MotionFrame] = deque(maxlen=_FRAMES)
        self.clear_at: float | None = None
        self.hand_end: HandEnd | None = None
        self._disturbed = True
        self._handled_long_ago = -math.inf
        self._false_hand: Mask | None = None
        self._parked: Mask | None = None

    @property
    def latest(self) -> MotionFrame:
        """The last frame added, without its still, and without any hand that has turned out to be dice."""
        return self.frames[-1]

    @property
    def clear(self) -> bool:
        """No hand is in view, nor one that has lain still for so long that it passes for scenery."""
        return self.hand_end is not HandEnd.PARKED and not self.latest.hand.any()

    @property
    def handled_at(self) -> float:
        """When a hand was last in view."""
        return next((each.time for each in reversed(self.frames) if each.hand.any()), self._handled_long_ago)

    def add(self, frame: MotionFrame) -> list[MotionFrame]:
        """Returns it as it was kept, after a stand-in for the last of any unchanged frames before it."""
        added = []
        if self.frames and (last := self.latest).time < frame.previous:
            none, step = np.zeros_like(last.motion), frame.time - frame.previous
            lull = replace(last, time=frame.previous, previous=frame.previous - step, hand_end=None)
            added.append(replace(lull, motion=none, all_motion=none))
        # A still's full picture is too large to keep.
        added.append(self._without_false_hand(replace(frame, still=None, preview=None)))
        if added[-1].hand_end is HandEnd.PARKED and self.frames:
            self._parked = self.latest.hand & (1 - frame.hand)
        for each in added:
            self._keep(each)
        if self.hand_end is HandEnd.PARKED and frame.still and self._has_unparked(frame.still.fresh):
            self.hand_end = HandEnd.VACATED
        return added

    def mistook_for_a_hand(self, dice: Mask) -> None:
        """Takes back a hand in the latest frame, and in the earlier ones in which these dice rolled there."""
        self._false_hand, largest = dice, _SMEAR * cv2.countNonZero(dice)
        for index in reversed(range(len(self.frames))):
            frame = self.frames[index]
            near = [part for part in parts_of(frame.hand) if (part & dice).any()]
            if not near or any(cv2.countNonZero(part) > largest for part in near):
                return
            dice = np.bitwise_or.reduce(near)
            self.frames[index] = _freed(frame, dice)

    def take_stock(self) -> None:
        """Says that the latest frame has been read."""
        if not self.latest.hand.any():
            self.clear_at, self._disturbed = self.latest.time, False

    def saw_moving(self, arrival: Trace) -> bool:
        """Weaker than `Trace.rolled`: something moved near by, free of the hand, as a die came to rest."""
        early = [(each, arrival.seen_at - each.time) for each in self.frames]
        near = [
            marked_near(
                each.motion, *each.where(arrival.place), arrival.size * (1 + _DICE_A_SECOND * max(0, by))
            )
            for each, by in early
            if -_AFTER_REST_SECONDS < by < _BEFORE_REST_SECONDS
        ]
        return sum(near) >= 2

    def set_off(self, arrival: Trace) -> float:
        """When the unbroken movement began that brought a die."""
        time, began = arrival.missed_at, None
        for frame in reversed(self.frames):
            if frame.time > time + _BURST_MARGIN_SECONDS:
                continue
            if frame.time < (
                time - _BURST_MARGIN_SECONDS if began is None else began.time - began.longest_pause
            ):
                break
            if frame.motion.any():
                began = frame
        return began.time if began else time

    def _keep(self, frame: MotionFrame) -> None:
        if len(self.frames) == _FRAMES and self.frames[0].hand.any():
            self._handled_long_ago = self.frames[0].time
        self.frames.append(frame)
        if frame.hand.any():
            self.hand_end = None
        self.hand_end = frame.hand_end or self.hand_end
        self._disturbed = self._disturbed or bool(frame.motion.any() or frame.hand.any())
        if not self._disturbed:
            self.clear_at = frame.time

    def _has_unparked(self, fresh: Mask) -> bool:
        """Scenery that leaves need not look like a hand as it goes, but the place where it was is fresh."""
        parked = self._parked
        return parked is not None and bool((parked & grow(fresh, _MARGIN)).sum() > _UNCOVERED * parked.sum())

    def _without_false_hand(self, frame: MotionFrame) -> MotionFrame:
        """The lookout goes on taking those dice for a hand until they have become scenery."""
        if self._false_hand is None:
            return frame
        elsewhere = 1 - grow(self._false_hand, _MARGIN)
        same = [part for part in parts_of(frame.hand) if (part & elsewhere).sum() < _STRAYING * part.sum()]
        if same:
            self._false_hand = np.bitwise_or.reduce(same)
            return _freed(frame, self._false_hand)
        self._false_hand = None
        return frame if self.latest.hand.any() else replace(frame, hand_end=None)


def _freed(frame: MotionFrame, dice: Mask) -> MotionFrame:
    return replace(frame, hand=frame.hand & (1 - dice), motion=frame.motion | (frame.all_motion & dice))
