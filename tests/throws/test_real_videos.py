"""A slow Pi drops frames, and a low camera sees little but the dice. benchmarks/videos.py tries more."""

import pytest

from tests.throws.real_videos import CLIPS, SIDES, Framing, Rate, every_phase, faults, labels_of, play


@pytest.mark.parametrize("clip", CLIPS)
def test_real_throws_survive_10_and_15_frames_a_second_and_tight_crops(shared, clip):
    video = shared / "videos" / clip
    rates = every_phase(2, 3)
    runs = play(video, {Framing(): rates, Framing(SIDES): rates, Framing(SIDES, 0.3): [Rate(3, 2)]})
    throws = labels_of(video)["throws"]
    assert {(run.framing, run.rate): found for run in runs if (found := faults(run, throws))} == {}


def test_three_dice_at_the_edge_of_the_picture_are_no_hand(shared):
    [run] = play(shared / "videos" / CLIPS[1], {Framing(box=(0, 0, 320, 310)): [Rate()]})
    [[(frame, throw), *_]] = run.lines.values()
    assert (sorted(die.face for die in throw.dice), throw.unclear) == ([1, 3, 5], False)
    assert frame <= 39 + 12


def test_a_throw_that_is_lost_invented_or_surely_wrong_is_a_fault(shared):
    [run] = play(shared / "videos" / CLIPS[1], {Framing(): [Rate(2)]})
    [[(frame, _), *_]] = run.lines.values()
    assert faults(run, [{"rest_frames": [39, 67], "faces": [1, 3, 6]}]) == [f"surely wrong at frame {frame}"]
    assert faults(run, [{"rest_frames": [0, 9], "faces": [2]}]) == [f"invented at frame {frame}", "lost [2]"]
