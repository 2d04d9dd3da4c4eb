"""From what a person typed after --camera to a driver."""

import re
from pathlib import Path

from tray.camera.camera import Camera, CameraError
from tray.camera.pi import PiCamera
from tray.camera.recording import Recording
from tray.camera.usb import UsbCamera


def choose_camera(spec: str, *, mains_hz: int = 50, loop: bool = False) -> Camera | None:
    """The camera named "pi", "usb:N" or "none", or a recording played in real time. Nothing is opened yet."""
    word = spec.strip().lower()
    if word == "none":
        return None
    if word == "pi":
        return PiCamera(mains_hz)
    if word == "usb":
        return UsbCamera(0)
    if webcam := re.fullmatch(r"(?:usb\s*:?\s*|/dev/video)([0-9]{1,3})", word):
        return UsbCamera(int(webcam[1]))
    if word and Path(spec).exists():
        return Recording(Path(spec), paced=True, loop=loop)
    raise CameraError(
        f"{spec!r} is neither a camera nor a recording. "
        "Give pi, usb:0, none, or the path of a video or of a folder of frames."
    )
