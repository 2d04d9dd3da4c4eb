"""What a driver of the pipeline relies on, on one thread or on two."""

from dataclasses import replace

import cv2
import pytest

from tests.recordings.player import frames_of, read_truth, truth_of
from tray.camera.camera import Frame, frame_of
from tray.throws.lookout.lookout import Lookout
from tray.throws.pipeline import Pipeline, throws_in
from vision_models.training.motion.light import flicker, grain
from vision_models.training.motion.truth import knowing


@pytest.fixture(scope="module")
def frames():
    """Three dice are thrown and left lying, and then one more."""
    return list(frames_of("short_pool"))


def faces(throws):
    return [(each.number, sorted(die.face for die in each.dice)) for each in throws]


def test_reading_may_lag_any_way_behind_watching(frames):
    pipeline = Pipeline(read_truth)
    waiting = list(filter(None, map(pipeline.watch, frames)))
    assert faces(filter(None, map(pipeline.follow, waiting))) == [(1, [2, 3, 5]), (2, [4])]


def test_the_dice_size_is_learnt_as_a_share_of_the_picture(frames):
    pipeline = Pipeline(read_truth)
    list(throws_in(frames, pipeline))
    # 16 mm in a view of 390, and a little nearer than the floor.
    assert pipeline.die_share == pytest.approx(16 / 370, rel=0.05)


@pytest.mark.parametrize("interruption", ["restart", "gap", "other shape"])
def test_dice_that_land_during_an_interruption_are_no_throw_and_the_count_runs_on(frames, interruption):
    first, second = truth_of("short_pool").landings
    pipeline = Pipeline(read_truth)
    throws = list(throws_in(frames[: second.released - 20], pipeline))
    after = [*frames[second.rested :], *[frames[0]] * 10, *frames[: first.rested + 10]]
    began = frames[second.released - 20].time + 1.5 * (interruption == "gap")
    if interruption == "restart":
        pipeline.restart()
    if interruption == "other shape":
        after = [frame_of(knowing(each.picture()[:330], each.picture().dice), 0) for each in after]
    throws += throws_in((replace(each, time=began + n / 30) for n, each in enumerate(after)), pipeline)
    assert faces(throws) == [(1, [2, 3, 5]), (2, [2, 3, 5])]


def test_counting_announces_all_that_lies_there_once(frames):
    pipeline = Pipeline(read_truth)
    throws = list(throws_in(frames[:-10], pipeline))
    pipeline.count()
    throws += throws_in(frames[-10:], pipeline)
    assert faces(throws) == [(1, [2, 3, 5]), (2, [4]), (3, [2, 3, 4, 5])]


def test_a_rest_is_read_while_it_is_being_made_sure_of(frames):
    def read(picture, die_size):
        read_at.append(number)
        return read_truth(picture)

    pipeline, read_at = Pipeline(read), []
    pipeline.die_share = 0.043
    for number, frame in enumerate(frames):
        if list(throws_in([frame], pipeline)):
            assert number - 3 <= read_at[-1] < number
            return
    pytest.fail("no throw")


def test_it_is_busy_while_dice_roll(frames):
    pipeline, landing = Pipeline(read_truth), truth_of("short_pool").landings[0]
    busy = []
    for frame in frames:
        pipeline.watch(frame)
        busy.append(pipeline.busy)
    assert [busy[0], busy[landing.rested - 1], busy[landing.rested + 15]] == [False, True, False]


def test_flicker_bands_are_no_change_and_so_cost_no_analysis(frames):
    lying = frames[-1]
    banded = [Frame(n / 30, grain(flicker(lying.small, n / 30), n / 30), lying.picture) for n in range(60)]
    assert cv2.absdiff(banded[0].small, banded[1].small).max() > 20
    lookout = Lookout(banded[0])
    seen = [lookout.see(number, frame) for number, frame in enumerate(banded)]
    assert [each.number for each in seen if each and not each.still] == []
