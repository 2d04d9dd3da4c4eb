"""Scripted scenes, read by a reader that cannot err. The scripts are in vision_models/training/motion."""

import itertools
from dataclasses import replace

import pytest

from tests.recordings.player import frames_of, path_of, read_truth, truth_of
from tray.throws.floor import find_floor
from tray.throws.pipeline import Pipeline, throws_in
from tray.vision.reading import Doubt, Reading
from vision_models.training.motion.judge import judge
from vision_models.training.motion.light import LIGHTS, grain


def watch(scene, light=lambda picture, time: picture, read=read_truth, frames=slice(None), floor=()):
    filmed = frames_of(scene, lambda picture, time: grain(light(picture, time), time))
    chosen = itertools.islice(filmed, frames.start, frames.stop, frames.step)
    pipeline = Pipeline(read)
    pipeline.floor = floor
    return list(throws_in(chosen, pipeline))


def faces(dice):
    return sorted(die.face for die in dice)


def promptly_right(scene, **how):
    throws = watch(scene, **how)
    verdict = judge(throws, truth_of(scene).landings)
    assert verdict.faults == {}
    assert all(0 <= frames <= 7 for frames in verdict.delays), "within 250 ms of the rest"
    return throws


@pytest.mark.parametrize(
    "scene",
    ["check", "complication", "handfuls", "explosion_alone", "again_at_once", "two_dice", "dark_dice"],
)
def test_each_throw_is_announced_once_with_nothing_left_over(scene):
    throws = promptly_right(scene)
    assert [(each.number, each.leftovers) for each in throws] == [(n + 1, ()) for n in range(len(throws))]


@pytest.mark.parametrize("scene", ["bump", "counting", "lifting", "resting_hand", "shaken", "spinning"])
def test_whatever_else_happens_it_is_one_throw_said_once(scene):
    assert len(promptly_right(scene)) == 1


def test_a_shifted_tray_is_no_throw_and_goes_on_working():
    assert len(promptly_right("shifted")) == 2


@pytest.mark.parametrize("light", LIGHTS)
@pytest.mark.parametrize("scene", ["explosion", "bump", "counting"])
def test_changing_light_neither_makes_a_throw_nor_holds_one_up(scene, light):
    promptly_right(scene, light=LIGHTS[light])


def test_an_exploding_wild_die_is_thrown_alone_among_the_others():
    _, second, third = promptly_right("explosion")
    assert [(each.wild, each.wild_sure) for each in (second, third)] == [((0,), True)] * 2
    assert faces(second.leftovers) == faces(third.leftovers) == [1, 2, 4]


def test_the_same_face_on_the_same_spot_counts():
    first, second = promptly_right("same_spot")
    before, [after] = first.dice[first.wild[0]], second.dice
    assert before.face == after.face == 6
    assert abs(complex(before.x - after.x, before.y - after.y)) < 0.25 * after.size


def test_a_die_that_the_wild_die_flips_keeps_its_first_reading():
    _, second = promptly_right("knocked_over")
    in_the_end = truth_of("knocked_over").visible(second.frame)
    assert faces(each for each in in_the_end if each.colour == "white") != [1, 2, 4]
    assert faces(second.leftovers) == [1, 2, 4]


def test_a_die_left_lying_is_not_part_of_the_next_throw():
    _, second = promptly_right("leftovers")
    assert (faces(second.dice), faces(second.leftovers)) == ([1, 3, 4, 6], [5])


def test_dice_within_a_second_amend_the_throw():
    assert [(each.number, len(each.dice)) for each in promptly_right("late")] == [(1, 3), (1, 5)]


def test_a_die_long_after_the_others_is_a_throw_of_its_own_and_not_wild():
    _, second = promptly_right("short_pool")
    assert (faces(second.dice), second.wild) == ([4], ())


def test_a_cocked_die_is_in_doubt_and_is_thrown_again_alone():
    first, second = watch("cocked")
    assert [die.doubt for die in first.dice if die.doubt] == [Doubt.COCKED]
    assert (faces(second.dice), len(second.leftovers), second.sure) == ([6], 3, True)


@pytest.mark.parametrize("scene", ["set_down", "dropped"])
def test_a_die_that_was_never_seen_to_roll_is_asked_about(scene):
    [throw] = watch(scene)
    assert throw.unclear
    assert not throw.sure


def test_scooped_dice_that_fall_unseen_on_old_faces_are_asked_about():
    _, again = watch("old_faces")
    assert (faces(again.dice), again.unclear) == ([2, 4], True)


def test_nothing_is_sure_while_the_hand_that_threw_hides_dice():
    *early, last = watch("lingering")
    assert early
    assert not any(each.sure for each in early)
    assert (last.number, faces(last.dice), last.sure) == (1, [2, 3, 4, 6], True)


def test_a_recording_that_loops_is_a_throw_each_time():
    once = list(frames_of("check"))
    twice = [replace(frame, time=number / 30) for number, frame in enumerate(once * 2)]
    assert [each.number for each in throws_in(twice, Pipeline(read_truth))] == [1, 2]


def test_a_resting_hand_that_is_taken_to_have_left_uncovers_no_throw(monkeypatch):
    monkeypatch.setattr("tray.throws.lookout.changes.has_left", lambda *_: True)
    assert len(promptly_right("resting_hand")) == 1


def test_a_hand_in_view_from_the_start_loses_no_die():
    [throw] = watch("check", frames=slice(truth_of("check").landings[0].released - 2, None))
    assert (faces(throw.dice), throw.leftovers) == ([2, 3, 4, 5], ())


def test_a_die_with_signs_is_no_throw():
    assert watch("signs") == []


def test_dice_that_lie_there_at_the_start_are_no_throw_but_are_known():
    assert watch("check", frames=slice(truth_of("check").pauses[0] - 20, None)) == []
    [throw] = watch("short_pool", frames=slice(truth_of("short_pool").pauses[0] - 20, None))
    assert (faces(throw.dice), faces(throw.leftovers)) == ([4], [2, 3, 5])


def test_a_die_beside_the_tray_does_not_count_once_the_floor_is_known():
    floor = find_floor(next(frames_of("check")).small)
    assert [faces(each.dice) for each in watch("missed_the_tray", floor=floor)] == [[2, 3, 5]]


@pytest.mark.parametrize("step", [2, 3, 4])
@pytest.mark.parametrize("scene", ["explosion", "bump", "leftovers", "late", "spinning", "counting"])
def test_a_half_a_third_or_a_quarter_of_the_frames_will_do(scene, step):
    throws = [replace(each, frame=each.frame * step) for each in watch(scene, frames=slice(0, None, step))]
    assert judge(throws, truth_of(scene).landings).faults == {}


def test_a_die_that_was_knocked_over_is_known_by_its_new_face_when_it_is_pushed():
    def read(picture, die_size):
        """The leftmost die, a 5, shows a 1 until the hand comes."""
        dice = read_truth(picture).dice
        return Reading((replace(dice[0], face=1), *dice[1:]) if picture.dice == landed else dice)

    landed = truth_of("counting").visible(truth_of("counting").pauses[0])
    [throw] = watch("counting", read=read)
    assert faces(throw.dice) == [1, 3, 4, 5, 6]


def misreading(change, times):
    """A reader whose first few readings of any dice are changed."""
    count = itertools.count()

    def read(picture, die_size):
        reading = read_truth(picture)
        return Reading(change(reading.dice)) if reading.dice and next(count) < times else reading

    return read


def test_further_stills_settle_a_doubt():
    def smudge(dice):
        return (replace(dice[0], face=dice[0].face % 6 + 1, doubt=Doubt.UNCLEAR), *dice[1:])

    first, second = watch("complication", read=misreading(smudge, 1))
    assert (first.number, first.sure) == (1, False)
    assert (second.number, second.sure, faces(second.dice)) == (1, True, [1, 2, 4])
    assert second.frame - first.frame <= 7


def test_a_die_that_the_reader_cannot_find_leaves_the_throw_in_doubt():
    [throw] = watch("complication", read=misreading(lambda dice: dice[1:], 1000))
    assert (len(throw.dice), len(throw.suspects), throw.sure) == (2, 1, False)


def test_a_die_that_the_reader_finds_late_joins_its_throw():
    throws = watch("complication", read=misreading(lambda dice: dice[1:], 2))
    assert [(each.number, len(each.dice), each.sure) for each in throws] == [(1, 2, False), (1, 3, True)]


def test_a_mark_that_the_reader_takes_for_a_die_is_left_out():
    def read(picture, die_size):
        dice = read_truth(picture).dice
        return Reading((*dice, *(replace(die, x=150, y=50, doubt=Doubt.UNCLEAR) for die in dice[:1])))

    [throw] = promptly_right("complication", read=read)
    assert throw.leftovers == ()


def test_the_recordings_stay_small():
    videos = [path_of("demo"), *path_of("check").parent.glob("*.mp4")]
    assert sum(each.stat().st_size for each in videos) < 10_000_000
