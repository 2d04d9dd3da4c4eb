"""A short look through the camera, for `tray doctor`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tray.camera.camera import Camera, CameraError, frame_of
from tray.live.notices import notice, troubles_in_picture
from tray.live.setup_store import SetupStore
from tray.live.status import Notice
from tray.throws.floor import find_floor
from tray.vision.reading import Picture

# Long enough for exposure to lock.
_FRAMES = 40


@dataclass(frozen=True, slots=True)
class Checkup:
    """What a short look has shown: the picture's size and rate, its troubles, and the camera's settings."""

    name: str
    width: int
    height: int
    fps: float
    notices: tuple[Notice, ...]
    settings: Mapping[str, object]


def check_camera(camera: Camera, folder: Path | None) -> Checkup:
    """Opens the camera as the tray would, with the set-up in `folder`, and closes it. Raises CameraError."""
    times: list[float] = []
    last = None
    try:
        camera.open(SetupStore(folder, lambda: None).setup.lens)
        while len(times) < _FRAMES and (frame := camera.read()):
            times.append(frame.time)
            last = frame
        if last is None:
            raise CameraError(f"{camera.name} gave no picture. Check its cable.")
        picture = last.picture()
    finally:
        camera.close()
    return checkup_of(camera.name, picture, times, last.settings)


def checkup_of(
    name: str, picture: Picture, times: Sequence[float], settings: Mapping[str, object]
) -> Checkup:
    """Judges a full picture. The frame rate comes from the `times` of the frames that led up to it."""
    fps = (len(times) - 1) / (times[-1] - times[0]) if times and times[-1] > times[0] else 0.0
    troubles = sorted(troubles_in_picture(picture, find_floor(frame_of(picture, 0).small)))
    return Checkup(name, picture.shape[1], picture.shape[0], fps, tuple(map(notice, troubles)), settings)
