"""Simulates a Pi 4: a whole tray on its real threads, with time sped up until this machine is as slow.

The clocks run on CPU time, so other work on this machine does not count. A frame is dropped when the camera's
thread is late for it. Exits 1 if any throw is missed, doubled, invented or silently wrong. It needs pybullet.
"""

import bisect
import math
import queue
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

import click
import cv2
import numpy as np
from gpiozero.pins.mock import MockFactory

from benchmarks.fixed_camera import FixedCamera
from tray.app.wiring import Tray, running
from tray.camera.camera import Frame
from tray.cli.reading.bench import count_blobs, cpu_ms
from tray.labelled.pictures import load_picture
from tray.lights.signaller import LightSignaller
from tray.live.setup import Setup
from tray.table.store.entries import Entry
from tray.table.table import Table
from tray.throws.floor import find_floor
from tray.throws.throw import DetectedThrow
from tray.vision.reader import Reader
from tray.vision.reading import Picture, Reading
from vision_models.training.motion.evening import Sitting, evening
from vision_models.training.motion.judge import Verdict, judge
from vision_models.training.motion.moments import FPS
from vision_models.training.motion.truth import Landing
from vision_models.training.render.our_tray import die_size_px, tray_camera

_PROMPT_MS = 350
# An assumption: what an SD card takes to sync a roll. CPU time leaves that out.
_SYNC_SECONDS = 0.02
_NO_PICTURE = np.zeros((1, 1, 3), np.uint8)


@dataclass(frozen=True)
class FrameCost:
    """In the Pi's seconds. The camera's thread was busy from `began` to `posted`, and left others `work`.

    If the frame brought a `throw`, that reached the lights after `to_light` of the work.
    """

    number: int
    began: float
    posted: float
    work: float
    throw: DetectedThrow | None
    to_light: float


class SlowCamera(FixedCamera):
    """Its clock runs `pace` times as fast as its thread's CPU time, and skips the waits for frames.

    Like picamera2, it keeps only the newest frame for a reader that is late. Its clock stands while
    `catch_up` lets the other threads deal with each frame, so that their work can be measured.
    """

    name = "slow camera"

    def __init__(self, catch_up: Callable[[], object]) -> None:
        self.pace = 1.0
        self.costs: list[FrameCost] = []
        self.lit: tuple[DetectedThrow, float] | None = None
        self._catch_up, self._rendering = catch_up, 0.0
        self._sittings: queue.Queue[Sitting | None] = queue.Queue()
        self._frames = self._play()

    def play(self, sitting: Sitting | None) -> None:
        """Returns when it has been played. None ends the evening."""
        self._sittings.put(sitting)
        if sitting:
            self._sittings.join()

    def read(self) -> Frame | None:
        """The next frame that the simulated Pi is in time for."""
        return next(self._frames, None)

    def _play(self) -> Iterator[Frame]:
        now = 0.0
        for sitting in iter(self._sittings.get, None):
            number = sitting.first
            while number < sitting.first + len(sitting.frames):
                frame, began = sitting.frames[number - sitting.first], max(now, number / FPS)
                self.lit, self._rendering = None, 0.0
                all_began, own_began = time.process_time(), time.thread_time()
                yield replace(frame, picture=partial(self._picture, frame))
                own = time.thread_time() - own_began
                now = began + (own - self._rendering) * self.pace
                self._catch_up()
                throw, lit = self.lit or (None, 0.0)
                work, to_light = ((each - all_began - own) * self.pace for each in (time.process_time(), lit))
                throw = throw and replace(throw, frame=number)
                self.costs.append(FrameCost(number, began, now, work, throw, to_light + _SYNC_SECONDS))
                number = max(number + 1, math.floor(now * FPS))
            self._sittings.task_done()

    def _picture(self, frame: Frame) -> Picture:
        began = time.thread_time()
        rendered = frame.picture()
        self._rendering += time.thread_time() - began
        return np.array(rendered)  # A Pi copies it out of the camera's buffer.


@click.command(help=__doc__)
@click.option("--throws", default=300, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option(
    "--baseline-ms", default=330.0, show_default=True, help="The Pi's time for tray bench's baseline."
)
def main(throws: int, seed: int, baseline_ms: float) -> None:
    cv2.setNumThreads(1)
    reader, paces = Reader(), []
    in_view: dict[Landing, int] = {}

    def read(picture: Picture, die_size: float | None) -> Reading:
        return Reading(()) if picture is _NO_PICTURE else reader.read(picture, die_size)

    # An upload is read only when the camera has nothing waiting.
    camera = SlowCamera(lambda: tray.live.read_upload(_NO_PICTURE))
    with (
        tempfile.TemporaryDirectory() as folder,
        _timed_lights(camera),
        running(Path(folder), camera, pin_factory=MockFactory(), read=read) as tray,
    ):
        for sitting in evening(throws, seed):
            if not in_view:
                _set_up(tray, sitting.frames[0])
            in_view.update(zip(sitting.landings, sitting.in_view, strict=True))
            camera.pace = baseline_ms / _own_baseline_ms()
            paces.append(camera.pace)
            camera.play(sitting)
        camera.play(None)
    verdict = judge([each.throw for each in camera.costs if each.throw], list(in_view))
    dropped = 1 - len(camera.costs) / (camera.costs[-1].number + 1)
    click.echo(f"A simulation, {statistics.median(paces):.1f} times as slow as this machine")
    click.echo(f"{len(in_view)} throws, {dropped:.1%} of frames dropped\n{verdict.report()}")
    for name, one_core in {"A core for each thread": False, "All threads on one core": True}.items():
        click.echo(name)
        _report_delays(verdict, in_view, _lit_at(camera.costs, one_core))
    sys.exit(verdict.failed)


def _own_baseline_ms() -> float:
    picture = load_picture((files("tray") / "demo" / "bench-6.jpg").read_bytes()).picture
    return statistics.median(cpu_ms(lambda: count_blobs(picture)) for _ in range(3))


def _set_up(tray: Tray, empty: Frame) -> None:
    die_share = float(die_size_px(tray_camera()) / tray_camera().width)
    tray.live.adopt(Setup(done=True, floor=find_floor(empty.small), die_share=die_share))


@contextmanager
def _timed_lights(camera: SlowCamera) -> Iterator[None]:
    """Until the roll is on the disk and the lights have been told. They do not wait for its photo."""
    land, follow, told = Table.land, LightSignaller.follow_table, 0.0

    def follow_and_note(signaller: LightSignaller, entry: Entry) -> None:
        nonlocal told
        follow(signaller, entry)
        told = time.process_time()

    def land_and_note(table: Table, throw: DetectedThrow, picture: Picture) -> None:
        began = time.process_time()
        land(table, throw, picture)
        table.catch_up()
        assert told > began, "the lights were not told of a throw"
        camera.lit = throw, told

    with (
        patch.object(LightSignaller, "follow_table", follow_and_note),
        patch.object(Table, "land", land_and_note),
    ):
        yield


def _lit_at(costs: list[FrameCost], one_core: bool) -> dict[DetectedThrow, float]:
    """Frames are followed in turn. With four cores and one Python lock, a Pi lies between the two cases."""

    def finish(began: float, work: float) -> float:
        index = bisect.bisect(costs, began, key=lambda each: each.posted)
        while one_core and index < len(costs) and costs[index].began < began + work:
            work += costs[index].posted - max(began, costs[index].began)
            index += 1
        return began + work

    lit_at, free_at = {}, 0.0
    for each in costs:
        began = max(free_at, each.posted)
        free_at = finish(began, each.work + _SYNC_SECONDS * bool(each.throw))
        if each.throw:
            lit_at[each.throw] = finish(began, each.to_light)
    return lit_at


def _report_delays(verdict: Verdict, in_view: dict[Landing, int], lit_at: dict[DetectedThrow, float]) -> None:
    for name, spans in verdict.spans(in_view).items():
        ms = np.array([1000 * (lit_at[throw] - frame / FPS) for frame, throw in spans])
        click.echo(
            f"  {name:25}median {np.median(ms):4.0f} ms, 95% within {np.percentile(ms, 95):4.0f} ms, "
            f"{np.mean(ms <= _PROMPT_MS):6.1%} within {_PROMPT_MS} ms"
        )


if __name__ == "__main__":
    main()
