"""Each driver with something to film."""

import importlib.util

import cv2
import numpy as np
import pytest

from tests.camera import pi_module
from tests.camera.phone import Phone
from tests.camera.webcam import Webcam
from tray.camera.pi import PiCamera
from tray.camera.recording import Recording
from tray.camera.stream import StreamCamera
from tray.camera.usb import UsbCamera

PI = ["imx708 on Pi 5", "imx708 on Pi 4", "imx219 on Pi 5", "imx219 on Pi 4"]
DEVICES = [PI[0], "webcam"]
STREAMS = ["http", "rtsp"]
EVERY = [*PI, *STREAMS, "webcam", "video", "folder"]
RED = (30, 30, 220)

# picamera2 calls Thread.setDaemon, and leaves a pipe to the garbage collector when it fails to open.
picamera2_warnings = pytest.mark.filterwarnings(
    "ignore:setDaemon:DeprecationWarning",
    "ignore:unclosed file <_io.(BufferedReader|FileIO) name=:ResourceWarning",
)


def scene_with_red_corners(width, height):
    scene = np.full((height, width, 3), (60, 110, 50), np.uint8)
    for rows in (slice(0, height // 20), slice(-height // 20, None)):
        for columns in (slice(0, width // 20), slice(-width // 20, None)):
            scene[rows, columns] = RED
    return scene


def build(kind, monkeypatch, folder, need):
    """The driver, and the simulated device behind it if there is one."""
    scene = scene_with_red_corners(640, 480 if "imx219" in kind else 360)
    if kind in PI:
        need(importlib.util.find_spec("picamera2"), "pip install --no-deps -r tests/camera/requirements.txt")
        return PiCamera(), pi_module.connect(monkeypatch, kind[:6], int(kind[-1]), scene)
    if kind == "webcam":
        return UsbCamera(0), Webcam(monkeypatch, folder, scene)
    if kind in STREAMS:
        # FFmpeg would send even a loopback address to a proxy.
        monkeypatch.delenv("http_proxy", raising=False)
        phone = Phone(kind, scene)
        return StreamCamera(phone.url), phone
    if kind == "folder":
        for number in range(12):
            cv2.imwrite(str(folder / f"{number}.png"), scene)
        return Recording(folder), None
    writer = cv2.VideoWriter(str(folder / "a.avi"), int.from_bytes(b"MJPG", "little"), 30, (640, 360))
    for _ in range(12):
        writer.write(scene)
    writer.release()
    return Recording(folder / "a.avi"), None
