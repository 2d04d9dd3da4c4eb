"""Throws that blob counters get wrong must be read right, and surely."""

import itertools
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.reading import faults
from benchmarks.teaching import size_outcomes
from vision_models.training.render.bodies import plain_die
from vision_models.training.render.lighting import Lamp, Lighting
from vision_models.training.render.our_tray import die_size_px, scatter, tray_camera
from vision_models.training.render.skins import Pips

WHITE, BLACK = plain_die(), plain_die("#1c1c1e", "#f0f0f0")


def all_six(model, y=0):
    return [model.lying(30 * face - 105, y, face, yaw=face * 0.4) for face in range(1, 7)]


def assert_sure_of(reading, bodies):
    assert sorted(die.face for die in reading.dice) == sorted(body.top for body in bodies)
    assert [die.doubt for die in reading.dice] == [None] * len(bodies)
    assert reading.sure


@pytest.mark.parametrize("model", [WHITE, BLACK, plain_die(ball=1.73)], ids=["white", "black", "sharp"])
def test_every_pair_of_faces_flush_together(read, model):
    pairs = list(itertools.combinations_with_replacement(range(1, 7), 2))
    bodies = [
        model.lying(n % 5 * 46 - 100 + side * 16, n // 5 * 32 - 64, face)
        for n, pair in enumerate(pairs)
        for side, face in enumerate(pair)
    ]
    assert_sure_of(read(bodies), bodies)


@pytest.mark.parametrize(("columns", "rows"), [(7, 1), (2, 2), (4, 3)])
def test_chains_and_blocks(read, columns, rows):
    faces = iter(np.random.default_rng(columns).integers(1, 7, columns * rows))
    bodies = [WHITE.lying(16 * x - 40, 16 * y - 20, next(faces)) for x in range(columns) for y in range(rows)]
    assert_sure_of(read(bodies), bodies)


@pytest.mark.parametrize("count", [3, 4])
def test_the_hole_between_dice_is_no_pip(read, count):
    pinwheel = [complex(9.5, 6.5) * 1j**n for n in range(count)]
    bodies = [WHITE.lying(at.real, at.imag, face) for at, face in zip(pinwheel, (1, 2, 1, 4), strict=False)]
    assert_sure_of(read(bodies, felt="#151515"), bodies)


@pytest.mark.parametrize("model", [WHITE, BLACK], ids=["white", "black"])
@pytest.mark.parametrize(
    "lighting",
    [Lighting(0.4, (Lamp(1, 0.55, 0.6, 0.1),)), Lighting(0.15, (Lamp(0.5, 1.25, 1.3, 0.08),))],
    ids=["highlights in the pips", "hard side light"],
)
def test_harsh_light(read, model, lighting):
    assert_sure_of(read(all_six(model), lighting=lighting), all_six(model))


@pytest.mark.parametrize("face", [2, 4, 6])
def test_a_highlight_between_the_pips_is_never_counted(read, face):
    def glint(light):
        y, x = np.ogrid[-359.5:360, -639.5:640]
        return light + np.exp(-(x * x + y * y) / 14, dtype=np.float32)[..., None] * 1.5

    reading = read([BLACK.lying(0, 0, face)], relight=glint)
    assert len(reading.dice) == 1
    assert reading.dice[0].face == face or not reading.sure


@pytest.mark.parametrize("degrees", [0, 15])
def test_dice_in_the_corners_show_their_sides(read, degrees):
    corners = itertools.product((-116, 116), (-78, 78))
    bodies = [WHITE.lying(x, y, face) for (x, y), face in zip(corners, (1, 2, 3, 6), strict=True)]
    assert_sure_of(read(bodies, tilt=np.radians(degrees)), bodies)


def test_light_and_dark_pips_on_dark_felt(read):
    bodies = all_six(WHITE, -30) + all_six(BLACK) + all_six(plain_die("#303034", "#c01818"), 30)
    assert_sure_of(read(bodies, felt="#1a1a1a"), bodies)


def test_a_large_red_one_and_close_set_pips(read):
    bodies = all_six(plain_die(pip="#c01818", pips=Pips(one_radius=0.42, four_spacing=0.33, two=(0, 0.36))))
    assert_sure_of(read(bodies), bodies)


@pytest.mark.parametrize("body", ["#e02020", "#30c060", "#e8e8e8"])
def test_translucent_dice_are_right_or_in_doubt(read, body):
    reading = read(all_six(plain_die(body, "#f4f4f4", clarity=0.85)), felt="#77777a")
    assert reading.dice
    assert [die.face for die in reading.dice] == [1, 2, 3, 4, 5, 6] or not reading.sure


@pytest.mark.parametrize("gain", [0.5, (0.3, 0.48, 0.65)], ids=["halved", "halved and warm"])
def test_a_change_of_light(read, gain):
    assert_sure_of(read(all_six(WHITE), gain=gain), all_six(WHITE))


def test_sixty_dice(read):
    bodies = scatter(np.random.default_rng(3), [WHITE, BLACK] * 30)
    assert_sure_of(read(bodies), bodies)


@pytest.mark.parametrize("hint", [None, 0.6, 1, 1.7])
def test_place_and_size_are_the_top_faces_whatever_size_is_expected(reader, photograph, hint):
    camera, bodies = tray_camera(), all_six(WHITE, 40)
    reading = reader.read(photograph(bodies), hint and hint * die_size_px(camera))
    assert_sure_of(reading, bodies)
    for die, body in zip(reading.dice, bodies, strict=True):
        assert (die.x, die.y) == pytest.approx(camera.project(body.top_centre), abs=3)
        assert die.size == pytest.approx(die_size_px(camera), rel=0.12)


def test_dice_of_different_sizes(read):
    bodies = all_six(plain_die(edge_mm=12), -30) + all_six(plain_die(edge_mm=19), 30)
    assert_sure_of(read(bodies), bodies)


def test_a_throw_of_nothing_but_ones(reader, photograph):
    bodies = [replace(body, rotation=WHITE.lying(0, 0, 1).rotation) for body in all_six(WHITE)]
    assert_sure_of(reader.read(photograph(bodies)), bodies)


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2), (30, 30)])
@pytest.mark.parametrize("die_size", [None, 8, 10_000])
def test_a_picture_too_small_for_dice(reader, shape, die_size):
    assert reader.read(np.zeros((*shape, 3), np.uint8), die_size).dice == ()


def test_random_throws_with_taught_dice(reader):
    assert set().union(*faults(reader, seed=1000)) <= {"in doubt"}


def test_flush_twos_that_the_finder_takes_for_one(reader):
    assert set().union(*faults(reader, seed=38)) <= {"in doubt"}


@pytest.mark.parametrize(
    "seed", [85, 19], ids=["black dice flush on black felt", "a logo that fills its face"]
)
def test_a_die_that_is_hard_to_see_is_not_left_out_of_a_sure_total(reader, seed):
    throws = list(faults(reader, seed))
    assert not any("silently wrong" in each for each in throws)
    assert throws.count(set()) >= 15


def test_a_small_die_against_a_much_larger_one(reader):
    outcomes = [outcome for _, outcome in size_outcomes(reader, seed=11)]
    assert set(outcomes) <= {"right", "not sure"}
    assert outcomes.count("right") >= 8
