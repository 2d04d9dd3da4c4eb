"""A stand-in for the `libcamera` module, on which the real picamera2 runs without a Pi.

This half is the library's vocabulary. The camera that it finds is in pi_module.py.
"""

import contextlib
import enum
import mmap
import os
import queue
from dataclasses import dataclass, field
from types import SimpleNamespace

PixelFormat = str
SensorConfiguration = SimpleNamespace
StreamRole = enum.Enum("StreamRole", "Raw StillCapture VideoRecording Viewfinder")
ControlType = enum.Enum("ControlType", "Float Rectangle Size")
Orientation = enum.Enum(
    "Orientation", [f"Rotate{degrees}{mirror}" for degrees in (0, 90, 180, 270) for mirror in ("", "Mirror")]
)


@dataclass
class Size:
    width: int
    height: int


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


class Transform:
    def __init__(self, original=None, *, hflip=False, vflip=False, transpose=False):
        self.hflip, self.vflip, self.transpose = hflip, vflip, transpose
        if original:
            vars(self).update(vars(original))

    def __str__(self):
        return f"Transform({vars(self)})"


class ColorSpace:
    YcbcrEncoding = enum.Enum("YcbcrEncoding", "Null Rec601")
    Range = enum.Enum("Range", "Full Limited")

    def __init__(self, like):
        self.primaries = self.transferFunction = like if isinstance(like, str) else like.primaries
        self.ycbcrEncoding = self.YcbcrEncoding.Rec601
        self.range = self.Range.Limited

    def __str__(self):
        return f"ColorSpace({self.primaries})"

    Raw = classmethod(lambda cls: cls("raw"))
    Rec709 = classmethod(lambda cls: cls("rec709"))
    Smpte170m = classmethod(lambda cls: cls("smpte170m"))
    Sycc = classmethod(lambda cls: cls("sycc"))


# picamera2 also reaches for these two in the compiled module inside the package.
_libcamera = SimpleNamespace(ColorSpace=ColorSpace, Transform=Transform)


@dataclass(frozen=True)
class ControlId:
    name: str

    @property
    def type(self):
        return ControlType.Rectangle if self.name == "ScalerCrop" else ControlType.Float


class _Controls:
    """Any other attribute is the id of the control of that name."""

    AfModeEnum = enum.IntEnum("AfModeEnum", "Manual Auto Continuous", start=0)
    AfStateEnum = enum.IntEnum("AfStateEnum", "Idle Scanning Focused Failed", start=0)
    AfTriggerEnum = enum.IntEnum("AfTriggerEnum", "Start Cancel", start=0)
    draft = SimpleNamespace(
        NoiseReductionModeEnum=enum.IntEnum("NoiseReductionModeEnum", "Off Fast HighQuality Minimal", start=0)
    )

    def __getattr__(self, name):
        return ControlId(name)


controls = _Controls()


class FrameMetadata:
    Status = enum.Enum("Status", "Success Error")


class FrameBuffer:
    def __init__(self, length):
        self.memory = mmap.mmap(-1, length)
        self.metadata = SimpleNamespace(status=FrameMetadata.Status.Success)


@dataclass
class Request:
    Status = enum.Enum("Status", "Pending Complete")

    cookie: int
    status: Status = Status.Pending
    buffers: dict = field(default_factory=dict)
    controls: dict = field(default_factory=dict)
    metadata: dict = field(default_factory=dict)

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control] = value

    def reuse(self):
        self.status, self.controls, self.metadata = self.Status.Pending, {}, {}


class StreamConfiguration:
    """Doubles as its own stream."""

    def __init__(self, role, sensor_sizes):
        self.role = role
        self.stream = self
        self.formats = SimpleNamespace(pixel_formats=["SRGGB10_CSI2P"], sizes=lambda _: sensor_sizes)


class CameraConfiguration(list):
    Status = enum.Enum("Status", "Valid Adjusted Invalid")

    def __init__(self, streams, row_alignment):
        super().__init__(streams)
        self.row_alignment = row_alignment
        self.sensor_config = None

    def at(self, index):
        return self[index]

    def validate(self):
        for stream in self:
            if stream.role is StreamRole.Raw:
                stream.size = self.sensor_config.output_size
            planar = stream.pixel_format == "YUV420"
            row = stream.size.width * (3 if stream.pixel_format == "RGB888" else 1)
            # The half-width colour planes must be aligned too.
            alignment = self.row_alignment * (2 if planar else 1)
            stream.stride = row + -row % alignment
            stream.frame_size = stream.stride * stream.size.height * (3 if planar else 2) // 2
        return self.Status.Valid


class CameraManager:
    """Hands finished requests to picamera2, which waits on `event_fd`."""

    _singleton = None

    def __init__(self):
        self.cameras = []
        self.event_fd, self._bell = os.pipe2(os.O_NONBLOCK)
        self._finished = queue.SimpleQueue()

    @classmethod
    def singleton(cls):
        cls._singleton = cls._singleton or cls()
        return cls._singleton

    def finish(self, request):
        request.status = Request.Status.Complete
        self._finished.put(request)
        os.write(self._bell, b".")

    def get_ready_requests(self):
        with contextlib.suppress(BlockingIOError):
            os.read(self.event_fd, 4096)
        return [self._finished.get() for _ in range(self._finished.qsize())]
