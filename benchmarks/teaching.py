"""Taught faces, and a Wild Die known by its size, on rendered throws in our own tray."""

from collections import Counter
from collections.abc import Iterator, Sequence

import click
import cv2
import numpy as np

from tray.vision.reader import Reader
from tray.vision.reading import Die, Reading, Suspect
from tray.vision.teaching.taught import TaughtFace, as_taught
from tray.vision.wild import DiceColours, identify
from vision_models.training.render.arrays import Rng
from vision_models.training.render.bodies import Body, numeral_die, of_the_same_set, plain_die, with_logo
from vision_models.training.render.lettering import BY_CODE, crest
from vision_models.training.render.our_tray import die_size_px, scatter
from vision_models.training.tray_throws import SHOP_DICE, Group, random_group

_THROWS_A_GROUP = 10
_SIZES_MM = ((16, 20), (16, 22), (12, 16), (14, 20), (16, 12))


def _colours(rng: Rng) -> tuple[str, str]:
    return SHOP_DICE[str(rng.choice(list(SHOP_DICE)))]


def _found(group: Group, reading: Reading, body: Body) -> Die | Suspect | None:
    x, y = group.stage.camera.project(body.top_centre)
    return next((each for each in reading.things if np.hypot(each.x - x, each.y - y) < each.size / 2), None)


def _logo_up(body: Body) -> Body:
    face, (x, y, _) = body.model.emblem_face, body.position
    return body.model.lying(x, y, face, yaw=_yaw(body)) if face else body


def _yaw(body: Body) -> float:
    along = body.rotation @ body.model.shape.face_axes[0][body.top - 1]
    return float(np.arctan2(along[1], along[0]))


def face_outcomes(reader: Reader, seed: int) -> Iterator[tuple[str, str]]:
    """Each thing's kind, and what became of it. All are of one colour, and all numerals of one typeface.

    One logo of the two is taught, once, under other lamps and on another felt than the throws have.
    """
    rng = np.random.default_rng([seed, 4])
    classroom, group, colours = random_group(rng), random_group(rng), _colours(rng)
    numbered = numeral_die(*colours, numerals=BY_CODE.numerals(rng), ball=rng.uniform(1.55, 1.72))
    logos = [with_logo(plain_die(*colours), 6, crest(tips)) for tips in rng.permutation(range(4, 8))[:2]]
    lesson = logos[0].lying(rng.uniform(-90, 90), rng.uniform(-60, 60), 6, rng.uniform(0, 7))
    size = die_size_px(group.stage.camera)
    asked = _found(classroom, reader.read(classroom.picture(rng, [lesson]), size), lesson)
    taught = [TaughtFace(6, asked.signature)] if asked and asked.signature else []
    yield "a logo to teach", "taught" if taught else "asked about again"
    others = [of_the_same_set(numbered, faces) for faces in (8, 10, 12, 20)]
    for _ in range(_THROWS_A_GROUP):
        thrown = scatter(rng, [numbered] * 4 + logos * 3 + others, huddle=0.15)
        cocked, *bodies = (_logo_up(body) for body in thrown)
        cocked = cocked.leaning(rng.uniform(0, 7), rng.uniform(0.4, 0.75))
        reading = as_taught(reader.read(group.picture(rng, [cocked, *bodies]), size), taught)
        for body in (cocked, *bodies):
            thing = _found(group, reading, body)
            face = thing.face if isinstance(thing, Die) and thing.sure else None
            if body is cocked or any(body.model is each for each in others):
                yield "a cocked die" if body is cocked else "a d8 to d20", "SURE" if face else "not sure"
                continue
            known = bool(taught) and body.model is logos[0]
            kind = "a numeral" if body.model is numbered else "a taught logo" if known else "an untaught logo"
            right = face == body.top and kind != "an untaught logo"
            yield kind, "right" if right else "SURE AND WRONG" if face else "not sure"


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
