"""The reader on rendered throws of 1 to 30 dice in our own tray: pips, numerals and taught logos."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import cv2
import numpy as np

from tray.vision.reader import Reader
from tray.vision.reading import Reading
from tray.vision.teaching.taught import TaughtFace, as_taught
from tray.vision.wild import DiceColours, identify
from vision_models.training.render.arrays import Rng
from vision_models.training.render.bodies import Kind, Model
from vision_models.training.tray_throws import Group, random_group

_THROWS_A_GROUP = 20


def _rng(seed: int) -> Rng:
    return np.random.default_rng([seed, 3])


def _make(group: Group) -> str:
    models = group.plain, group.wild
    if any(each.emblem_face for each in models):
        return "with logos"
    return "with numerals" if any(each.kind is Kind.NUMERALS for each in models) else "pips alone"


def _alone(reader: Reader, group: Group, rng: Rng, model: Model, face: int, size: float | None) -> Reading:
    body = model.lying(rng.uniform(-90, 90), rng.uniform(-60, 60), face, rng.uniform(0, 2 * np.pi))
    return reader.read(group.picture(rng, [body]), size)


def _logos(reader: Reader, group: Group, rng: Rng, size: float) -> list[TaughtFace]:
    """Each logo is thrown alone, once, and the tray is told what it is."""
    return [
        TaughtFace(model.emblem_face, thing.signature)
        for model in (group.plain, group.wild)
        if model.emblem_face
        for thing in _alone(reader, group, rng, model, model.emblem_face, size).things
        if thing.signature
    ]


def faults(reader: Reader, seed: int) -> Iterator[set[str]]:
    """What went wrong with each throw of one group, which first teaches its dice by throwing one of each."""
    rng = _rng(seed)
    group = random_group(rng)
    plain, wild = (_alone(reader, group, rng, model, 5, None).dice[0] for model in (group.plain, group.wild))
    taught = _logos(reader, group, rng, wild.size)
    for _ in range(_THROWS_A_GROUP):
        bodies = group.throw(rng, int(rng.integers(1, 31)))
        reading = as_taught(reader.read(group.picture(rng, bodies), wild.size), taught)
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
    by_make = defaultdict[str, list[set[str]]](list)
    for seed in range(throws // _THROWS_A_GROUP):
        results = list(faults(reader, seed))
        by_make[_make(random_group(_rng(seed)))] += results
        by_make["all"] += results
    for make, results in sorted(by_make.items()):
        click.echo(f"{make}: {len(results)} throws, {results.count(set())} without fault")
        for name, count in Counter(name for each in results for name in each).most_common():
            click.echo(f"  {name}: {count} ({count / len(results):.2%})")


if __name__ == "__main__":
    main()
