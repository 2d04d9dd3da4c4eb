"""Both halves of the pipeline on one thread, for a recording."""

from collections.abc import Iterable, Iterator

from tray.camera.camera import Frame
from tray.throws.glimpse import Outline
from tray.throws.lookout import Lookout
from tray.throws.throw import DetectedThrow
from tray.throws.tracker import Tracker


def throws_in(frames: Iterable[Frame], tracker: Tracker, floor: Outline = ()) -> Iterator[DetectedThrow]:
    """Each announcement and amendment, as soon as its frame has been seen."""
    lookout = None
    for number, frame in enumerate(frames):
        if lookout is None or not lookout.fits(frame):
            lookout = Lookout(frame)
            lookout.floor = floor
            tracker.restart()
        if glimpse := lookout.see(number, frame):
            throw = tracker.see(glimpse)
            if glimpse.still and tracker.die_size:
                lookout.die_share = tracker.die_size / glimpse.still.picture.shape[1]
            if throw:
                yield throw
