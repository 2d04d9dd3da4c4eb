import cv2
import pytest

from tests.camera.webcam import AUTOMATIC
from tray.camera.camera import CameraError

pytestmark = pytest.mark.parametrize("kind", ["webcam"])


def read(camera, frames):
    return [camera.read() for _ in range(frames)][-1]


def test_exposure_and_colour_lock_after_metering(rig):
    camera, webcam = rig
    camera.open()
    assert webcam.controls[cv2.CAP_PROP_AUTO_EXPOSURE] == 3
    read(camera, 40)
    assert (webcam.controls[cv2.CAP_PROP_AUTO_EXPOSURE], webcam.controls[cv2.CAP_PROP_AUTO_WB]) == (1, 0)


def test_a_webcam_that_goes_dark_when_locked_is_left_on_automatic(rig):
    camera, webcam = rig
    webcam.forgetful = True
    camera.open()
    assert read(camera, 45).picture().mean() == webcam.scene.mean()


def test_focus_is_found_locked_and_applied_again(rig):
    camera, webcam = rig
    camera.open()
    lens = camera.focus()
    camera.close()
    webcam.controls[cv2.CAP_PROP_FOCUS] = 0
    camera.open(lens)
    assert (webcam.controls[cv2.CAP_PROP_AUTOFOCUS], webcam.controls[cv2.CAP_PROP_FOCUS]) == (0, 45)


def test_unplugging_is_an_error(rig):
    camera, webcam = rig
    camera.open()
    webcam.plug(False)
    with pytest.raises(CameraError, match="cable"):
        read(camera, 10)


@pytest.mark.parametrize("found", [AUTOMATIC, dict.fromkeys(AUTOMATIC, 0) | {cv2.CAP_PROP_AUTO_EXPOSURE: 1}])
def test_other_programs_find_the_controls_as_they_left_them(rig, found):
    camera, webcam = rig
    webcam.controls = dict(found)
    camera.open(lens=120)
    read(camera, 40)
    assert webcam.controls != found
    camera.close()
    assert webcam.controls == found


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_a_first_frame_may_take_longer_than_a_stall(rig, monkeypatch, system):
    camera, webcam = rig
    monkeypatch.setattr("tray.camera.grabber.STALL_SECONDS", 0.3)
    webcam.move_to(system)
    webcam.waking = 0.7
    camera.open()
    assert camera.read().small.any()


def test_a_webcam_that_never_starts_is_given_up_and_freed(rig, monkeypatch):
    camera, webcam = rig
    monkeypatch.setattr("tray.camera.grabber.FIRST_FRAME_SECONDS", 0.05)
    webcam.move_to("darwin")
    webcam.stalled = True
    with pytest.raises(CameraError, match="stopped sending"):
        camera.open()
    assert not webcam.acquired


@pytest.mark.parametrize(("system", "where"), [("darwin", "System Settings"), ("win32", "desktop apps")])
def test_a_camera_without_permission_says_where_to_give_it(rig, system, where):
    camera, webcam = rig
    webcam.move_to(system)
    webcam.allowed = False
    with pytest.raises(CameraError, match=f"permission.*{where}") as raised:
        camera.open()
    assert "Plug it in" not in str(raised.value)


def test_linux_codes_are_not_sent_to_a_webcam_on_windows(rig):
    camera, webcam = rig
    webcam.move_to("win32")
    camera.open(lens=120)
    read(camera, 40)
    assert (camera.focus(), webcam.controls) == (None, AUTOMATIC)


def test_a_reader_that_falls_behind_loses_the_oldest_frames(rig):
    camera, webcam = rig
    camera.open()
    for _ in range(8):
        camera.meter()  # Each waits for a frame to pass.
    webcam.scene = webcam.scene * 0
    for _ in range(8):
        camera.meter()
    assert not camera.read().small.any()
