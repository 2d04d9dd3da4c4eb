"""Dice that have come to rest are spoken of within two seconds, whatever else goes on in the picture."""

import itertools

import cv2
import numpy as np
import pytest

from tests.recordings.player import frames_of, read_truth, truth_of
from tray.camera.camera import frame_of
from tray.throws.pipeline import Pipeline, throws_in
from vision_models.training.motion.light import grain
from vision_models.training.motion.moments import FPS
from vision_models.training.motion.truth import knowing

SKIN = (130, 160, 215)


def watch(scene, paint, *, until=None, lead_in=0, seconds=8):
    """The scene up to frame `until`, between held pictures. Frames count from the scene's start."""
    filmed = [frame.picture() for frame in itertools.islice(frames_of(scene), until)]
    pictures = itertools.chain([filmed[0]] * lead_in, filmed, itertools.repeat(filmed[-1]))

    def frames():
        for number, picture in zip(range(lead_in + seconds * FPS), pictures, strict=False):
            painted = np.array(picture)
            paint(painted, number - lead_in)
            yield frame_of(knowing(grain(painted, number / FPS), picture.dice), number / FPS)

    return [(each.frame - lead_in, each) for each in throws_in(frames(), Pipeline(read_truth))]


def faces(throw):
    return tuple(sorted(die.face for die in throw.dice))


def sway(number, reach):
    return round(reach * np.sin(number / 2))


def fidgeting_fingers(picture, number):
    cv2.ellipse(picture, (0, 300 + sway(number, 12)), (110, 45), 0, 0, 360, SKIN, -1)


def pets_tail(picture, number):
    cv2.circle(picture, (60, 180 + sway(number, 110)), 14, (230, 230, 230), -1)


def tapping_pencil(picture, number):
    cv2.circle(picture, (60, 60 + sway(number, 12)), 10, (30, 220, 240), -1)


@pytest.mark.parametrize(
    ("scene", "paint"),
    [("complication", pets_tail), ("set_down", fidgeting_fingers), ("dropped", fidgeting_fingers)],
)
def test_something_that_never_keeps_still_holds_nothing_back(scene, paint):
    truth = truth_of(scene)
    lying = truth.visible(truth.pauses[-1])
    landed = min(frame for frame, dice in truth.dice.items() if dice == lying)
    lines = watch(scene, lambda picture, number: number > 10 and paint(picture, number), seconds=6)
    assert {throw.number for _, throw in lines} == {1}
    assert lines[0][0] <= landed + 2 * FPS
    assert faces(lines[0][1]) == tuple(sorted(each.face for each in lying))


def test_a_small_thing_that_has_moved_for_longer_than_a_die_can_spin_is_ignored():
    [landing] = truth_of("complication").landings
    [(frame, throw)] = watch("complication", tapping_pencil, lead_in=9 * FPS, seconds=3)
    assert (faces(throw), throw.sure) == (landing.faces, True)
    assert frame <= landing.rested + 7


def test_dice_beside_a_hand_that_never_leaves_are_asked_about():
    [landing] = truth_of("lingering").landings
    lines = watch("lingering", lambda *_: None, until=landing.rested + 10, seconds=5)
    frame, throw = lines[-1]
    assert (throw.number, len(throw.dice), throw.unclear) == (1, len(landing.faces), True)
    assert frame <= landing.rested + 2 * FPS


@pytest.mark.parametrize("scene", ["complication", "handfuls"])
def test_dice_so_large_that_they_are_shaped_like_hands_are_thrown_all_the_same(scene):
    pipeline = Pipeline(read_truth)
    pipeline.die_share = 0.008
    landing = truth_of(scene).landings[0]
    throw = next(throws_in(frames_of(scene, grain), pipeline))
    assert faces(throw) == landing.faces
    assert throw.frame <= landing.rested + 10
