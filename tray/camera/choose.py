"""From what a person typed after --camera to a driver."""

import contextlib
import re
from pathlib import Path
from urllib.parse import urlsplit

from tray.camera.camera import Camera, CameraError
from tray.camera.pi import PiCamera
from tray.camera.recording import Recording
from tray.camera.stream import SCHEMES, StreamCamera
from tray.camera.usb import UsbCamera


def choose_camera(spec: str, *, mains_hz: int = 50, loop: bool = False) -> Camera | None:
    """The driver for "pi", "usb:N", a stream or a recording, not yet opened. "none" gives None."""
    word = spec.strip().lower()
    if word == "none":
        return None
    if word == "pi":
        return PiCamera(mains_hz)
    if word == "usb":
        return UsbCamera(0)
    if webcam := re.fullmatch(r"(?:usb\s*:?\s*|/dev/video)([0-9]{1,3})", word):
        return UsbCamera(int(webcam[1]))
    if "://" in word:
        return _stream(spec.strip())
    if word and Path(spec).exists():
        return Recording(Path(spec), paced=True, loop=loop)
    if re.match(r"([^/]*@)?[\w.-]+:[0-9]{2,5}(/|$)", word) and not word.startswith("usb:"):
        # Camera apps often show their address without a scheme.
        return _stream(f"http://{spec.strip()}")
    raise CameraError(
        f"{spec!r} is neither a camera nor a recording. "
        "Give pi, usb:0, none, a stream's address, or the path of a video or of a folder of frames."
    )


def _stream(url: str) -> StreamCamera:
    scheme, _, rest = url.partition("://")
    with contextlib.suppress(ValueError):
        if scheme.lower() in SCHEMES and urlsplit(url).hostname and urlsplit(url).port != 0:
            return StreamCamera(f"{scheme.lower()}://{rest}")
    # The address is not repeated, since it may hold a password.
    raise CameraError(
        "That is not a stream's address. Give one such as http://192.168.1.20:8080/video or rtsp://192.168.1.20:8554/live"
    )
