"""`tray bench`: how fast this machine reads dice, beside a plain blob counter."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from importlib.resources import as_file, files
from pathlib import Path

import click
import cv2
from gpiozero.pins.mock import MockFactory

from tray.app.wiring import running
from tray.labelled.pictures import load_picture
from tray.live.timing import announcement_ms, idle_ms
from tray.throws.throw import DetectedThrow
from tray.vision.reader import Reader
from tray.vision.reading import Picture
from tray.vision.wild import identify

_DEMO = files("tray") / "demo"
_COUNTS = (6, 20, 60)
_DIE_PX = 55


@click.command()
@click.option(
    "--repeats", type=click.IntRange(1, 1000), default=15, help="Each time is the median of so many."
)
def bench(repeats: int) -> None:
    """Measure the reader and the live tray on this machine. It needs no camera."""
    cv2.setNumThreads(1)
    frames = {count: load_picture((_DEMO / f"bench-{count}.jpg").read_bytes()).picture for count in _COUNTS}
    reader = Reader()
    jobs = {
        "Baseline: grey, median blur, blobs": partial(count_blobs, frames[6]),
        **{f"{n} dice, size known": partial(_read, reader, frames[n], _DIE_PX) for n in _COUNTS},
        "6 dice, size unknown": partial(_read, reader, frames[6], None),
    }
    # In turns, so that a machine that warms up or slows down does so for all alike.
    rounds = [[cpu_ms(job) for job in jobs.values()] for _ in range(repeats)]
    times = [statistics.median(each) for each in zip(*rounds, strict=True)]
    click.echo(f"Reading a 1280 × 960 frame, CPU time on one thread, OpenCV {cv2.__version__}")
    for name, ms in zip(jobs, times, strict=True):
        click.echo(f"  {name:36}{ms:8.1f} ms {ms / times[0]:6.2f} of the baseline")
    with as_file(_DEMO / "demo.mp4") as video:
        click.echo("Watching the demo's recording")
        click.echo(f"  {'An idle frame, CPU time':36}{idle_ms(video):8.2f} ms")
        click.echo(f"  {'From rest to LED':36}{_rest_to_led_ms(video):8.0f} ms")


def count_blobs(frame: Picture) -> None:
    """The baseline against which machines are compared: the simplest way to count pips."""
    detector = cv2.SimpleBlobDetector_create()  # type: ignore[attr-defined]
    detector.detect(cv2.medianBlur(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), 7))


def _read(reader: Reader, frame: Picture, die_size: float | None) -> None:
    identify(reader.read(frame, die_size).dice)


def cpu_ms(job: Callable[[], None]) -> float:
    """The CPU time of the job's second run. The first pays for a change of frame size; a tray has none."""
    job()
    started = time.process_time()
    job()
    return (time.process_time() - started) * 1000


def _rest_to_led_ms(video: Path) -> float:
    """The time until the roll is stored and the lights are told. Mock pins spare a running tray's LEDs."""
    with tempfile.TemporaryDirectory() as folder, running(Path(folder), pin_factory=MockFactory()) as tray:

        def land(throw: DetectedThrow, picture: Picture) -> None:
            tray.table.land(throw, picture)
            tray.table.catch_up()

        return announcement_ms(video, land)
