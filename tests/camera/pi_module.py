"""A simulated camera module for the stand-in libcamera, and the means to run picamera2 on it.

The sensor modes are the real ones, and pi_light.py has the real metering. Row padding, the list of controls
and the way that focus settles are assumptions.
"""

import queue
import sys
import threading
from types import SimpleNamespace
from unittest.mock import MagicMock

import cv2
import numpy as np

from tests.camera import libcamera
from tests.camera.libcamera import ControlId, Rectangle, Size
from tests.camera.pi_light import LightPath

# Each mode's size, and the part of the sensor that it reads.
MODES = {
    "imx708": {
        (1536, 864): Rectangle(768, 432, 3072, 1728),
        (2304, 1296): Rectangle(0, 0, 4608, 2592),
        (4608, 2592): Rectangle(0, 0, 4608, 2592),
    },
    "imx219": {
        (640, 480): Rectangle(1000, 752, 1280, 960),
        (1640, 1232): Rectangle(0, 0, 3280, 2464),
        (1920, 1080): Rectangle(680, 692, 1920, 1080),
        (3280, 2464): Rectangle(0, 0, 3280, 2464),
    },
}
LIMITS = {
    "AeFlickerMode": (0, 1),
    "AeFlickerPeriod": (100, 1_000_000),
    "AnalogueGain": (1.0, 16.0),
    "ColourGains": (0.0, 32.0),
    "ExposureTime": (26, 66_666),
    "ExposureValue": (-8.0, 8.0),
    "FrameDurationLimits": (17_849, 250_000_000),
    "NoiseReductionMode": (0, 4),
}
FOCUS_LIMITS = {"AfMode": (0, 2), "AfTrigger": (0, 1), "LensPosition": (0.0, 32.0)}
AfState = libcamera.controls.AfStateEnum


class PiModule:
    """Set `scene` (the whole sensor's view), `light.lamp` and `sharp_at`; break it with `stalled` or `busy`.

    It films as fast as it can, or else a frame for each release of the semaphore `shutter`.
    """

    def __init__(self, model, pi, scene):
        self.id = f"/base/i2c/{model}"
        self.model, self.pi, self.scene = model, pi, scene
        self.size = Size(*max(MODES[model]))
        self.properties = {
            ControlId("Model"): model,
            ControlId("PixelArraySize"): self.size,
            ControlId("ColorFilterArrangement"): 0,
        }
        self.light = LightPath(pi)
        self.shutter = None
        self._frames = 0
        self.sharp_at = 3.7
        self.stalled = self.busy = self.acquired = False
        self.settings = {}
        self.scans = 0
        self._manager = libcamera.CameraManager.singleton()

    def plug(self, plugged=True):
        self._manager.cameras = [self] if plugged else []
        self.stalled = not plugged

    @property
    def controls(self):
        limits = LIMITS | (FOCUS_LIMITS if self.model == "imx708" else {})
        return {
            ControlId(name): SimpleNamespace(min=least, max=most, default=least)
            for name, (least, most) in limits.items()
        }

    def acquire(self):
        if self.busy or self.acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.acquired = True

    def release(self):
        self.acquired = False

    def generate_configuration(self, roles):
        sizes = [Size(*size) for size in MODES[self.model]]
        streams = [libcamera.StreamConfiguration(role, sizes) for role in roles]
        return libcamera.CameraConfiguration(streams, row_alignment=64 if self.pi == 5 else 32)

    def configure(self, configuration):
        """The picture is the middle of the sensor mode, cropped to the main stream's shape."""
        mode, main = configuration.sensor_config.output_size, configuration[0].size
        region = MODES[self.model][mode.width, mode.height]
        width = min(region.width, region.height * main.width // main.height)
        height = min(region.height, region.width * main.height // main.width)
        left, top = region.x + (region.width - width) // 2, region.y + (region.height - height) // 2
        self._crop = Rectangle(left, top, width, height)

    def create_request(self, cookie):
        return libcamera.Request(cookie)

    def queue_request(self, request):
        self._waiting.put(request)

    def start(self, controls):
        self.settings = {control.name: value for control, value in controls.items()}
        self._focusing = [{"AfState": AfState.Idle, "LensPosition": 1.0}]
        self._waiting = queue.SimpleQueue()
        self.light.restart(self.settings)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._film, daemon=True)
        self._thread.start()

    def stop(self):
        self._stopping.set()
        self._thread.join()

    def _film(self):
        while not self._stopping.wait(0.001):
            if self.stalled or self._waiting.empty() or (self.shutter and not self.shutter.acquire(False)):
                continue
            request = self._waiting.get()
            self.settings |= {control.name: value for control, value in request.controls.items()}
            scene = self.scene
            tones, metadata = self.light.expose(scene, self.settings)
            for stream, buffer in request.buffers.items():
                if stream.role is not libcamera.StreamRole.Raw:
                    self._paint(stream, cv2.LUT(scene, tones), np.frombuffer(buffer.memory, np.uint8))
            request.metadata = {
                ControlId(name): value for name, value in (metadata | self._metadata()).items()
            }
            self._manager.finish(request)

    def _metadata(self):
        self._frames += 1
        metadata = {"SensorTimestamp": self._frames * 10**9 // 30, "ScalerCrop": self._crop}
        if self.model != "imx708":
            return metadata
        if self.settings.pop("AfTrigger", None) is not None:
            self.scans += 1
            ending = AfState.Focused if self.sharp_at else AfState.Failed
            self._focusing = [{"AfState": AfState.Scanning, "LensPosition": 2.0}] * 3
            self._focusing.append({"AfState": ending, "LensPosition": self.sharp_at or 1.0})
        return metadata | (self._focusing.pop(0) if len(self._focusing) > 1 else self._focusing[0])

    def _paint(self, stream, picture, memory):
        scale = picture.shape[1] / self.size.width
        x, y, width, height = (round(value * scale) for value in self._crop.to_tuple())
        size = stream.size.to_tuple()
        view = cv2.resize(picture[y : y + height, x : x + width], size)
        if stream.pixel_format == "YUV420":
            padded = cv2.copyMakeBorder(view, 0, 0, 0, stream.stride - size[0], cv2.BORDER_CONSTANT)
            memory[:] = cv2.cvtColor(padded, cv2.COLOR_BGR2YUV_I420).ravel()
        else:
            assert stream.pixel_format == "RGB888", "the only colour format that is blue first in memory"
            memory.reshape(size[1], -1)[:, : size[0] * 3] = view.reshape(size[1], -1)


class UsbWebcam(PiModule):
    """libcamera lists a webcam as a camera too, but gives it one stream, however many are asked for."""

    def __init__(self, scene):
        super().__init__("imx708", 5, scene)
        self.id = "/base/axi/pcie@120000/rp1/usb@200000-1:1.0-046d:0825"

    def generate_configuration(self, roles):
        return super().generate_configuration(roles[:1])


class _Mapped:
    def __init__(self, buffer):
        self._buffer = buffer

    def __enter__(self):
        return self._buffer.memory

    def __exit__(self, *_error):
        pass


class _PlainMemory:
    """In place of picamera2's allocator, which needs /dev/dma_heap."""

    needs_sync = False

    def allocate(self, configuration, _use_case):
        self._buffers = {
            stream: [libcamera.FrameBuffer(stream.frame_size) for _ in range(stream.buffer_count)]
            for stream in configuration
        }

    def buffers(self, stream):
        return self._buffers[stream]

    def sync(self, _allocator, buffer, _write):
        return _Mapped(buffer)

    def acquire(self, _buffers):
        pass

    release = acquire


def connect(monkeypatch, model, pi, scene):
    """Makes `import picamera2` work, and plugs a module in."""
    monkeypatch.setitem(sys.modules, "libcamera", libcamera)
    # Previews, JPEG and DNG files and FFmpeg, none of which the tray asks of picamera2.
    for unused in ("kms", "piexif", "pidng", "pidng.camdefs", "pidng.core", "prctl", "simplejpeg"):
        monkeypatch.setitem(sys.modules, unused, MagicMock())
    import picamera2

    monkeypatch.setattr("picamera2.picamera2.DmaAllocator", _PlainMemory)
    platform = picamera2.Platform.PISP if pi == 5 else picamera2.Platform.VC4
    monkeypatch.setattr(picamera2.Picamera2, "platform", platform)
    module = PiModule(model, pi, scene)
    module.plug()
    return module
