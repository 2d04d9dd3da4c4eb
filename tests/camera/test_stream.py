"""The real OpenCV and FFmpeg, on a phone of our own. Stalls are also in test_every_camera.py."""

import base64
import itertools

import numpy as np
import pytest

from tests.camera.rigs import STREAMS
from tests.recordings.player import frames_of, truth_of
from tray.camera.camera import CameraError
from tray.camera.choose import choose_camera
from tray.throws.pipeline import Pipeline, throws_in
from tray.vision.reader import Reader

both = pytest.mark.parametrize("kind", STREAMS)
mjpeg = pytest.mark.parametrize("kind", ["http"])


@both
def test_a_throw_is_read_from_a_stream(rig):
    camera, phone = rig
    pictures = [np.array(frame.picture()) for frame in frames_of("complication")]
    phone.scene, phone.fps = pictures[0], 30
    camera.open()
    phone.film = iter(pictures)
    pipeline = Pipeline(Reader().read)
    pipeline.die_share = 0.043
    throw = next(throws_in(itertools.islice(iter(camera.read, None), 150), pipeline))
    assert tuple(sorted(die.face for die in throw.dice)) == truth_of("complication").landings[0].faces
    assert throw.sure


@mjpeg
def test_frames_that_come_in_bunches_are_timed_evenly(rig):
    camera, phone = rig
    phone.fps, phone.bunch = 30, 3
    camera.open()
    steps = np.diff([camera.read().time for _ in range(45)])[-15:]
    # By their arrival, two frames in three would follow within a millisecond or two.
    assert steps.min() > 0.6 / 30


@both
def test_a_phone_that_is_switched_off_is_reported_and_then_will_not_open(rig):
    camera, phone = rig
    camera.open()
    phone.switch_off()
    with pytest.raises(CameraError, match="Keep the camera app open"):
        list(itertools.islice(iter(camera.read, None), 500))
    camera.close()
    with pytest.raises(CameraError, match="Check that the camera app is running"):
        camera.open()


@both
def test_a_phone_that_answers_but_sends_nothing_is_given_up(rig, monkeypatch):
    camera, phone = rig
    monkeypatch.setattr("tray.camera.stream.FIRST_FRAME_SECONDS", 0.3)
    monkeypatch.setattr("tray.camera.grabber.FIRST_FRAME_SECONDS", 0.3)
    phone.stalled = True
    with pytest.raises(CameraError, match="camera app"):
        camera.open()


@mjpeg
def test_the_apps_web_page_is_not_its_video_and_the_password_stays_secret(rig, capfd):
    _, phone = rig
    camera = choose_camera(phone.url.replace("//", "//ada:hunter2@").replace("/video", "/?key=hunter2"))
    with pytest.raises(CameraError, match="often ends in /video") as raised:
        camera.open()
    assert "hunter2" not in str(raised.value) + camera.name + "".join(capfd.readouterr())


@mjpeg
@pytest.mark.parametrize("typed", [" {} ", "HTTP://{}", "http://ada:hunter2@{}"])
def test_addresses_as_people_type_them(rig, typed):
    _, phone = rig
    phone.password = base64.b64encode(b"ada:hunter2").decode() if "@" in typed else None
    camera = choose_camera(typed.format(phone.url.removeprefix("http://")))
    camera.open()
    assert camera.read().small.any()
    camera.close()


@pytest.mark.parametrize("typed", ["http://", "http://[", "http://a:hunter2@phone:port/", "file:///a.mp4"])
def test_anything_else_with_a_scheme_is_refused_unopened(typed):
    with pytest.raises(CameraError, match="not a stream's address") as raised:
        choose_camera(typed)
    assert "hunter2" not in str(raised.value)
