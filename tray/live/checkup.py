"""A short look through the camera, for `tray doctor`."""

from dataclasses import dataclass
from pathlib import Path

from tray.camera.camera import Camera, CameraError
from tray.live.notices import notice, troubles_in_picture
from tray.live.setup_store import SetupStore
from tray.live.status import Notice
from tray.throws.floor import find_floor

# Long enough for exposure to lock.
_FRAMES = 40


@dataclass(frozen=True, slots=True)
class Checkup:
    name: str
    width: int
    height: int
    fps: float
    notices: tuple[Notice, ...]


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
    fps = (len(times) - 1) / (times[-1] - times[0]) if times[-1] > times[0] else 0.0
    troubles = sorted(troubles_in_picture(picture, find_floor(last.small)))
    return Checkup(camera.name, picture.shape[1], picture.shape[0], fps, tuple(map(notice, troubles)))
