import cv2
import numpy as np
import pytest

from tests.recordings.player import path_of
from tray.camera.camera import CameraError
from tray.camera.choose import choose_camera
from tray.camera.recording import Recording


@pytest.fixture
def folder(tmp_path):
    for number, name in [(1, "frame1.png"), (2, "frame2.PNG"), (10, "frame10.png")]:
        cv2.imwrite(str(tmp_path / name), np.full((36, 64, 3), number, np.uint8))
    (tmp_path / "notes.txt").write_text("not a frame")
    (tmp_path / "._frame1.png").write_text("what macOS leaves on a memory stick")
    return tmp_path


def test_a_folder_plays_in_the_order_of_its_numbers_and_ends(folder):
    recording = Recording(folder)
    recording.open()
    assert [frame.small[0, 0, 0] for frame in iter(recording.read, None)] == [1, 2, 10]
    assert recording.read() is None


def test_time_runs_on_when_it_loops(folder):
    recording = Recording(folder, loop=True)
    recording.open()
    frames = [recording.read() for _ in range(5)]
    assert [frame.small[0, 0, 0] for frame in frames] == [1, 2, 10, 1, 2]
    assert frames[-1].time == pytest.approx(4 / 30)


def test_paced_frames_wait_for_their_time(folder, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("tray.camera.recording.time.monotonic", lambda: clock[0])
    monkeypatch.setattr(
        "tray.camera.recording.time.sleep", lambda seconds: clock.append(clock.pop() + seconds)
    )
    recording = Recording(folder, paced=True)
    recording.open()
    list(iter(recording.read, None))
    assert clock[0] == pytest.approx(3 / 30)


@pytest.mark.parametrize("content", [b"", b"not a video" * 99])
def test_a_file_that_is_no_video_is_refused_even_when_looping(tmp_path, content):
    (tmp_path / "a.mp4").write_bytes(content)
    recording = Recording(tmp_path / "a.mp4", loop=True)
    recording.open()
    with pytest.raises(CameraError, match="holds no frames"):
        recording.read()


@pytest.mark.parametrize(
    ("share", "warning"), [(1, ""), (0.5, "cut short: it ends after 1.0 of its 2.0 seconds")]
)
def test_a_half_copied_video_plays_and_then_warns(tmp_path, share, warning):
    video = tmp_path / "a.avi"
    writer = cv2.VideoWriter(str(video), int.from_bytes(b"MJPG", "little"), 30, (320, 180))
    for picture in np.random.default_rng(0).integers(0, 255, (60, 180, 320, 3), np.uint8):
        writer.write(picture)
    writer.release()
    video.write_bytes(video.read_bytes()[: round(video.stat().st_size * share)])
    recording = Recording(video)
    recording.open()
    assert len(list(iter(recording.read, None))) == pytest.approx(60 * share, abs=1)
    assert warning in recording.warning
    assert bool(recording.warning) == bool(warning)


def test_a_half_copied_mp4_that_has_lost_its_index_says_to_copy_it_again(tmp_path):
    (tmp_path / "a.mp4").write_bytes(path_of("check").read_bytes()[:30_000])
    recording = Recording(tmp_path / "a.mp4")
    recording.open()
    with pytest.raises(CameraError, match="cut short in copying"):
        recording.read()


def test_a_broken_frame_is_named(folder):
    (folder / "frame0.jpg").write_text("broken")
    recording = Recording(folder)
    recording.open()
    with pytest.raises(CameraError, match=r"frame0\.jpg"):
        recording.read()


@pytest.mark.parametrize(
    ("spec", "name"),
    [("pi", "Pi camera"), (" PI ", "Pi camera"), ("usb", "USB camera 0")]
    + [(spec, "USB camera 2") for spec in ("usb:2", "USB: 2", "usb2", "/dev/video2")],
)
def test_cameras_as_people_type_them(spec, name):
    assert choose_camera(spec).name == name


def test_none_and_recordings_can_be_chosen(folder):
    assert choose_camera("none") is None
    assert choose_camera(str(folder)).name == folder.name


@pytest.mark.parametrize("spec", ["", "usb:x", "usb:-1", "missing.mp4"])
def test_anything_else_lists_the_choices(spec):
    with pytest.raises(CameraError, match="Give pi, usb:0, none, a stream"):
        choose_camera(spec)
