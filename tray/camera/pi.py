"""A Raspberry Pi camera module, through picamera2."""

import contextlib
from typing import Any

import cv2
import numpy as np

from tray.camera.camera import IN_USE, STALL_SECONDS, STALLED, CameraError, Frame, RestartNeeded, fit
from tray.camera.exposure import Exposure
from tray.vision.reading import Picture

_MAIN_PIXELS = 1536 * 864
# Frames before the first that is handed on: at least until the lens has moved, and at most three seconds.
_LEAST_WAKING_FRAMES, _MOST_WAKING_FRAMES = 8, 90
# White balance closes a twentieth of its error with each frame, which leaves a hundredth after so many.
_BALANCING_FRAMES = 90
# In periods of the mains' flicker. A longer exposure would not fit into a frame.
_MOST_PERIODS = 2
# A mode that shows less than this share of the sensor's width or height crops the tray.
_WHOLE_VIEW = 0.95
_FOCUS_SECONDS = 4.0
# Dioptres, for when the floor is too plain to focus on. The lens would otherwise rest at one metre.
_LIKELY_LENS = 3.3
_MANUAL = 0
# picamera2 leaks a descriptor each time that it fails to open.
_MOST_FAILED_OPENS = 200
_REPORTED = (
    *("ExposureTime", "AnalogueGain", "DigitalGain", "FrameDuration", "Lux"),
    *("ColourGains", "ColourTemperature", "LensPosition", "FocusFoM", "ScalerCrop", "SensorTemperature"),
)

_NO_CAMERA = (
    "No Pi camera is connected. Switch off, reseat its ribbon cable at both ends, "
    "and check with: rpicam-hello --list-cameras"
)
_ONLY_A_WEBCAM = (
    "There is a USB webcam, but no Pi camera. To use the webcam, give --camera usb:0, "
    'or set source = "usb:0" under [camera] in the configuration.'
)


class PiCamera:
    """The first camera module, with its whole field of view."""

    def __init__(self, mains_hz: int = 50) -> None:
        self.name = "Pi camera"
        self._flicker_us = round(500_000 / mains_hz)
        self._device: Any = None
        self._request: Any = None
        self._lens: float | None = None
        self._exposure = Exposure()
        self._shutter_and_gain: dict[str, float] = {}
        self._balancing = 0
        self._failed_opens = 0

    def open(self, lens: float | None = None) -> None:
        """Without a `lens` it focuses first. It returns once the exposure has settled, or after 3 seconds."""
        self._device = self._acquire()
        self._lens = lens
        try:
            self._start()
            if lens is None:
                self.focus()
            else:
                self._set_lens(lens)
            # Dice that came into focus, or out of the dark, would seem to have just arrived.
            self.meter()
            for number in range(_MOST_WAKING_FRAMES):
                if number >= _LEAST_WAKING_FRAMES and self._exposure.settled:
                    break
                self.read()
        except (RuntimeError, OSError) as error:
            self.close()
            raise CameraError(f"The camera would not start ({error}). Check its cable.") from error
        except CameraError:
            self.close()
            raise

    def read(self) -> Frame:
        """Also steers the exposure, and locks the white balance when that has had time to settle."""
        self._release()
        try:
            self._request = request = self._device.capture_request(wait=STALL_SECONDS)
        except TimeoutError as error:
            raise CameraError(STALLED) from error
        metadata = request.get_metadata()
        small = _from_yuv(request.make_array("lores"), self._device.camera_config["lores"]["size"][0])
        if factor := self._exposure.correction(small):
            self._expose(metadata["ExposureTime"] * metadata["AnalogueGain"] * factor)
        elif not self._shutter_and_gain:
            self._expose(metadata["ExposureTime"] * metadata["AnalogueGain"])
        self._balancing -= 1
        if self._balancing == 0 and "ColourGains" in metadata:
            self._device.set_controls({"ColourGains": metadata["ColourGains"]})
        settings = {name: metadata[name] for name in _REPORTED if name in metadata}
        return Frame(metadata["SensorTimestamp"] / 1e9, small, lambda: request.make_array("main"), settings)

    def meter(self) -> None:
        """Gains of zero hand the white balance back to the camera, until `read` locks it again."""
        self._exposure.meter()
        self._device.set_controls({"ColourGains": (0.0, 0.0)})
        self._balancing = _BALANCING_FRAMES

    def focus(self) -> float | None:
        """If nothing is sharp, the lens stays where it was, or else goes to the tray's likely distance."""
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
        """Never raises, even for a camera that has come off its cable."""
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
        cameras = picamera2.global_camera_info()
        # Webcams are listed too, after any module. They have one stream, and picamera2 would ask for two.
        if all("/usb" in each["Id"] for each in cameras):
            raise CameraError(_ONLY_A_WEBCAM if cameras else _NO_CAMERA)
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
        device.configure(
            device.create_video_configuration(
                main={"size": fit(width, height, _MAIN_PIXELS), "format": "RGB888"},
                lores={"size": fit(width, height), "format": "YUV420"},
                sensor={"output_size": (width // 2, height // 2), "bit_depth": 10},
                controls=self._shutter_and_gain,
            )
        )
        device.start()
        try:
            *_, seen_width, seen_height = device.capture_metadata(wait=STALL_SECONDS)["ScalerCrop"]
        except TimeoutError as error:
            raise CameraError(STALLED) from error
        if seen_width < _WHOLE_VIEW * width or seen_height < _WHOLE_VIEW * height:
            raise CameraError("This camera shows only part of its view. Use a Camera Module 2 or 3.")

    def _set_lens(self, position: float) -> None:
        if "AfMode" in self._device.camera_controls:
            self._device.set_controls({"AfMode": _MANUAL, "LensPosition": position})

    def _expose(self, light: float) -> None:
        """`light` is microseconds times gain. The time is whole periods of flicker, if the light allows."""
        least_gain, most_gain, _ = self._device.camera_controls["AnalogueGain"]
        periods = min(_MOST_PERIODS, int(light / least_gain / self._flicker_us))
        # Zero would hand the exposure back to the camera.
        shutter = periods * self._flicker_us or max(1, round(light / least_gain))
        gain = min(max(light / shutter, least_gain), most_gain)
        self._shutter_and_gain = {"ExposureTime": shutter, "AnalogueGain": gain}
        self._device.set_controls(self._shutter_and_gain)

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
