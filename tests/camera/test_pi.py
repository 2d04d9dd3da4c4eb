import builtins

import pytest

from tests.camera import pi_module
from tests.camera.rigs import PI, picamera2_warnings
from tray.camera.camera import CameraError, RestartNeeded
from tray.camera.pi import PiCamera

pytestmark = picamera2_warnings
module_3 = pytest.mark.parametrize("kind", ["imx708 on Pi 5"])


def settle(camera, frames=40):
    for _ in range(frames):
        camera.read()


@module_3
@pytest.mark.parametrize(
    ("mains_hz", "metered", "locked"),
    [
        (50, (27_000, 2.0), (20_000, 2.7)),
        (60, (27_000, 2.0), (16_666, 3.24)),
        (50, (13_000, 1.0), (10_000, 1.3)),
        (50, (4_000, 1.0), (4_000, 1.0)),
        (50, (33_000, 16.0), (20_000, 16.0)),
    ],
)
def test_exposure_locks_to_whole_periods_of_flicker(rig, mains_hz, metered, locked):
    _, module = rig
    module.metered |= {"ExposureTime": metered[0], "AnalogueGain": metered[1]}
    camera = PiCamera(mains_hz)
    camera.open(lens=3.0)
    settle(camera)
    camera.close()
    assert (module.settings["ExposureTime"], module.settings["AnalogueGain"]) == pytest.approx(locked, 1e-3)
    assert module.settings["ColourGains"] == (1.9, 1.6)
    assert module.settings["AeFlickerPeriod"] == {50: 10_000, 60: 8_333}[mains_hz]


@module_3
def test_metering_again_frees_then_locks_at_the_new_light(rig):
    camera, module = rig
    camera.open(lens=3.0)
    settle(camera)
    module.metered |= {"AnalogueGain": 4.0, "ColourGains": (1.3, 2.4)}
    camera.meter()
    settle(camera, 10)
    assert (module.settings["ExposureTimeMode"], module.settings["ColourGains"]) == (0, (0.0, 0.0))
    settle(camera)
    assert module.settings["AnalogueGain"] == pytest.approx(5.4)
    assert module.settings["ColourGains"] == (1.3, 2.4)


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
