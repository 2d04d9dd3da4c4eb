"""What a still shows on the tray's floor, and how each thing came to be there."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tray.throws.floor import on_floor
from tray.throws.motion import Mask, Still, at_least, marked_near, parts_of
from tray.throws.tracker.history import MotionHistory
from tray.throws.tracker.pairing import FollowedDie
from tray.throws.tracker.trace import Fate, Trace
from tray.vision.reading import Die, Doubt, Reading, Suspect

LONGEST_WAIT_SECONDS = 1.0
"""A die that has lain for this long is spoken of, whatever a hand may yet do with it."""

# The lookout cannot tell a die's movement from that of a hand beside it, so its trace must show it still.
_STOPPED_SECONDS = 0.09
# Small pixels: a die's edge in our tray, for when none has been read yet.
_USUAL_DIE = 12
# In dice, from the middle of the top face: how far a die reaches with its sides, and with its shadow too.
_WITH_SIDES, _WITH_SHADOW = 1.15, 1.6
# In dice. A fresh patch this wide may be a die that the reader missed, and a finger is no narrower.
_DIE_WIDTH = 0.75
# In dice. A fresh patch this near to where a die lay is the place that it has left.
_VACATED = 1.3
# Grey levels. A die has pips, so a patch with less contrast is none.
_LEAST_CONTRAST = 10
# In dice. A die this near to a known one that never stirred is that die.
_SAME_SPOT = 0.1
# A die lies in a hand, not beside it, if the hand is on more than this share of its sides.
_SURROUNDED = 0.6
_SIDES = np.exp(2j * np.pi * np.arange(12) / 12)


@dataclass(frozen=True)
class TrayContents:
    """`held` dice are in or against a hand. `suspects` are those that were thrown in."""

    dice: list[FollowedDie]
    held: list[FollowedDie]
    suspects: list[Suspect]
    unread: list[Suspect]
    """The suspects of which the reader made nothing at all."""


class ReadStill:
    """A still and its reading. It was taken of the history's latest frame."""

    def __init__(self, still: Still, reading: Reading, history: MotionHistory) -> None:
        self._still, self._reading, self._history, self._frames = still, reading, history, history.frames
        self._scale = history.latest.grey.shape[1] / still.picture.shape[1]

    def false_hand(self) -> Mask | None:
        """The parts of what passed for a hand that are nothing but dice and their shadows."""
        hand, dice = self._history.latest.hand, self._reading.dice
        if not (dice and hand.any()):
            return None
        others = self._without(hand, self._reading.things, _WITH_SHADOW)
        fingers = at_least(others, _DIE_WIDTH * statistics.median(die.size for die in dice) * self._scale / 2)
        by_dice = hand - self._without(hand, dice, _WITH_SIDES)
        parts = [part for part in parts_of(hand) if (part & by_dice).any() and not (part & fingers).any()]
        return np.bitwise_or.reduce(parts) if parts else None

    def contents(self, known: Sequence[FollowedDie], die_size: float | None) -> TrayContents:
        """`known` are the dice that lay in the tray before."""
        dice = [FollowedDie(die, self._came(die, known)) for die in self._reading.dice if self._inside(die)]
        suspects = [each for each in self._reading.suspects if self._is_thrown(each)]
        sizes = [each.die.size for each in dice] or [die_size or _USUAL_DIE / self._scale]
        unread = self._unread(statistics.median(sizes), known)
        held = [each for each in dice if self._is_held(each)]
        return TrayContents([each for each in dice if each not in held], held, suspects + unread, unread)

    def trace(self, thing: Die | Suspect) -> Trace:
        """A trace that begins at this still."""
        frame = self._history.latest
        (height, width), (rows, columns) = frame.grey.shape, self._still.picture.shape[:2]
        x, y = (thing.x + 0.5) * width / columns - 0.5, (thing.y + 0.5) * height / rows - 0.5
        return Trace(frame, x, y, thing.size * self._scale)

    def unreadable_since(self, time: float, seen: TrayContents) -> tuple[Die | Suspect, ...]:
        """What has arrived since then and does not pass for a d6 with a face, whether or not it rolled."""
        things = (
            each
            for each in self._reading.things
            if isinstance(each, Suspect) or each.doubt is Doubt.NOT_A_DIE
        )
        traces = [(each, self._came(each)) for each in (*filter(self._inside, things), *seen.unread)]
        return tuple(each for each, came in traces if came.fate is not Fate.STAYED and came.seen_at > time)

    def any_spinning(self, things: Sequence[Die | Suspect]) -> bool:
        """Whether one of these is hard to read because it spins on the spot."""
        now = self._history.latest
        lately = [each for each in self._frames if each.time > now.time - now.longest_pause]
        recent = list(self._frames)[-max(3, len(lately)) :]
        if not np.array_equal(recent[0].camera, now.camera):
            return False  # Everything shimmers while the camera moves.
        return any(self.trace(each).shimmers(recent) for each in things if each.doubt)

    def _is_thrown(self, thing: Suspect) -> bool:
        """A thing with a signature is a die, and dice also land under the hand. Anything else must roll."""
        if not self._inside(thing) or self._touches_hand(thing):
            return False
        came = self._came(thing)
        return came.rolled or (thing.signature is not None and came.fate in (Fate.LOOSE, Fate.HANDLED))

    def _came(self, thing: Die | Suspect, known: Sequence[FollowedDie] = ()) -> Trace:
        trace = self.trace(thing)
        unmoved = (old.trace for old in known if old.trace.fate is Fate.STAYED)
        # Following a leftover back through every frame would hold up the throw.
        if any(math.dist(trace.place, old.place) < _SAME_SPOT * trace.size for old in unmoved):
            trace.seen_at = self._frames[0].time
        else:
            trace.see_all(reversed(self._frames))
        return trace

    def _unread(self, size: float, known: Sequence[FollowedDie]) -> list[Suspect]:
        """The die-sized fresh patches that rolled in, and that the reader has not accounted for."""
        scale, found = self._scale / 2, []
        rest = self._without(self._still.fresh, self._reading.things, _WITH_SIDES)
        for x, y in cv2.connectedComponentsWithStats(at_least(rest, _DIE_WIDTH * size * scale))[3][1:]:
            patch = Suspect(float(x + 0.5) / scale, float(y + 0.5) / scale, size, Doubt.UNCLEAR)
            came = self._came(patch)
            vacated = any(math.dist(came.place, old.trace.place) < _VACATED * came.size for old in known)
            if self._inside(patch) and came.rolled and came.contrast > _LEAST_CONTRAST and not vacated:
                found.append(patch)
        return found

    def _inside(self, thing: Die | Suspect) -> bool:
        return on_floor(self._still.floor, self._still.picture, thing.x, thing.y, thing.size)

    def _touches_hand(self, thing: Die | Suspect) -> bool:
        return marked_near(self._history.latest.hand, thing.x * self._scale, thing.y * self._scale, 0)

    def _is_held(self, one: FollowedDie) -> bool:
        """A die that has landed, and has floor beside it, is free even against a hand."""
        die, now = one.die, self._history.latest
        if not self._touches_hand(die):
            return False
        around = (complex(die.x, die.y) + _WITH_SHADOW * die.size * _SIDES) * self._scale
        surrounded = (
            np.mean([marked_near(now.hand, each.real, each.imag, 0) for each in around]) > _SURROUNDED
        )
        return bool(surrounded) or not has_landed(one, self._history)

    def _without(self, mask: Mask, things: Sequence[Die | Suspect], radius: float) -> Mask:
        rest, scale = mask.copy(), self._scale / 2
        for each in things:
            cv2.circle(
                rest,
                (round(each.x * scale), round(each.y * scale)),
                round(radius * each.size * scale),
                (0,),
                -1,
            )
        return rest


def has_landed(one: FollowedDie, history: MotionHistory) -> bool:
    """Whether a die near a hand is out of it for good: it has rolled to a stop, or has lain for long."""
    now = history.latest.time
    stopped = one.trace.fate is not Fate.STAYED and one.trace.seen_at <= now - _STOPPED_SECONDS
    return has_lain_long(one, now) or (stopped and history.saw_moving(one.trace))


def has_lain_long(one: FollowedDie, now: float) -> bool:
    """Whether a die that was just read was seen to arrive, and has been kept waiting since."""
    return one.trace.fate is not Fate.STAYED and one.trace.seen_at <= now - LONGEST_WAIT_SECONDS
