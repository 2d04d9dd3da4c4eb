"""Follows a scripted evening of rendered throws. Exits 1 if any is missed, doubled or invented.

It needs pybullet. A throw costs about two seconds, nearly all of it rendering.
"""

import functools
import itertools
import statistics
import sys
from collections.abc import Iterator

import click

from tray.camera.camera import Frame, frame_of
from tray.throws.pipeline import Pipeline, throws_in
from tray.vision.reader import Reader
from tray.vision.reading import Picture
from vision_models.training.motion.evening import sitting
from vision_models.training.motion.film import Film
from vision_models.training.motion.judge import judge
from vision_models.training.motion.light import LIGHTS, Light, grain
from vision_models.training.motion.moments import FPS, Moment
from vision_models.training.motion.script import Script
from vision_models.training.motion.truth import Landing, knowing, read_truth

_THROWS_A_SITTING = 5


@click.command()
@click.option("--throws", default=300, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--perfect-reader", is_flag=True, help="Take faces from the script, not from the nets.")
def main(throws: int, seed: int, perfect_reader: bool) -> None:
    landings: list[Landing] = []
    tracker = Pipeline(read_truth if perfect_reader else Reader().read)
    verdict = judge(list(throws_in(_frames(throws, seed, landings), tracker)), landings)
    click.echo(f"{len(landings)} throws")
    for kind in ("missed", "doubled", "phantom", "silently_wrong", "in_doubt"):
        frames = getattr(verdict, kind)
        click.echo(f"{kind.replace('_', ' '):15}{len(frames):4}" + f"  at frames {frames}" * bool(frames))
    delays = sorted(1000 * each / FPS for each in verdict.delays)
    prompt = sum(each <= 250 for each in delays)
    click.echo(f"rest to announcement: median {statistics.median(delays):.0f} ms, {prompt} within 250 ms")
    sys.exit(bool(verdict.missed or verdict.doubled or verdict.phantom))


def _frames(throws: int, seed: int, landings: list[Landing]) -> Iterator[Frame]:
    """Adds to `landings` as it goes. As on a Pi, the full picture is made only when it is asked for."""
    small, full, number = Film(480), Film(1280), 0
    lights: list[Light] = [*LIGHTS.values(), *[lambda picture, time: picture] * 2]

    def expose(film: Film, moment: Moment, light: Light, time: float) -> Picture:
        picture, visible = film.shoot(moment)
        return knowing(grain(light(picture, time), time), visible)

    for index, light in zip(range(0, throws, _THROWS_A_SITTING), itertools.cycle(lights)):
        script = Script(seed * 100_000 + index)
        sitting(script, min(_THROWS_A_SITTING, throws - index))
        landings += [
            Landing(each.released + number, each.rested + number, each.faces, each.wild)
            for each in script.landings
        ]
        for moment in script.moments:
            time, number = number / FPS, number + 1
            preview = frame_of(expose(small, moment, light, time), time).small
            yield Frame(time, preview, functools.partial(expose, full, moment, light, time))


if __name__ == "__main__":
    main()
