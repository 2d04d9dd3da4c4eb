"""Pictures that a tray never takes, but people upload."""

import numpy as np
import pytest

from tray.vision.reading import Doubt
from vision_models.training.render.bodies import numeral_die, plain_die
from vision_models.training.render.lettering import BY_CODE
from vision_models.training.render.optics import develop
from vision_models.training.render.our_tray import DIFFUSE, die_size_px, tray_camera
from vision_models.training.render.pinhole import Pinhole
from vision_models.training.render.prints import cup
from vision_models.training.render.stage import Stage
from vision_models.training.render.styles import casino_die

WHITE = plain_die()


@pytest.mark.parametrize("face", [1, 4, 6])
def test_a_die_cut_by_a_corner_is_not_left_out_of_a_sure_total(reader, photograph, face):
    cut = WHITE.lying(60, -40, face)
    x, y = tray_camera().project(cut.top_centre).astype(int) + 8
    picture = photograph([WHITE.lying(0, 10, 2), WHITE.lying(-40, -10, 5), cut])[:y, :x]
    for turns in range(4):
        reading = reader.read(np.ascontiguousarray(np.rot90(picture, turns)))
        assert [each.doubt for each in reading.things if each.doubt] == [Doubt.CUT_OFF]


@pytest.mark.parametrize("seed", range(6))
def test_a_die_in_a_cup_is_read_and_the_cup_is_not(reader, seed):
    camera, floor = Pinhole(320, 320, 1000, 300, 0), np.full((320, 320, 3), 120, np.uint8)
    cup(floor, np.random.default_rng(seed), (160, 160), 110)
    stage = Stage.bare(camera, DIFFUSE, (floor / np.float32(255)) ** 2.2)
    reading = reader.read(develop(stage.holding([WHITE.lying(4, -3, seed + 1, seed)]).light, 1, 0.7))
    assert ([die.face for die in reading.dice], reading.sure) == ([seed + 1], True)


def test_a_casinos_print_is_no_pip(read):
    rng = np.random.default_rng(0)
    faces = [1, 2, 4, 6] * 3
    bodies = [
        casino_die(rng, 19, BY_CODE).lying(n * 17 - 95, n % 3 * 40 - 40, face, n)
        for n, face in enumerate(faces)
    ]
    dice = read(bodies).dice
    assert [die.face for die in dice] == faces
    assert sum(die.sure for die in dice) >= 10


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("degrees", [22, 32])
def test_flat_dice_under_a_tilted_camera_are_not_cocked(reader, photograph, degrees, count):
    bodies = [WHITE.lying(30 * n - 50, 25 * (n % 2), n + 2, n + 0.3) for n in range(count)]
    reading = reader.read(photograph(bodies, tilt=np.radians(degrees)))
    assert ([die.face for die in reading.dice], reading.sure) == ([body.top for body in bodies], True)


@pytest.mark.parametrize("model", [WHITE, numeral_die("#1c48b8", "#f4f4f4")], ids=["pips", "numerals"])
@pytest.mark.parametrize("edges", [1.0, 1.3])
@pytest.mark.parametrize("face", [1, 3, 6])
def test_a_die_that_fills_the_picture_is_never_no_dice(reader, photograph, model, face, edges):
    reach = round(die_size_px(tray_camera()) * edges / 2)
    picture = photograph([model.lying(0, 0, face)])[360 - reach : 360 + reach, 640 - reach : 640 + reach]
    reading = reader.read(np.ascontiguousarray(picture))
    assert [die.face for die in reading.dice] == [face] or not reading.sure
