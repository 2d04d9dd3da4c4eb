import cv2
import pytest

from tray.camera.camera import CameraError

pytestmark = pytest.mark.parametrize("kind", ["webcam"])


def read(camera, frames):
    return [camera.read() for _ in range(frames)][-1]


def test_exposure_and_colour_lock_after_metering(rig):
    camera, webcam = rig
    camera.open()
    assert webcam.settings[cv2.CAP_PROP_AUTO_EXPOSURE] == 3
    read(camera, 40)
    assert (webcam.settings[cv2.CAP_PROP_AUTO_EXPOSURE], webcam.settings[cv2.CAP_PROP_AUTO_WB]) == (1, 0)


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
    camera.open(lens)
    assert (webcam.settings[cv2.CAP_PROP_AUTOFOCUS], webcam.settings[cv2.CAP_PROP_FOCUS]) == (0, 45)


def test_unplugging_is_an_error(rig):
    camera, webcam = rig
    camera.open()
    webcam.plug(False)
    with pytest.raises(CameraError, match="cable"):
        read(camera, 10)
