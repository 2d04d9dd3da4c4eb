"""What watching costs, measured on a recording of throws."""

import itertools
import statistics
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np

from tray.camera.camera import Frame
from tray.camera.recording import Recording
from tray.live.metering import LightWatch
from tray.live.relay import ThrowRelay
from tray.live.setup_store import SetupStore
from tray.live.worker import ReadingThread
from tray.throws.pipeline import Pipeline, throws_in
from tray.throws.throw import DetectedThrow
from tray.vision.reader import Reader
from tray.vision.reading import Picture, Reading

# Two frames show the same rest if fewer of their values than this differ by more levels than that.
_SAME_VALUES, _SAME_LEVELS = 20, 40


def idle_ms(video: Path, frames: int = 3000) -> float:
    """CPU time for a frame of a tray in which nothing happens, once the camera has delivered it."""
    with closing(Recording(video)) as recording:
        recording.open()
        first = next(iter(recording.read, None))
    noise = np.random.default_rng(0).normal(0, 2, (16, *first.small.shape))
    smalls = itertools.cycle(np.clip(first.small + noise, 0, 255).astype(np.uint8))
    relay = ThrowRelay(
        lambda *_: Reading(()), ReadingThread(), SetupStore(None, _nothing), _nothing, _nothing
    )
    light, started = LightWatch(), time.process_time()
    for number in range(frames):
        frame = Frame(number / 30, next(smalls), first.picture)
        light.has_changed(frame, relay.see(frame))
    return (time.process_time() - started) / frames * 1000


def announcement_ms(
    video: Path, on_throw: Callable[[DetectedThrow, Picture], object] | None = None, throws: int = 4
) -> float:
    """The median time from the first frame in which the dice lie still until `on_throw` has returned.

    That is the recording's time up to the deciding frame, and then the clock's for dealing with it.
    """
    recent: deque[Frame] = deque(maxlen=30)
    delivered, delays = 0.0, {}

    def frames(recording: Recording) -> Iterator[Frame]:
        nonlocal delivered
        for frame in iter(recording.read, None):
            recent.append(frame)
            delivered = time.perf_counter()
            yield frame

    with closing(Recording(video)) as recording:
        recording.open()
        for throw in throws_in(frames(recording), Pipeline(Reader().read)):
            if on_throw:
                on_throw(throw, recent[-1].picture())
            working = time.perf_counter() - delivered
            *_, rest = itertools.takewhile(lambda each: _same(each, recent[-1]), reversed(recent))
            delays[throw.number] = recent[-1].time - rest.time + working
            if len(delays) == throws:
                break
    return statistics.median(delays.values()) * 1000


def _same(a: Frame, b: Frame) -> bool:
    return int(np.count_nonzero(cv2.absdiff(a.picture(), b.picture()) > _SAME_LEVELS)) < _SAME_VALUES


def _nothing(*_: object) -> None:
    pass
