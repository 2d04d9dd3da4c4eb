"""What watching the tray costs: CPU time a frame, idle and in play, and memory as an evening goes on."""

import itertools
import resource
import time
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import click

from tray.camera.camera import Frame
from tray.camera.recording import Recording
from tray.live.timing import idle_ms
from tray.throws.lookout.lookout import Lookout
from tray.throws.pipeline import Pipeline, throws_in
from tray.vision.reader import Reader
from vision_models.training.motion.light import flicker, grain

_DEMO = Path(str(files("tray") / "demo" / "demo.mp4"))
_THROWS_A_LOOP = 8


@click.command(help=__doc__)
@click.option("--loops", default=5, show_default=True, help="Of the demo's recording.")
def main(loops: int) -> None:
    recording = Recording(_DEMO, loop=True)
    recording.open()
    frames = iter(recording.read, None)
    click.echo(f"idle frame                 {idle_ms(_DEMO):6.2f} ms")
    click.echo(f"idle frame, flicker bands  {_flickering_ms(next(frames)):6.2f} ms")
    count, decoding, started = 0, 0.0, time.process_time()

    def timed() -> Iterator[Frame]:
        nonlocal count, decoding
        while True:
            before = time.process_time()
            frame = next(frames)
            count, decoding = count + 1, decoding + time.process_time() - before
            yield frame

    for number, _ in itertools.groupby(throws_in(timed(), Pipeline(Reader().read)), lambda each: each.number):
        if number % _THROWS_A_LOOP == 0:
            megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            click.echo(f"peak memory, {number:4} throws   {megabytes:6.1f} MB")
        if number == loops * _THROWS_A_LOOP:
            break
    click.echo(
        f"mean frame in play         {(time.process_time() - started - decoding) / count * 1000:6.2f} ms"
    )


def _flickering_ms(first: Frame) -> float:
    times = [number / 30 for number in range(300)]
    frames = [Frame(each, grain(flicker(first.small, each), each), first.picture) for each in times]
    lookout, started = Lookout(frames[0]), time.process_time()
    for number, frame in enumerate(frames):
        lookout.see(number, frame)
    return (time.process_time() - started) / len(frames) * 1000


if __name__ == "__main__":
    main()
