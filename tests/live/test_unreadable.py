"""What rolls in with no die that can be read is asked about, and makes no throw by itself."""

import pytest

from tests.recordings.player import frames_of, read_truth
from tray.errors import TrayError
from tray.live.questions import FaceQuestion
from tray.throws.pipeline import Pipeline
from tray.vision.reading import Doubt, Reading, Suspect


def asked(tray):
    return tray.live.status().unreadable


@pytest.mark.parametrize("read", [read_truth, lambda *_: Reading(())], ids=["a suspect", "not seen at all"])
def test_a_lone_unreadable_thing_is_asked_about_once_and_is_no_throw(start, read):
    tray = start(read=read)
    tray.play("signs")
    question = asked(tray)
    assert (question.left, tray.throws) == (1, [])
    assert tray.live.unreadable_picture(question.number).startswith(b"\xff\xd8")
    tray.live.name_face(question.number, None)
    tray.idle(3)
    assert (asked(tray), tray.throws) == (None, [])
    assert {each.unreadable for each in tray.statuses} == {None, question}


def test_its_face_makes_a_throw_and_a_second_tap_does_not(tray):
    tray.play("signs")
    number = asked(tray).number
    tray.live.name_face(number, 6)
    with pytest.raises(TrayError, match="has been answered"):
        tray.live.name_face(number, 6)
    assert (tray.faces(), tray.throws[0].sure, tray.throws[0].wild, asked(tray)) == ([[6]], True, (0,), None)
    tray.play("check")
    assert [each.number for each in tray.throws] == [1, 2]


def test_a_logo_is_a_doubt_in_a_pool_and_a_question_alone_though_it_was_not_seen_to_roll(tray):
    tray.play("logo")
    assert ([len(each.suspects) for each in tray.throws], asked(tray)) == ([1], None)
    tray.next()
    assert (len(tray.throws), asked(tray).left) == (1, 1)


def test_the_next_throw_ends_the_question(tray):
    tray.play("signs")
    tray.play("check")
    assert (asked(tray), tray.faces()) == (None, [[2, 3, 4, 5]])


def test_nothing_is_asked_during_a_pause(tray):
    tray.live.pause(True)
    tray.play("signs")
    assert asked(tray) is None
    tray.live.pause(False)
    tray.play("signs")
    assert asked(tray).left == 1


def test_several_things_are_asked_about_in_turn():
    things = [Suspect(x, 50, 40, Doubt.NOT_A_DIE) for x in (10, 100, 200)]
    question = FaceQuestion(7, next(frames_of("check")).picture(), things)
    assert question.close_up.size
    after = question.answered(4).answered(None).answered(2)
    assert (after.number, after.things) == (10, [])
    assert [(die.face, die.x) for die in after.named] == [(4, 10), (2, 200)]


@pytest.mark.parametrize(
    "scene", ["handfuls", "bump", "counting", "knocked_over", "spinning", "resting_hand"]
)
def test_dice_with_pips_raise_no_question(scene):
    pipeline = Pipeline(read_truth)
    throws = []
    for frame in frames_of(scene):
        if handover := pipeline.watch(frame):
            throws.append(pipeline.follow(handover))
            assert pipeline.unreadable == ()
    assert any(throws)
