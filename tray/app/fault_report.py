"""One file for whoever looks into a fault: frames, settings, findings, the log and the versions."""

import io
import platform
import time
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import metadata
from itertools import chain
from pathlib import Path

import cv2
import msgspec

from tray.app import examine
from tray.app.config import Config
from tray.app.examine import Finding
from tray.app.log import read_log
from tray.app.redaction import known_secrets, with_scheme, without_secrets
from tray.camera.camera import Camera
from tray.errors import TrayError
from tray.lights.lights import LightsState
from tray.lights.pins import pi_model
from tray.live.live import Live
from tray.live.setup import load_setup
from tray.live.status import CameraState

FILMING_SECONDS = 10
_PACKAGES = (
    *("wild-tray", "numpy", "flask", "waitress", "msgspec", "pillow"),
    *("picamera2", "gpiozero", "lgpio", "paho-mqtt"),
)


@dataclass(frozen=True)
class CameraEvidence:
    """What a running tray's camera has seen and says of itself. `files` go into the report as they are."""

    findings: tuple[Finding, ...] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)


def report_of_running_tray(live: Live, lights: LightsState, config: Config, folder: Path | None) -> bytes:
    """A fault report with all that can be found while the tray holds the camera, pins and port."""
    evidence = _evidence(live)
    findings = chain(
        evidence.findings,
        examine.judge_lights(lights),
        examine.examine_storage(folder, config.storage.photos_mb) if folder else (),
        examine.examine_journal(folder) if folder else (),
        examine.examine_power(),
    )
    return fault_report(evidence, findings, config, folder)


def film(camera: Camera | None, folder: Path) -> CameraEvidence:
    """Watches the tray for some seconds, as it would be watched in play. It changes nothing in `folder`."""
    live = Live(camera, None, lambda *_: None)
    with suppress(TrayError):  # A set-up that cannot be read is not used in play either.
        live.adopt(load_setup(folder))
    with live:
        while live.status().camera is CameraState.STARTING and live.alive():
            time.sleep(0.05)
        until = time.monotonic() + FILMING_SECONDS
        while live.status().camera is CameraState.OK and time.monotonic() < until:
            time.sleep(0.05)
        return _evidence(live)


def fault_report(
    evidence: CameraEvidence, findings: Iterable[Finding], config: Config, folder: Path | None
) -> bytes:
    """Packs the report as a zip file. It holds nothing of the game, the seats or the bridges' settings."""
    secrets = known_secrets(config, folder)
    settings = msgspec.to_builtins(config)
    settings["camera"]["source"] = without_secrets(with_scheme(config.camera.source), secrets)
    report = {
        "made": time.strftime("%Y-%m-%dT%H:%M:%S%z"),
        "findings": [
            {"mark": each.mark, "topic": each.topic, "words": without_secrets(each.words, secrets)}
            for each in findings
        ],
        "camera": evidence.settings,
        "configuration": settings,
        "versions": _versions(),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("report.json", msgspec.json.format(msgspec.json.encode(report, enc_hook=str)))
        archive.writestr("log.txt", without_secrets(read_log(folder) if folder else "", secrets))
        for name, content in evidence.files.items():
            archive.writestr(name, content, zipfile.ZIP_STORED if name.endswith(".jpg") else None)
    return packed.getvalue()


def _evidence(live: Live) -> CameraEvidence:
    checkup, status, files = live.checkup(), live.status(), live.footage()
    if picture := live.picture():
        files["now.jpg"] = picture
    if checkup:
        return CameraEvidence(tuple(examine.judge_camera(checkup)), checkup.settings, files)
    if status.problem:
        return CameraEvidence((Finding("FAULT", "Camera", status.problem),), {}, files)
    return CameraEvidence((Finding("skip", "Camera", f"It gives no picture ({status.camera})."),), {}, files)


def _versions() -> dict[str, str]:
    found = {
        "computer": pi_model() or platform.machine(),
        "system": platform.platform(),
        "python": platform.python_version(),
        "opencv": cv2.__version__,
    }
    with suppress(OSError, KeyError):
        found["distribution"] = platform.freedesktop_os_release()["PRETTY_NAME"]
    for name in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found
