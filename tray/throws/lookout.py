"""Watches the small stream for hands, for free movement, and for the moments when dice come to rest."""

import math

import cv2
import numpy as np

from tray.camera.camera import Frame
from tray.throws import changes
from tray.throws.floor import find_again, floor_mask
from tray.throws.glimpse import Glimpse, Mask, Outline, Pose, Retired, Still
from tray.throws.steady import Landmarks, follow, travel
from tray.vision.reading import Picture

REST_SECONDS = 0.125
"""Dice that have not moved for this long have stopped."""

# Further stills of one rest, in case the first leaves a doubt, or shows a die spinning.
_REPEATS = (0.09, 0.19, 0.5, 1, 2, 4, 8)
_WAIT_FOR_HAND = 0.22
_PARKED_AFTER = 1.5
# Small pixels a second. Dice are smeared while the camera swings faster.
_SWINGING = 45.0


class Lookout:
    """The cheap half of the pipeline, for the camera's thread. It serves one unbroken run of frames.

    `floor` and `die_share` (a die's edge as a share of the picture's width) may be set at any time.
    """

    def __init__(self, first: Frame) -> None:
        self.floor: Outline = ()
        self.die_share: float | None = None
        self._shape = first.small.shape
        self._grey, self._half = _reduce(first.small)
        self._pose: Pose = np.eye(3)
        self._time = self._seen_at = first.time
        # Movement is measured from here, not from the last frame, so that a slow topple adds up.
        self._anchor, self._anchor_pose, self._anchor_time = self._half, self._pose, first.time
        self._nothing: Mask = np.zeros(self._half.shape[:2], np.uint8)
        self._hand = self._solids = self._trail = self._fresh = self._nothing
        self._hands: list[Mask] = []
        self._changed_at = np.full(self._nothing.shape, first.time)
        self._began_at = self._rolled_at = self._hand_came_at = self._handled_at = first.time
        self._stills: list[float] = []
        self._wanted = True
        self._floor_now: Outline = ()
        self._area = np.ones_like(self._nothing)
        self._scenery, self._scenery_pose = self._half, self._pose
        self._landmarks = Landmarks(self._grey)

    def fits(self, frame: Frame) -> bool:
        return frame.small.shape == self._shape

    def busy(self, now: float) -> bool:
        """Whether something in the tray is moving, or has yet to be read."""
        return bool(self._trail.any()) or (bool(self._hands) and now - self._handled_at < REST_SECONDS)

    def ask(self) -> None:
        """Takes another still as soon as nothing is rolling."""
        self._wanted = True

    def see(self, number: int, frame: Frame) -> Glimpse | None:
        """None for a frame that adds nothing to those before it."""
        grey, half = _reduce(frame.small)
        previous, self._time = self._time, frame.time
        changed = changes.differs(half, self._half)
        motion = self._compare(frame.time, grey, half) if changed else self._nothing
        retired = self._retire_hands(frame)
        still = self._still(frame)
        if not (changed or retired or still):
            return None
        return Glimpse(number, frame.time, previous, grey, self._pose, self._hand, motion, retired, still)

    def _compare(self, now: float, grey: Picture, half: Picture) -> Mask:
        """Finds the hands, and returns what moved without them."""
        from_scenery = self._locate(grey)
        pose = from_scenery @ self._scenery_pose
        swing = travel(pose @ np.linalg.inv(self._pose), *grey.shape[::-1])
        drift = travel(from_scenery, *grey.shape[::-1])
        anchor = follow(self._anchor, pose @ np.linalg.inv(self._anchor_pose), half)
        moved = changes.moved(half, anchor, 0.3 if drift > 0.01 else 0.12)
        scenery = follow(self._scenery, from_scenery, half)
        solidity = changes.solidity(half, scenery, 0.4 if drift > 0.01 else 0.15, self._die())
        solids, faint = np.asarray(solidity > 1, np.uint8), np.asarray(solidity > 0.55, np.uint8)
        self._hands = changes.hands(solids, self._hand, self._die())
        hand = self._all_hands()
        moved = changes.rolling(moved)
        motion = changes.rolling(
            moved & changes.grow(faint | self._solids) & self._area & (1 - (hand | self._hand))
        )
        self._changed_at[moved > 0] = now
        if moved.any() or now - self._anchor_time > REST_SECONDS:
            self._anchor, self._anchor_pose, self._anchor_time = half, pose, now
        if motion.any() or swing > _SWINGING * min(now - self._seen_at, 0.1):
            self._rolled_at, self._wanted = now, True
            self._began_at = self._began_at if self._trail.any() else now
            self._trail = self._trail | motion
        if self._hands and not self._hand.any():
            self._hand_came_at = now
        if self._hands or self._hand.any():
            self._handled_at = now
        if self._hand.any() and not self._hands:
            # What it has uncovered may still be moving.
            self._rolled_at, self._wanted = max(self._rolled_at, now - REST_SECONDS / 2), True
        self._grey, self._half, self._pose, self._seen_at = grey, half, pose, now
        self._hand, self._solids = hand, solids
        if drift > 12 and not self._hands and not motion.any():
            self._learn_scenery(keep=changes.grow(solids))  # Too much of the old has left the view.
        return motion

    def _locate(self, grey: Picture) -> Pose:
        """The camera's move since the scenery was learnt, by way of the last frame if need be."""
        guess = self._pose @ np.linalg.inv(self._scenery_pose)
        if (move := self._landmarks.find(grey, guess)) is not None:
            return move
        step = None if self._hands else Landmarks(self._grey).find(grey, np.eye(3))
        return np.asarray(guess if step is None else step @ guess)

    def _retire_hands(self, frame: Frame) -> Retired | None:
        """Makes scenery of a mug, a tray that was pushed, or a hand at rest."""
        retired, parked = [], False
        for part in self._hands:
            idle = frame.time - float(self._changed_at[part > 0].max())
            if idle > _PARKED_AFTER:
                retired.append(part)
                parked = True
            elif idle > REST_SECONDS / 2 and changes.has_left(part, self._half, self._scenery_now()):
                retired.append(part)
                self._wanted = True
        if retired:
            self._hands = [part for part in self._hands if not any(part is other for other in retired)]
            self._hand = self._all_hands()
            self._learn_scenery(keep=self._hand | (self._solids & self._trail))
            self._follow_floor(frame.small)
            return Retired.PARKED if parked else Retired.VACATED
        return None

    def _still(self, frame: Frame) -> Still | None:
        now = frame.time
        obstructed = self._wanted and self._obstructed()
        if self._wanted:
            self._stills = []
            if now - self._rolled_at < (_WAIT_FOR_HAND if obstructed else REST_SECONDS):
                return None
            self._wanted = False
            self._fresh, self._trail = self._solids & (1 - self._hand), self._nothing
            # A hand's shadow is no part of the scenery.
            self._learn_scenery(keep=1 - changes.grow(self._fresh) if self._hands else self._nothing)
            self._follow_floor(frame.small)
        elif (
            not 0 < len(self._stills) <= len(_REPEATS)
            or now - self._stills[0] < _REPEATS[len(self._stills) - 1]
        ):
            return None
        self._stills.append(now)
        repeat = len(self._stills) - 1
        last = repeat == len(_REPEATS)
        return Still(frame.picture(), self._rolled_at, repeat, last, self._fresh, obstructed, self._floor_now)

    def _obstructed(self) -> bool:
        """A hand lies over the dice's path, or the one that threw has yet to draw back."""
        if not self._hands:
            return False
        if (changes.grow(self._hand, 2) & self._trail).any():
            return True
        rim = round(2.5 * self._die())
        return self._hand_came_at <= self._began_at and bool(self._hand[rim:-rim, rim:-rim].any())

    def _learn_scenery(self, keep: Mask) -> None:
        self._scenery = np.where(keep[..., None] > 0, self._scenery_now(), self._half)
        self._scenery_pose = self._pose
        self._landmarks = Landmarks(self._grey, avoid=changes.grow(self._solids | self._hand, 4))
        self._solids = self._solids & keep

    def _scenery_now(self) -> Picture:
        return follow(self._scenery, self._pose @ np.linalg.inv(self._scenery_pose), self._half)

    def _follow_floor(self, small: Picture) -> None:
        floor = self.floor
        if self._hands and floor:
            return
        self._floor_now = find_again(small, floor) if floor else ()
        # Generous, since the tray may be pushed before the next rest.
        self._area = changes.grow(floor_mask(self._floor_now, *self._nothing.shape[::-1]), 8)

    def _all_hands(self) -> Mask:
        return changes.grow(np.bitwise_or.reduce(self._hands), 2) if self._hands else self._nothing

    def _die(self) -> float:
        """A die's edge in a mask. Until that is known it errs on the large side, so dice are never hands."""
        share = self.die_share
        return share * self._nothing.shape[1] if share else 0.085 * math.sqrt(self._nothing.size)


def _reduce(small: Picture) -> tuple[Picture, Picture]:
    half = cv2.resize(small, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), half
