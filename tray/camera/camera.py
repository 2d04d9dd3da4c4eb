"""What every source of frames offers."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Protocol

import cv2

from tray.errors import TrayError
from tray.vision.reading import Picture

STALL_SECONDS = 2.0
"""How long a driver waits for a frame. It leaves a second to tell the page and the lights."""

IN_USE = (
    "The camera is in use by another program, probably the tray's own service. "
    "Stop that with: sudo systemctl stop wild-tray"
)
STALLED = "The camera has stopped sending pictures. Check its cable at both ends."

_SMALL_PIXELS = 320 * 180


class CameraError(TrayError):
    """The camera cannot give frames now. Closing and opening it may help."""


class RestartNeeded(CameraError):
    """Opening the camera again cannot help; a new process might."""


@dataclass(frozen=True, slots=True)
class Frame:
    """`time` is in seconds, on the camera's own clock. `small` shows the whole view in about 320 × 180.

    `picture` fetches the full-sized picture, which is costly. It works until the camera is read again.
    `settings` are what the camera says of its exposure, colour and focus, for a fault report.
    """

    time: float
    small: Picture
    picture: Callable[[], Picture]
    settings: Mapping[str, object] = field(default_factory=dict)


class Camera(Protocol):
    """A source of frames, to be used from one thread. No method waits for ever."""

    name: str

    def open(self, lens: float | None = None) -> None:
        """Starts, with the lens where `focus` once found it. Exposure and colour lock within seconds."""

    def read(self) -> Frame | None:
        """The next frame, or None at the end of a recording."""

    def meter(self) -> None:
        """Lets exposure and colour follow the light for the next frames, then locks them again."""

    def focus(self) -> float | None:
        """Focuses and locks the lens. Returns its position, or None if it is fixed or found nothing sharp."""

    def close(self) -> None:
        """Frees the device, whatever state it is in."""


def quiet_ffmpeg() -> None:
    """Silences FFmpeg, which would print its own complaints, and a stream's password with them."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


def fit(width: int, height: int, pixels: int = _SMALL_PIXELS) -> tuple[int, int]:
    """The width and height, both even, of a picture of this shape with about so many pixels."""
    scale = (pixels / (width * height)) ** 0.5
    return max(2, round(width * scale / 2) * 2), max(2, round(height * scale / 2) * 2)


def frame_of(picture: Picture, time: float) -> Frame:
    """A frame from a source that has no small stream of its own."""
    width, height = fit(picture.shape[1], picture.shape[0])
    # Averaging by area is fast only when it halves.
    double = cv2.resize(picture, (width * 2, height * 2), interpolation=cv2.INTER_LINEAR)
    return Frame(time, cv2.resize(double, (width, height), interpolation=cv2.INTER_AREA), lambda: picture)
