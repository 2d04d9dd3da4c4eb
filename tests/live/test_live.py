import threading

import cv2
import numpy as np
import pytest

from tests.camera.rigs import DEVICES, build, picamera2_warnings
from tests.recordings.player import ScriptedCamera, frames_of, read_truth, truth_of
from tray.camera.camera import STALL_SECONDS, RestartNeeded
from tray.errors import TrayError
from tray.live.live import Live
from tray.live.status import CameraState
from tray.throws.pipeline import Pipeline, throws_in
from tray.vision.reading import Reading


def is_ok(status):
    return status.camera is CameraState.OK


def is_faulty(status):
    return status.camera is CameraState.FAULT


def test_throws_are_handed_on_and_the_tray_says_when_it_is_busy(tray):
    tray.play("explosion")
    tray.next()
    assert tray.faces() == [[1, 2, 4, 6], [6]]
    assert any(status.busy for status in tray.statuses)
    assert not tray.live.status().busy


@pytest.mark.parametrize("scene", ["leftovers", "late"])
def test_the_live_tray_says_what_tray_watch_says(tray, scene):
    tray.play(scene)
    for _ in truth_of(scene).pauses[1:]:
        tray.next()
    watched = list(throws_in(frames_of(scene), Pipeline(read_truth)))
    assert [(each.number, each.words) for each in tray.throws] == [
        (each.number, each.words) for each in watched
    ]
    assert watched


def test_a_pause_swallows_throws_and_their_dice_are_no_throw_afterwards(tray):
    tray.live.pause(True)
    tray.play("explosion")
    assert tray.live.status().paused
    with pytest.raises(TrayError, match="paused"):
        tray.live.count_now()
    tray.live.pause(False)
    tray.idle()
    assert tray.throws == []
    tray.next()
    assert tray.faces() == [[6]]


def test_counting_announces_all_that_lies_there_as_a_new_throw(tray):
    tray.live.count_now()
    tray.idle()
    assert tray.throws == []
    tray.play("short_pool")
    tray.next()
    tray.live.count_now()
    tray.idle()
    assert tray.faces() == [[2, 3, 5], [4], [2, 3, 4, 5]]
    assert [each.number for each in tray.throws] == [1, 2, 3]


def test_a_lost_camera_is_reported_and_comes_back_without_a_throw(tray):
    tray.play("explosion")
    tray.camera.unplug()
    tray.until(is_faulty)
    assert "cable" in tray.live.status().problem
    assert tray.live.alive()
    assert tray.live.picture() is None
    with pytest.raises(TrayError, match="cable"):
        tray.live.begin_setup()
    tray.camera.plug_in()
    tray.until(is_ok)
    tray.idle()
    assert (len(tray.throws), tray.live.status().problem) == (1, "")
    tray.next()
    assert [(each.number, len(each.dice)) for each in tray.throws] == [(1, 4), (2, 1)]


@picamera2_warnings
@pytest.mark.parametrize("kind", DEVICES)
def test_a_real_driver_that_stalls_is_reported_reopened_and_can_be_stopped(
    start, kind, monkeypatch, tmp_path, need
):
    assert STALL_SECONDS < 3
    camera, device = build(kind, monkeypatch, tmp_path, need)
    tray = start(camera, lambda *_: Reading(()))
    for stalled, wanted in [(True, is_faulty), (False, is_ok), (True, is_faulty)]:
        device.stalled = stalled
        tray.until(wanted)
    assert "stopped sending" in tray.statuses[1].problem
    tray.live.stop()
    device.stalled = False
    assert not {"camera", "reader"} & {thread.name for thread in threading.enumerate()}


def test_a_camera_past_reopening_asks_for_a_restart_until_it_works(start):
    class Refusing(ScriptedCamera):
        refusing = True

        def open(self, lens=None):
            if self.refusing:
                raise RestartNeeded("Switch the tray off and on again.")

    tray = start(Refusing())
    assert not tray.live.alive()
    tray.camera.refusing = False
    tray.until(is_ok)
    assert tray.live.alive()


def test_a_reader_that_fails_once_costs_no_later_throw(start):
    failures = [ValueError("a bad frame")]

    def read(picture, die_size):
        if picture.dice and failures:
            raise failures.pop()
        return read_truth(picture)

    tray = start(read=read)
    tray.play("handfuls")
    tray.next()
    assert not failures
    assert tray.faces()[-1] == [1, 2, 2, 4, 5, 6]


def test_the_camera_meters_again_once_when_the_light_changes(tray):
    tray.play("explosion")
    tray.idle(4)
    assert tray.camera.meterings == 0
    tray.camera.light = lambda picture, time: cv2.transform(picture, np.diag([0.6, 0.72, 0.8]))
    tray.idle(6)
    assert tray.camera.meterings == 1
    tray.next()
    assert tray.faces() == [[1, 2, 4, 6], [6]]


def test_the_view_can_be_fetched_as_a_jpeg(tray):
    tray.live.picture()
    tray.idle()
    picture = cv2.imdecode(np.frombuffer(tray.live.picture(), np.uint8), cv2.IMREAD_COLOR)
    assert picture.shape == (360, 640, 3)


def test_without_a_camera_photos_are_still_read():
    rest = truth_of("check").pauses[0]
    [picture] = [frame.picture() for number, frame in enumerate(frames_of("check")) if number == rest]
    with Live(None, None, lambda *_: None, read=read_truth) as live:
        throw = live.read_upload(picture)
        assert (throw.number, throw.dice[throw.wild[0]].face) == (0, 4)
        assert (live.status().camera, live.alive(), live.picture()) == (CameraState.NONE, True, None)
        with pytest.raises(TrayError, match="needs a camera"):
            live.count_now()
