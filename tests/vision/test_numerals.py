"""Numeral d6 are read like any other die, and no other shape of die is taken for one."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from PIL import ImageFont

from tray.vision.reading import Marking
from vision_models.training.render.bodies import numeral_die, of_the_same_set, plain_die
from vision_models.training.render.lettering import Numerals, printed
from vision_models.training.render.our_tray import scatter
from vision_models.training.render.strokes import Strokes
from vision_models.training.render.styles import random_numeral_die, random_other_die

UNMET = partial(printed, ImageFont.load_default(64))
STYLES = {
    "engraved, underlined 6": Numerals(),
    "flagged 1, dotted 6": Numerals(Strokes(flag=0.25, foot=True, open_four=True), six_mark="dot"),
    "a typeface that no net has met": Numerals(UNMET, height=0.65, six_mark=""),
}


def grid(model):
    """Every face, four times, each at another angle."""
    spots = [(column, row) for column in range(6) for row in range(4)]
    return [model.lying(34 * x - 85 + y, 36 * y - 54, x + 1, yaw=1.7 * y + 0.26 * x) for x, y in spots]


@pytest.mark.parametrize("numerals", STYLES.values(), ids=STYLES)
def test_every_face_at_any_rotation(read, numerals):
    reading = read(grid(numeral_die("#1c48b8", "#f4f4f4", numerals=numerals)))
    assert sorted(die.face for die in reading.dice) == sorted([1, 2, 3, 4, 5, 6] * 4)
    assert reading.sure


def test_small_narrow_numerals_are_right_and_mostly_sure(read):
    dice = read(
        grid(numeral_die("#1c48b8", "#f4f4f4", numerals=Numerals(UNMET, height=0.45, width=0.85)))
    ).dice
    assert [die.face for die in dice] == sorted([1, 2, 3, 4, 5, 6] * 4)
    assert sum(die.sure for die in dice) >= 16


def test_numerals_among_pips_with_no_size_given(reader, photograph):
    models = [numeral_die(), plain_die()] * 3
    bodies = [model.lying(30 * n - 75, 0, n + 1, yaw=n) for n, model in enumerate(models)]
    reading = reader.read(photograph(bodies))
    assert [die.face for die in reading.dice] == [1, 2, 3, 4, 5, 6]
    assert [die.look.marking for die in reading.dice] == [Marking.NUMERALS, Marking.PIPS] * 3
    assert reading.sure


def test_a_block_of_flush_black_numerals_is_right_and_mostly_sure(read):
    model = numeral_die("#1c1c1e", "#f0f0f0")
    bodies = [model.lying(n % 4 * 16, n // 4 * 16, n % 6 + 1, yaw=n * np.pi / 2) for n in range(12)]
    reading = read(bodies)
    assert sorted(die.face for die in reading.dice) == sorted(body.top for body in bodies)
    assert sum(die.sure for die in reading.dice) >= 8


def test_marbled_clear_and_ornate_dice_are_mostly_sure_and_never_wrongly(read):
    rng = np.random.default_rng(0)
    models = [random_numeral_die(rng, 16) for _ in range(30)]
    models = [
        replace(each, skin=replace(each.skin, clarity=0.6 * (n % 5 == 0))) for n, each in enumerate(models)
    ]
    bodies = [model.lying(n * 6.6 - 96, n % 5 * 28 - 56, n % 4 + 2, yaw=n) for n, model in enumerate(models)]
    camera_x = [640 + body.position[0] * 3.47 for body in bodies]
    sure = [die for die in read(bodies).dice if die.sure]
    assert [die.face for die in sure] == [
        bodies[np.abs(np.subtract(camera_x, die.x)).argmin()].top for die in sure
    ]
    assert len(sure) >= 23


@pytest.mark.parametrize("faces", [4, 8, 10, 12, 20])
def test_another_shape_that_shows_1_to_6_is_no_d6(read, faces):
    rng = np.random.default_rng(faces)
    reading = read(scatter(rng, [random_other_die(rng, 16, faces) for _ in range(20)], huddle=0))
    assert [die for die in reading.dice if die.sure] == []
    assert len(reading.things) > 10


@pytest.mark.parametrize("faces", [8, 10])
def test_nor_is_one_from_a_set_of_plain_dice_wherever_it_lies(read, faces):
    other = of_the_same_set(numeral_die("#e8c818", "#141414", numerals=Numerals(UNMET)), faces)
    for seed in range(3):
        reading = read(scatter(np.random.default_rng(seed), [other] * 30, huddle=0))
        assert len(reading.things) > 20
        assert [die for die in reading.dice if die.sure] == []
