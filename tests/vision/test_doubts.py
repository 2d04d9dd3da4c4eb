"""What cannot be read is said so, of the die concerned and of no other."""

import numpy as np
import pytest

from tray.vision.reading import Doubt
from vision_models.training.render import clutter
from vision_models.training.render.bodies import plain_die
from vision_models.training.render.our_tray import scatter, tray_camera
from vision_models.training.render.styles import random_other_die

WHITE = plain_die()
FLAT = [WHITE.lying(-70, 30, 2, 0.3), WHITE.lying(-30, -45, 5, 1.0), WHITE.lying(-5, 50, 6, 0.7)]


def doubts(reading):
    """Checks that the flat dice, which lie to the left, are sure, and gives the doubts about the rest."""
    assert [(die.face, die.doubt) for die in reading.dice[:3]] == [(2, None), (5, None), (6, None)]
    return [each.doubt for each in (*reading.dice[3:], *reading.suspects) if each.doubt]


@pytest.mark.parametrize("degrees", [25, 35, 43])
@pytest.mark.parametrize(("x", "y", "towards"), [(114, 10, np.pi), (60, 79, -np.pi / 2)], ids=["end", "side"])
def test_a_die_leaning_on_the_wall(read, x, y, towards, degrees):
    assert doubts(read([*FLAT, WHITE.lying(x, y, 4).leaning(towards, np.radians(degrees))])) == [Doubt.COCKED]


def test_a_die_leaning_on_another(read):
    reading = read([*FLAT, WHITE.lying(40, 0, 3), WHITE.lying(58, 0, 4).leaning(0, 0.5)])
    assert doubts(reading) == [Doubt.COCKED]
    assert [(die.face, die.sure) for die in reading.dice[3:]] == [(3, True), (4, False)]


@pytest.mark.parametrize(("aside", "yaw"), [(2, 0.6), (6, 0.2)])
def test_stacked_dice(read, aside, yaw):
    stack = [WHITE.lying(60, 20, 3), WHITE.lying(60 + aside, 20, 4, yaw).raised(16)]
    assert set(doubts(read(FLAT + stack))) == {Doubt.COCKED}


@pytest.mark.parametrize(("shown", "expected"), [(0.45, [Doubt.CUT_OFF]), (0.7, [Doubt.CUT_OFF]), (1.05, [])])
@pytest.mark.parametrize("face", [1, 2, 5])
def test_a_die_cut_by_any_edge_of_the_frame(reader, photograph, face, shown, expected):
    cut = WHITE.lying(60, 0, face)
    edge = int(tray_camera().project(cut.top_centre)[0] + (shown - 0.5) * 55)
    picture = photograph([*FLAT, cut])[:, :edge]
    for turns in range(4):
        reading = reader.read(np.ascontiguousarray(np.rot90(picture, turns)), 55)
        assert [each.doubt for each in (*reading.dice, *reading.suspects) if each.doubt] == expected


def test_glare_that_hides_pips(read):
    die = plain_die("#1c48b8", "#f4f4f4").lying(60, 0, 5)
    x, y = tray_camera().project(die.top_centre)

    def glare(light):
        rows, columns = np.ogrid[:720, :1280]
        return (
            light + np.exp(-((columns - x - 11) ** 2 + (rows - y - 9) ** 2) / 110).astype("f")[..., None] * 3
        )

    assert doubts(read([*FLAT, die], relight=glare)) == [Doubt.GLARE]


def test_a_picture_far_out_of_focus(read):
    reading = read([*FLAT, WHITE.lying(60, 0, 6)], blur=6.5)
    assert Doubt.BLURRED in [each.doubt for each in (*reading.dice, *reading.suspects)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("faces", [6, 20], ids=["signs", "d20"])
def test_a_die_with_no_face_among_the_dice(read, faces, seed):
    other = random_other_die(np.random.default_rng(seed), 16, faces).lying(60, 0)
    assert len(doubts(read([*FLAT, other]))) == 1


def test_an_empty_tray(reader, photograph):
    for die_size in (None, 55):
        reading = reader.read(photograph([]), die_size)
        assert (reading.dice, reading.sure) == ((), True)


@pytest.mark.parametrize(
    ("make", "count"),
    [
        (clutter.coin, 4),
        (clutter.crumb, 20),
        (clutter.pencil, 1),
        (lambda rng: random_other_die(rng, 16, 20), 2),
    ],
    ids=["coins", "crumbs", "pencil", "d20"],
)
def test_other_things_are_no_roll(read, make, count):
    rng = np.random.default_rng(5)
    assert read(scatter(rng, [make(rng) for _ in range(count)])).dice == ()
