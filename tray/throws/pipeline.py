"""Frames in, throws out: the lookout and the tracker, joined."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tray.camera.camera import Frame
from tray.throws.floor import Outline
from tray.throws.lookout.lookout import Lookout
from tray.throws.motion import MotionFrame
from tray.throws.throw import DetectedThrow
from tray.throws.tracker.tracker import Read, Tracker
from tray.vision.reading import Die, Suspect
from tray.vision.teaching.taught import TaughtFaces
from tray.vision.wild import DiceColours

__all__ = ["Handover", "Pipeline", "Read", "throws_in"]

# A whole throw fits into a longer gap between frames, so nobody can say how the dice came to lie as they do.
_LONGEST_GAP_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Handover:
    """What `watch` has for `follow`. It is the first after a gap if `restarted`."""

    frame: MotionFrame
    restarted: bool
    counting: bool


class Pipeline:
    """`watch` is quick, for the camera's thread. `follow` reads, and may lag behind on another.

    Any thread may set what set-up knows: `floor`, `sets`, `faces` and `die_share`, a die's edge as a share
    of the picture's width. `die_share` also follows the dice that are thrown.
    """

    def __init__(self, read: Read) -> None:
        self.floor: Outline = ()
        self.sets: Sequence[DiceColours] = ()
        self.faces: TaughtFaces = ()
        self.die_share: float | None = None
        self._lookout: Lookout | None = None
        self._tracker = Tracker(read)
        self._frames, self._time = 0, 0.0
        self._restarted = self._count_wanted = False

    @property
    def busy(self) -> bool:
        """Whether something in the tray was moving, or had yet to be read, at the last frame watched."""
        lookout = self._lookout
        return lookout is not None and lookout.busy(self._time)

    @property
    def strangers(self) -> bool:
        """Whether the last thing to roll in was no d6 that can be read."""
        return self._tracker.strangers

    @property
    def unreadable(self) -> tuple[Die | Suspect, ...]:
        """What the frame last followed showed to have rolled in, with no die that could be read."""
        return self._tracker.unreadable

    def named(self, dice: tuple[Die, ...]) -> DetectedThrow:
        """The throw that such things make, once a person has given their faces. On `follow`'s thread."""
        return self._tracker.named(dice)

    def restart(self) -> None:
        """Forgets the tray, as after a camera fault. Whatever lies in it at the next frame is no throw."""
        self._lookout, self._count_wanted = None, False

    def count(self) -> None:
        """Announces all that lies in the tray as a new throw, as soon as it is still."""
        self._count_wanted = True

    def watch(self, frame: Frame) -> Handover | None:
        """Takes every frame, in order. Whatever it returns must be given to `follow`, in the same order."""
        lookout = self._lookout
        if lookout is None or not lookout.fits(frame) or frame.time - self._time > _LONGEST_GAP_SECONDS:
            self._lookout = lookout = Lookout(frame)
            self._restarted = True
        lookout.floor, lookout.die_share = self.floor, self.die_share
        if counting := self._count_wanted:
            lookout.ask()
        seen = lookout.see(self._frames, frame)
        self._frames, self._time = self._frames + 1, frame.time
        if seen is None:
            return None
        if counting := counting and seen.still is not None:
            self._count_wanted = False
        restarted, self._restarted = self._restarted, False
        return Handover(seen, restarted, counting)

    def follow(self, handover: Handover) -> DetectedThrow | None:
        """A throw, if this frame announces or amends one. Its dice refer to the frame's still."""
        tracker, frame = self._tracker, handover.frame
        tracker.learn(self.faces)
        if handover.restarted:
            tracker.restart()
        if frame.still is None:
            return tracker.see(frame)
        width, before = frame.still.picture.shape[1], tracker.throws
        tracker.sets, tracker.die_size = self.sets, self.die_share and self.die_share * width
        throw = tracker.see(frame)
        if handover.counting and (throw is None or throw.number == before):
            throw = tracker.count(frame)
        if throw and tracker.die_size:
            self.die_share = tracker.die_size / width
        return throw


def throws_in(frames: Iterable[Frame], pipeline: Pipeline) -> Iterator[DetectedThrow]:
    """Both halves on one thread: each announcement and amendment, as soon as its frame has been seen."""
    for frame in frames:
        if (handover := pipeline.watch(frame)) and (throw := pipeline.follow(handover)):
            yield throw
