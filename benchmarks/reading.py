"""The reader on rendered throws of 1 to 30 dice in our own tray, with the Wild Die taught."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from tray.vision.reader import Reader
from tray.vision.wild import DiceColours, identify
from vision_models.training.tray_throws import random_group

_THROWS_A_GROUP = 20


def faults(reader: Reader, seed: int) -> Iterator[set[str]]:
    """What went wrong with each throw of one group, which first teaches its dice by throwing one of each."""
    rng = np.random.default_rng([seed, 3])
    group = random_group(rng)
    plain, wild = (
        reader.read(group.picture(rng, [model.lying(rng.uniform(-90, 90), rng.uniform(-60, 60), 5)])).dice[0]
        for model in (group.plain, group.wild)
    )
    for _ in range(_THROWS_A_GROUP):
        bodies = group.throw(rng, int(rng.integers(1, 31)))
        reading = reader.read(group.picture(rng, bodies), wild.size)
        exact = sorted(die.face for die in reading.dice) == sorted(body.top for body in bodies)
        identity = identify(reading.dice, [DiceColours(None, plain.look, wild.look)])
        x, y = group.stage.camera.project(bodies[0].top_centre)
        found = [
            np.hypot(reading.dice[n].x - x, reading.dice[n].y - y) < wild.size / 2 for n in identity.wild
        ]
        checks = {
            "not exact": not exact,
            "silently wrong": reading.sure and not exact,
            "in doubt": not reading.sure,
            "Wild Die not right": found != [True],
            "Wild Die in doubt": not identity.sure,
        }
        yield {name for name, failed in checks.items() if failed}


@click.command()
@click.option("--throws", default=2000)
@click.option("--nets", type=click.Path(exists=True, path_type=Path))
def main(throws: int, nets: Path | None) -> None:
    cv2.setNumThreads(1)
    reader = Reader(nets)
    results = [each for seed in range(throws // _THROWS_A_GROUP) for each in faults(reader, seed)]
    click.echo(f"{len(results)} throws, {results.count(set())} without fault")
    for name, count in Counter(name for each in results for name in each).most_common():
        click.echo(f"{name}: {count} ({count / len(results):.2%})")


if __name__ == "__main__":
    main()
