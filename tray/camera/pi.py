"""A Raspberry Pi camera module, through picamera2."""

import contextlib
from typing import Any

import cv2
import numpy as np

from tray.camera.camera import IN_USE, STALL_SECONDS, STALLED, CameraError, Frame, RestartNeeded, fit
from tray.vision.reading import Picture

_MAIN_PIXELS = 1536 * 864
_WAKING_FRAMES = 8
_METERING_FRAMES = 24
_FOCUS_SECONDS = 4.0
# Dioptres, for when the floor is too plain to focus on. The lens would otherwise rest at one metre.
_LIKELY_LENS = 3.3
_MANUAL = 0
# picamera2 leaks a descriptor each time that it fails to open.
_MOST_FAILED_OPENS = 200


class PiCamera:
    """The first camera module, with its whole field of view."""

    def __init__(self, mains_hz: int = 50) -> None:
        self.name = "Pi camera"
        self._flicker_us = round(500_000 / mains_hz)
        self._device: Any = None
        self._request: Any = None
        self._lens: float | None = None
        self._metering = 0
        self._failed_opens = 0

    def open(self, lens: float | None = None) -> None:
        self._device = self._acquire()
        self._lens = lens
        try:
            self._start()
            if lens is None:
                self.focus()
            else:
                self._set_lens(lens)
            # Dice that came into focus, or out of the dark, would seem to have just arrived.
            for _ in range(_WAKING_FRAMES):
                self.read()
        except (RuntimeError, OSError) as error:
            self.close()
            raise CameraError(f"The camera would not start ({error}). Check its cable.") from error
        except CameraError:
            self.close()
            raise
        self._metering = _METERING_FRAMES

    def read(self) -> Frame:
        self._release()
        try:
            self._request = request = self._device.capture_request(wait=STALL_SECONDS)
        except TimeoutError as error:
            raise CameraError(STALLED) from error
        metadata = request.get_metadata()
        if self._metering:
            self._metering -= 1
            if not self._metering:
                self._lock(metadata)
        small = _from_yuv(request.make_array("lores"), self._device.camera_config["lores"]["size"][0])
        return Frame(metadata["SensorTimestamp"] / 1e9, small, lambda: request.make_array("main"))

    def meter(self) -> None:
        self._device.set_controls({"ExposureTime": 0, "AnalogueGain": 0.0, "ColourGains": (0.0, 0.0)})
        self._metering = _METERING_FRAMES

    def focus(self) -> float | None:
        if "AfMode" not in self._device.camera_controls:
            return None
        self._release()
        found: float | None = None
        try:
            if self._device.autofocus_cycle(wait=_FOCUS_SECONDS):
                found = self._lens = self._device.capture_metadata(wait=STALL_SECONDS)["LensPosition"]
        except TimeoutError:
            # A lens that hunts for ever is no fault. If frames have stopped, the next read says so.
            self._device.cancel_all_and_flush()
        self._set_lens(_LIKELY_LENS if self._lens is None else self._lens)
        return found

    def close(self) -> None:
        if self._device is None:
            return
        # A camera that has fallen off its cable may refuse any step, and the rest must still be tried.
        # After a timeout, close() would wait for ever behind the dead job unless that is cancelled.
        for step in (self._release, self._device.cancel_all_and_flush, self._device.close):
            with contextlib.suppress(RuntimeError, OSError):
                step()
        self._device = None

    def _acquire(self) -> Any:
        picamera2 = _import_picamera2()
        if not picamera2.global_camera_info():
            raise CameraError(
                "No Pi camera is connected. Switch off, reseat its ribbon cable at both ends, "
                "and check with: rpicam-hello --list-cameras"
            )
        if self._failed_opens >= _MOST_FAILED_OPENS:
            raise RestartNeeded("The camera keeps refusing to open. Switch the tray off and on again.")
        try:
            return picamera2()
        except (RuntimeError, IndexError, OSError) as error:
            self._failed_opens += 1
            reason = str(error.__context__ or error)
            if "busy" in reason.lower():
                raise CameraError(IN_USE) from error
            raise CameraError(f"The camera would not open ({reason}). Check its cable.") from error

    def _start(self) -> None:
        device = self._device
        self.name = f"Pi camera ({device.camera_properties['Model']})"
        # Left to itself, picamera2 picks a mode that crops. The binned mode of every module sees everything.
        width, height = device.sensor_resolution
        wanted = {
            "AeFlickerMode": 1,
            "AeFlickerPeriod": self._flicker_us,
            "ExposureValue": -0.5,  # Metering on dark felt would burn out white dice.
        }
        device.configure(
            device.create_video_configuration(
                main={"size": fit(width, height, _MAIN_PIXELS), "format": "RGB888"},
                lores={"size": fit(width, height), "format": "YUV420"},
                sensor={"output_size": (width // 2, height // 2), "bit_depth": 10},
                controls={name: value for name, value in wanted.items() if name in device.camera_controls},
            )
        )
        device.start()
        try:
            *_, seen_width, seen_height = device.capture_metadata(wait=STALL_SECONDS)["ScalerCrop"]
        except TimeoutError as error:
            raise CameraError(STALLED) from error
        if seen_width < 0.95 * width or seen_height < 0.95 * height:
            raise CameraError("This camera shows only part of its view. Use a Camera Module 2 or 3.")

    def _set_lens(self, position: float) -> None:
        if "AfMode" in self._device.camera_controls:
            self._device.set_controls({"AfMode": _MANUAL, "LensPosition": position})

    def _lock(self, metadata: dict[str, Any]) -> None:
        """Keeps the metered brightness, in one or two periods of the mains' flicker if the light allows."""
        light = metadata["ExposureTime"] * metadata["AnalogueGain"]
        least_gain, most_gain, _ = self._device.camera_controls["AnalogueGain"]
        periods = min(2, int(light / least_gain / self._flicker_us))
        exposure = periods * self._flicker_us or round(light / least_gain)
        controls = {"ExposureTime": exposure, "AnalogueGain": min(light / exposure, most_gain)}
        if "ColourGains" in metadata:
            controls["ColourGains"] = metadata["ColourGains"]
        self._device.set_controls(controls)

    def _release(self) -> None:
        request, self._request = self._request, None
        if request is not None:
            request.release()


def _import_picamera2() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise CameraError(
            f"picamera2 cannot be loaded ({error}). On a Pi: sudo apt install python3-picamera2. "
            "Elsewhere, choose another camera, such as --camera usb:0"
        ) from error
    except ValueError as error:
        raise CameraError(
            "picamera2 was built for the system's numpy, and pip has put another in front of it. "
            "Run the installer again, or run pip uninstall numpy in the tray's venv."
        ) from error
    return Picamera2


def _from_yuv(planes: Picture, width: int) -> Picture:
    # The rows keep their padding in all three planes, so convert first and crop afterwards.
    return np.ascontiguousarray(cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_I420)[:, :width])
