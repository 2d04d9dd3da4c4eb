"""One set of tests for all drivers."""

import gc
import selectors
import threading
from pathlib import Path

import pytest

from tests.camera.rigs import DEVICES, EVERY, STREAMS, picamera2_warnings
from tray.camera.camera import CameraError

pytestmark = picamera2_warnings


def impatient(monkeypatch, seconds):
    for driver in ("pi", "grabber"):
        monkeypatch.setattr(f"tray.camera.{driver}.STALL_SECONDS", seconds)


def open_descriptors():
    gc.collect()  # picamera2 leaves its selectors to the garbage collector.
    return len(list(Path("/dev/fd").iterdir()))


def read_until_it_fails(camera):
    for _ in range(100):
        camera.read()


@pytest.mark.parametrize("kind", EVERY)
def test_both_streams_show_all_four_corners_and_red_as_red(rig):
    camera, _ = rig
    camera.open()
    frame = camera.read()
    small, full = frame.small, frame.picture()
    assert 55_000 < small.shape[0] * small.shape[1] < 60_000
    assert full.shape[1] / full.shape[0] == pytest.approx(small.shape[1] / small.shape[0], rel=0.01)
    for picture in (small, full):
        blue, green, red = picture[[2, 2, -3, -3], [2, -3, 2, -3]].T
        # 30, 30 and 220 in the scene. A Pi camera has its own exposure and gamma.
        assert max(*blue, *green) < 50
        assert red.min() > 200


@pytest.mark.parametrize("kind", EVERY)
def test_time_runs_forwards_through_more_frames_than_there_are_buffers(rig):
    camera, _ = rig
    camera.open()
    camera.meter()
    times = [camera.read().time for _ in range(10)]
    assert times == sorted(set(times))


@pytest.mark.parametrize("kind", EVERY)
def test_opens_again_after_closing_and_closes_twice(rig):
    camera, _ = rig
    for _ in range(2):
        camera.open(lens=3.0)
        assert camera.read().small.any()
        camera.close()
        camera.close()


@pytest.mark.parametrize("kind", DEVICES + STREAMS)
def test_a_silent_stall_is_an_error_and_reopening_cures_it(rig, monkeypatch):
    camera, device = rig
    camera.open()
    camera.read()
    device.stalled = True
    with monkeypatch.context() as patch:
        impatient(patch, 0.1)
        with pytest.raises(CameraError, match="stopped sending"):
            read_until_it_fails(camera)
    device.stalled = False
    camera.close()
    camera.open()
    assert camera.read().small.any()


@pytest.mark.parametrize("kind", DEVICES)
def test_an_absent_camera_says_so(rig):
    camera, device = rig
    device.plug(False)
    with pytest.raises(CameraError, match=r"No Pi camera is connected|There is no USB camera 0"):
        camera.open()


@pytest.mark.parametrize("kind", DEVICES)
def test_a_second_copy_says_how_to_stop_the_service(rig):
    camera, device = rig
    device.busy = True
    with pytest.raises(CameraError, match=r"in use.*systemctl stop wild-tray"):
        camera.open()


@pytest.mark.parametrize("kind", DEVICES)
def test_200_recoveries_leak_no_descriptor_or_thread(rig, monkeypatch, hurried_picamera2):
    camera, device = rig

    def recover():
        camera.open(lens=3.0)
        device.stalled = True
        with monkeypatch.context() as patch:
            impatient(patch, 0.001)
            with pytest.raises(CameraError):
                read_until_it_fails(camera)
        device.stalled = False
        camera.close()

    recover()
    descriptors, threads = open_descriptors(), threading.active_count()
    for _ in range(200):
        recover()
    assert open_descriptors() <= descriptors
    assert threading.active_count() <= threads


@pytest.fixture
def hurried_picamera2(monkeypatch):
    """picamera2's two threads look up every 0.2 s, which would make each close take that long."""

    class Hurried(selectors.DefaultSelector):
        def select(self, timeout=None):
            return super().select(0.002)

    monkeypatch.setattr(selectors, "DefaultSelector", Hurried)
    monkeypatch.setattr("tray.camera.pi._MAIN_PIXELS", 640 * 360)
