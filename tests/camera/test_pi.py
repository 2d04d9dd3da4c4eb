import builtins

import pytest

from tests.camera import libcamera, pi_module
from tests.camera.rigs import PI, picamera2_warnings
from tray.camera.camera import CameraError, RestartNeeded
from tray.camera.pi import PiCamera

pytestmark = picamera2_warnings
module_3 = pytest.mark.parametrize("kind", ["imx708 on Pi 5"])


def settle(camera, frames=40):
    """Returns the colour of the felt."""
    return [camera.read().small[90, 160].tolist() for _ in range(frames)][-1]


@module_3
@pytest.mark.parametrize(
    ("mains_hz", "lamp", "shutters"),
    [(50, 0.5, [20_000]), (60, 0.5, [16_666]), (50, 1.4, [10_000]), (50, 5, range(1, 10_000))],
)
def test_exposure_locks_to_whole_periods_of_flicker_if_the_light_allows(rig, mains_hz, lamp, shutters):
    _, module = rig
    module.light.lamp = (lamp,) * 3
    camera = PiCamera(mains_hz)
    camera.open(lens=3.0)
    felt = settle(camera)
    camera.close()
    assert module.settings["ExposureTime"] in shutters
    assert felt[1] == pytest.approx(108, abs=12)


@module_3
def test_a_dark_room_gets_all_the_gain_there_is(rig):
    camera, module = rig
    module.light.lamp = (0.01,) * 3
    camera.open(lens=3.0)
    settle(camera)
    assert (module.settings["ExposureTime"], module.settings["AnalogueGain"]) == (20_000, 16)


@module_3
def test_exposure_and_colour_stay_locked_until_it_meters_again(rig):
    camera, module = rig
    camera.open(lens=3.0)
    felt = settle(camera, 110)
    module.light.lamp = (0.25, 0.5, 0.7)
    assert settle(camera, 30)[0] < 0.5 * felt[0]
    camera.meter()
    assert settle(camera, 110) == pytest.approx(felt, rel=0.1)
    # Locked after 24 frames, the blue gain would be an eighth short.
    assert module.settings["ColourGains"] == pytest.approx((1.9 * 0.5 / 0.7, 1.6 * 2), rel=0.02)


@module_3
@pytest.mark.parametrize("with_module", [False, True])
def test_a_webcam_is_not_taken_for_a_camera_module(rig, with_module):
    camera, module = rig
    webcam = pi_module.UsbWebcam(module.scene)
    libcamera.CameraManager.singleton().cameras = [webcam, module] if with_module else [webcam]
    if with_module:
        camera.open(lens=3.0)
    else:
        with pytest.raises(CameraError, match=r'--camera usb:0, or set source = "usb:0" under \[camera\]'):
            camera.open()
    assert (module.acquired, webcam.acquired) == (with_module, False)


@module_3
def test_a_stored_focus_is_applied_after_each_reopening_without_a_scan(rig):
    camera, module = rig
    camera.open()
    lens = camera.focus()
    assert lens == 3.7
    scans = module.scans
    for _ in range(2):
        camera.close()
        camera.open(lens)
        settle(camera, 12)
        assert (module.settings["AfMode"], module.settings["LensPosition"]) == (0, 3.7)
    assert module.scans == scans


@module_3
@pytest.mark.parametrize(("sharp_at", "lens"), [(3.7, 3.7), (None, 3.3)])
def test_before_any_set_up_the_lens_leaves_its_rest(rig, sharp_at, lens):
    camera, module = rig
    module.sharp_at = sharp_at
    camera.open()
    settle(camera, 12)
    assert (module.settings["AfMode"], module.settings["LensPosition"]) == (0, lens)


@pytest.mark.parametrize("kind", ["imx219 on Pi 4"])
def test_module_2_starts_without_focus_controls(rig):
    camera, module = rig
    camera.open(lens=3.7)
    assert camera.focus() is None
    settle(camera, 12)
    assert "LensPosition" not in module.settings


@module_3
def test_a_sensor_that_crops_is_refused_and_released(rig, monkeypatch):
    camera, module = rig
    modes = pi_module.MODES["imx708"]
    monkeypatch.setitem(modes, (2304, 1296), modes[1536, 864])
    with pytest.raises(CameraError, match="only part of its view"):
        camera.open()
    assert not module.acquired


@pytest.mark.parametrize("kind", PI[:1])
def test_failed_opens_are_limited_since_each_leaks(rig, monkeypatch):
    camera, module = rig
    module.busy = True
    monkeypatch.setattr("tray.camera.pi._MOST_FAILED_OPENS", 2)
    for _ in range(2):
        with pytest.raises(CameraError, match="in use"):
            camera.open()
    with pytest.raises(RestartNeeded):
        camera.open()


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        (ValueError("numpy.dtype size changed"), "pip uninstall numpy"),
        (ModuleNotFoundError("No module named 'picamera2'"), "apt install python3-picamera2"),
    ],
)
def test_a_broken_import_names_its_cure(monkeypatch, error, remedy):
    real_import = builtins.__import__

    def broken(name, *arguments):
        if name == "picamera2":
            raise error
        return real_import(name, *arguments)

    monkeypatch.setattr(builtins, "__import__", broken)
    with pytest.raises(CameraError, match=remedy):
        PiCamera().open()
