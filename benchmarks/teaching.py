"""Taught faces, and a Wild Die known by its size, on rendered throws in our own tray."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import click
import cv2
import numpy as np

from tray.vision.reader import Reader
from tray.vision.reading import Die, Reading, Suspect
from tray.vision.teaching.taught import TaughtFace, TaughtFaces, as_taught, with_answer
from tray.vision.wild import DiceColours, identify
from vision_models.training.render.arrays import Rng
from vision_models.training.render.bodies import Body, cube, marked_die, plain_die, with_logo
from vision_models.training.render.our_tray import die_size_px, scatter
from vision_models.training.render.skins import crest, numerals
from vision_models.training.tray_throws import SHOP_DICE, Group, random_group

_THROWS_A_GROUP = 10
_SIZES_MM = ((16, 20), (16, 22), (12, 16), (14, 20), (16, 12))


def _colours(rng: Rng) -> tuple[str, str]:
    return SHOP_DICE[str(rng.choice(list(SHOP_DICE)))]


def _found(group: Group, reading: Reading, body: Body) -> Die | Suspect | None:
    x, y = group.stage.camera.project(body.top_centre)
    return next((each for each in reading.things if np.hypot(each.x - x, each.y - y) < each.size / 2), None)


def face_outcomes(reader: Reader, seed: int) -> Iterator[tuple[str, str]]:
    """Each thing's kind, and what became of it. All are of one colour, and all numerals of one typeface.

    Half of the marks are taught, once each, under other lamps and on another felt than the throws have.
    """
    rng = np.random.default_rng([seed, 4])
    classroom, group, colours = random_group(rng), random_group(rng), _colours(rng)
    marks = numerals(int(rng.choice([0, 2, 3, 4])), int(rng.integers(2, 5)), rng.uniform(1.1, 1.9))
    numbered = replace(marked_die(marks, *colours), shape=cube(16, 0.16, rng.uniform(1.45, 1.72)))
    logos = [with_logo(plain_die(*colours), 6, crest(tips)) for tips in rng.permutation(range(4, 8))[:2]]
    lessons = [(logos[0], 6), *((numbered, int(face) + 1) for face in rng.permutation(6)[:3])]
    bodies = [
        model.lying(45 * n - 70, 25 * n - 40, face, rng.uniform(0, 7))
        for n, (model, face) in enumerate(lessons)
    ]
    size = die_size_px(group.stage.camera)
    reading, known = reader.read(classroom.picture(rng, bodies), size), set()
    taught: TaughtFaces = ()
    for body in bodies:
        thing = _found(classroom, reading, body)
        yield "a face to teach", "taught" if thing and thing.signature else "asked about again"
        if thing and thing.signature:
            taught = with_answer(taught, TaughtFace(body.top, thing.signature))
            known.add((id(body.model), body.top))
    others = [marked_die(marks, *colours, faces) for faces in (8, 10, 12, 20)]
    for _ in range(_THROWS_A_GROUP):
        cocked, *bodies = scatter(rng, [numbered] * 7 + logos * 2 + others, huddle=0.15)
        cocked = cocked.leaning(rng.uniform(0, 7), rng.uniform(0.4, 0.75))
        reading = as_taught(reader.read(group.picture(rng, [cocked, *bodies]), size), taught)
        for body in (cocked, *bodies):
            thing = _found(group, reading, body)
            face = thing.face if isinstance(thing, Die) and thing.sure else None
            if body is cocked or any(body.model is each for each in others):
                yield "a cocked die" if body is cocked else "a d8 to d20", "SURE" if face else "not sure"
                continue
            marked = body.model is numbered or body.top == 6
            kind = "a taught face" if (id(body.model), body.top) in known else "an untaught face"
            right = face == body.top and (kind == "a taught face" or not marked)
            yield kind if marked else "pips", "right" if right else "SURE AND WRONG" if face else "not sure"


def size_outcomes(reader: Reader, seed: int) -> Iterator[tuple[str, str]]:
    """The same for throws of 1 to 12 dice of one colour, read at the size of either kind."""
    rng = np.random.default_rng([seed, 5])
    colours, sizes = _colours(rng), _SIZES_MM[seed % len(_SIZES_MM)]
    group = Group(random_group(rng).stage, *(plain_die(*colours, edge_mm=each) for each in sizes))
    both: Sequence[Die] = [
        reader.read(group.picture(rng, [model.lying(rng.uniform(-90, 90), rng.uniform(-60, 60), 5)])).dice[0]
        for model in (group.plain, group.wild)
    ]
    for throw in range(_THROWS_A_GROUP):
        bodies = group.throw(rng, int(rng.integers(1, 13)))
        reading = reader.read(group.picture(rng, bodies), both[throw % 2].size)
        identity = identify(reading.dice, [DiceColours(None, both[0].look, both[1].look)])
        right = [reading.dice[n] for n in identity.wild] == [_found(group, reading, bodies[0])]
        right &= sorted(die.face for die in reading.dice) == sorted(body.top for body in bodies)
        sure = reading.sure and identity.sure
        yield (
            "a throw with a Wild Die by size",
            "not sure" if not sure else "right" if right else "SURE AND WRONG",
        )


@click.command()
@click.option("--groups", default=40)
def main(groups: int) -> None:
    cv2.setNumThreads(1)
    reader = Reader()
    measures = face_outcomes, size_outcomes
    counts = Counter(each for seed in range(groups) for measure in measures for each in measure(reader, seed))
    for (kind, outcome), count in sorted(counts.items()):
        click.echo(f"{kind:32} {outcome:18} {count:6}")


if __name__ == "__main__":
    main()
