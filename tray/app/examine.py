"""The doctor's examinations. Each yields its findings as it makes them, and raises nothing."""

import errno
import os
import re
import shutil
import socket
import sqlite3
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from time import sleep
from typing import Literal

from tray.app.addresses import addresses, own_ips
from tray.app.config import ServerSettings
from tray.app.games import GAMES
from tray.camera.choose import choose_camera
from tray.errors import TrayError
from tray.lights.lights import LightsState
from tray.lights.pins import PinError, Pins, explain, pi_model
from tray.lights.settings import LightSettings
from tray.live.checkup import Checkup, check_camera
from tray.live.status import Trouble
from tray.table.store import database, soundness
from tray.table.store.witness import Witness

_LED_SECONDS = 2
_BUTTON_SECONDS = 5
_LEAST_FREE_MB = 50
# Bits of `vcgencmd get_throttled`. Sixteen places higher, each means "at some time since boot".
_UNDER_VOLTAGE = 0b0001
_SLOWED = 0b1110


@dataclass(frozen=True)
class Finding:
    """One line of the doctor's report. Only a FAULT makes `tray doctor` fail."""

    mark: Literal["ok", "look", "skip", "note", "FAULT"]  # "look": only a person can tell.
    topic: str
    words: str


def examine_camera(source: str, mains_hz: int, folder: Path) -> Iterator[Finding]:
    """Opens the camera that `source` names, and judges it. Focus and light are skipped if it fails."""
    try:
        if camera := choose_camera(source, mains_hz=mains_hz):
            yield from judge_camera(check_camera(camera, folder))
            return
        yield Finding("skip", "Camera", "None is chosen, so throws must be typed.")
    except TrayError as error:
        yield Finding("FAULT", "Camera", str(error))
    yield Finding("skip", "Focus", "This needs a camera.")
    yield Finding("skip", "Light", "This needs a camera.")


def judge_camera(checkup: Checkup) -> Iterator[Finding]:
    """Turns a check-up into three findings: the camera, its focus and its light."""
    size = f"{checkup.width} x {checkup.height}"
    yield Finding("ok", "Camera", f"{checkup.name}, {size}, {checkup.fps:.0f} frames a second.")
    advice = {notice.trouble: notice.advice for notice in checkup.notices}
    if Trouble.DARK in advice:
        yield Finding("skip", "Focus", "It is too dark to tell.")
    elif Trouble.BLUR in advice:
        yield Finding("FAULT", "Focus", advice[Trouble.BLUR])
    else:
        yield Finding("ok", "Focus", "No blur found.")
    if cure := advice.get(Trouble.DARK) or advice.get(Trouble.GLARE):
        yield Finding("FAULT", "Light", cure)
    else:
        yield Finding("ok", "Light", "Bright enough, and no glare found.")


def examine_lights(settings: LightSettings) -> Iterator[Finding]:
    """Lights each LED in turn for a person to look at, and then waits for a press of the button."""
    if not pi_model():
        yield Finding("skip", "LEDs", "Only a Raspberry Pi has the pins. Here the page shows the lights.")
        yield Finding("skip", "Button", "Only a Raspberry Pi has the pins.")
        return
    try:
        with closing(Pins(settings)) as pins:
            yield from _light_each(pins, settings)
            if settings.button is not None:
                yield from _await_press(pins, settings.button)
    except Exception as error:  # lgpio's errors share no base with gpiozero's.
        yield Finding("FAULT", "LEDs", str(error) if isinstance(error, PinError) else explain(error))


def judge_lights(state: LightsState) -> Iterator[Finding]:
    """Reports on the LEDs of a running tray, which holds the pins, so they cannot be lit in turn."""
    if state.fault:
        yield Finding("FAULT", "LEDs", state.fault)
    elif state.pins == "gpio":
        lit = ", ".join(led.name for led in state.leds if led.on) or "none"
        yield Finding("ok", "LEDs", f"The pins are open. Lit now: {lit}.")
    else:
        yield Finding("skip", "LEDs", "Only a Raspberry Pi has the pins. Here the page shows the lights.")


def _light_each(pins: Pins, settings: LightSettings) -> Iterator[Finding]:
    for name, gpio in settings.led_pins.items():
        if pins.light(name, True):
            yield Finding("look", "LEDs", f"{name.capitalize()} alone should be lit now (GPIO {gpio}).")
            sleep(_LED_SECONDS)
        else:
            yield Finding("FAULT", "LEDs", f"GPIO {gpio} ({name}) will not switch. Look for a short circuit.")
        pins.light(name, False)
    yield Finding(
        "look",
        "LEDs",
        "One stayed dark? Turn it round: its long leg goes to the resistor. The wrong one lit? Swap the "
        "wires, or their numbers under [lights]. Lit out of turn and dark in turn? Name it in active_low.",
    )


def _await_press(pins: Pins, gpio: int) -> Iterator[Finding]:
    if pins.button_is_down():
        cure = "Use two legs that join only when pressed, and check button_to under [lights]."
        yield Finding("FAULT", "Button", f"GPIO {gpio} reads as pressed already. {cure}")
        return
    yield Finding("look", "Button", f"Press it within {_BUTTON_SECONDS} seconds.")
    for _ in range(_BUTTON_SECONDS * 50):
        sleep(1 / 50)
        if pins.button_is_down():
            yield Finding("ok", "Button", "Pressed.")
            return
    cure = f"If you pressed it, check its wires to GPIO {gpio} and to ground, and button_to under [lights]."
    yield Finding("note", "Button", f"No press was seen. {cure}")


def examine_storage(folder: Path, photos_mb: int) -> Iterator[Finding]:
    """Writes a scratch file where the data folder is or will be, and checks the free space."""
    try:
        # The tray makes its folder when it first runs. The doctor leaves nothing behind.
        nearest = next(each for each in (folder.absolute(), *folder.absolute().parents) if each.exists())
        with tempfile.TemporaryFile(dir=nearest) as probe:
            probe.write(bytes(4096))
            probe.flush()
            os.fsync(probe.fileno())
        free_mb = shutil.disk_usage(nearest).free // 1_000_000
    except OSError as error:
        cure = {
            errno.EROFS: "The SD card may be failing: back up the game and replace the card.",
            errno.ENOSPC: "Delete some files.",
        }.get(error.errno or 0, "Give this user the folder, or choose another as data under [storage].")
        yield Finding("FAULT", "Storage", f"Cannot write in {folder}: {error.strerror}. {cure}")
        return
    free = f"{folder} has {free_mb:,} MB free."
    if free_mb < _LEAST_FREE_MB:
        yield Finding("FAULT", "Storage", f"{free} Delete some files, or rolls will soon not be saved.")
    elif free_mb < photos_mb:
        yield Finding(
            "note", "Storage", f"{free} Photos may take {photos_mb:,}: lower photos_mb under [storage]."
        )
    else:
        yield Finding("ok", "Storage", free)


def examine_journal(folder: Path) -> Iterator[Finding]:
    """Reads the whole journal, as a restore would. The tray may be running."""
    file = folder / database.FILE_NAME
    try:
        if not file.exists():
            yield Finding("skip", "Journal", "No game has been played here yet.")
        else:
            with closing(database.connect(file, "mode=ro")) as journal:
                journal.execute("BEGIN")
                database.checked_version(journal)
                soundness.check(journal, GAMES)
            yield Finding("ok", "Journal", "Every sheet, roll and entry can be read.")
    except database.Damaged as error:
        cure = "Start the tray, which rescues all that can be read. The card may be failing."
        yield Finding("FAULT", "Journal", f"The journal is damaged ({error}). {cure}")
    except TrayError as error:
        yield Finding("FAULT", "Journal", str(error))
    except (OSError, sqlite3.Error) as error:
        yield Finding("note", "Journal", f"{file} cannot be checked ({error}). Run this as the tray's user.")
    if notice := Witness(folder).notice:
        yield Finding("note", "Journal", notice)


def examine_power() -> Iterator[Finding]:
    """Asks a Pi's firmware whether it has had low voltage, or has slowed down from heat."""
    if not pi_model():
        yield Finding("skip", "Power", "Only a Raspberry Pi reports on its supply.")
        return
    try:
        reply = subprocess.run(
            ["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=5
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        reply = ""
    if not (found := re.search(r"throttled=0x([0-9a-fA-F]+)", reply)):
        yield Finding(
            "note", "Power", "`vcgencmd get_throttled` gave no answer. It needs a user in the video group."
        )
        return
    now = int(found[1], 16)
    ever = now | now >> 16
    # Low voltage slows the Pi too, so heat is to blame only without it.
    if ever & _UNDER_VOLTAGE:
        when = "is too low" if now & _UNDER_VOLTAGE else "has dipped since boot"
        cure = "Use the official supply for this Pi, and give the lamp a charger of its own."
        yield Finding("FAULT", "Power", f"The voltage {when}. {cure}")
    elif now & _SLOWED:
        yield Finding("FAULT", "Power", "The Pi is hot and has slowed down. Fit a heat sink or a fan.")
    elif ever & _SLOWED:
        yield Finding("note", "Power", "The Pi has been hot enough to slow down. Fit a heat sink or a fan.")
    else:
        yield Finding("ok", "Power", "No low voltage or throttling since boot.")


def examine_network(server: ServerSettings) -> Iterator[Finding]:
    """Tries to listen on the configured port, and says at which address tablets find the page."""
    try:
        family = socket.AF_INET6 if ":" in server.host else socket.AF_INET
        socket.create_server((server.host, server.port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            words = (
                f"Port {server.port} is in use. Unless the tray is running now, change port under [server]."
            )
            yield Finding("note", "Network", words)
        elif error.errno == errno.EACCES:
            yield Finding(
                "note", "Network", f"Only the service may use port {server.port}. Others need 1024 or more."
            )
        else:
            words = f'{server.host} is not an address of this computer. Set host = "0.0.0.0" under [server].'
            yield Finding("FAULT", "Network", words)
            return
    urls = " or ".join(addresses(server.host, server.port))
    if server.host in ("localhost", "::1") or server.host.startswith("127."):
        yield Finding("note", "Network", f'{urls} serves this computer alone. Tablets need host = "0.0.0.0".')
    elif pi_model() and not own_ips():
        cure = "Join one with `sudo nmtui`, or make the Pi a hotspot as hardware/README.md shows."
        yield Finding("FAULT", "Network", f"The Pi is on no network, so no tablet can reach it. {cure}")
    else:
        yield Finding("ok", "Network", f"The page's address is {urls}")
