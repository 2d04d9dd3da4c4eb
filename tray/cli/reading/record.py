"""`tray record`: keeps throws from the camera as a labelled folder."""

import queue
import time
from pathlib import Path

import click

from tray.app.config import load_config
from tray.camera.choose import choose_camera
from tray.camera.pictures import READABLE_QUALITY, as_jpeg
from tray.cli.options import config_option
from tray.errors import TrayError
from tray.labelled.cases import LABELS, add_case
from tray.live.live import Live
from tray.live.setup import load_setup
from tray.live.status import CameraState
from tray.throws.throw import DetectedThrow
from tray.vision.reading import Picture
from tray.vision.wild import identify

# How long the last throw is given to be amended.
_AMENDMENT_SECONDS = 2


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
@click.option("--camera", metavar="pi|usb:N|URL|FILE", help="Else: the one in the configuration.")
@click.option("--throws", type=click.IntRange(1), help="Stop after so many. Else: at Ctrl-C.")
@config_option
def record(folder: Path, camera: str | None, throws: int | None, config_file: Path | None) -> None:
    """Save each throw's picture, with the faces that were read, for tray score."""
    config = load_config(config_file)
    source = choose_camera(camera or config.camera.source, mains_hz=config.camera.mains_hz)
    if source is None:
        raise TrayError("Recording needs a camera. Give --camera pi or --camera usb:0.")
    landed: queue.SimpleQueue[tuple[DetectedThrow, Picture]] = queue.SimpleQueue()
    live = Live(source, None, lambda throw, picture: landed.put((throw, picture)))
    live.adopt(load_setup(config.storage.folder))
    saved: set[int] = set()
    try:
        (folder / "images").mkdir(parents=True, exist_ok=True)
        run = _free_prefix(folder / "images")
        with live:
            click.echo("Throw the dice. Ctrl-C ends.", err=True)
            while event := _next(live, landed, finishing=len(saved) == throws):
                throw, picture = event
                if throw.number in saved or len(saved) != throws:
                    _save(folder, f"{run}{throw.number:04}", throw, picture)
                    saved.add(throw.number)
                    click.echo(f"Throw {throw.number}: {throw.words}")
    except OSError as error:
        raise TrayError(f"Cannot write to {folder} ({error.strerror}). Name another folder.") from error
    except KeyboardInterrupt:
        pass
    click.echo(f"Saved {len(saved)}. The faces are the tray's own reading: correct any in {folder / LABELS}.")


def _next(
    live: Live, landed: queue.SimpleQueue[tuple[DetectedThrow, Picture]], finishing: bool
) -> tuple[DetectedThrow, Picture] | None:
    """The next throw. None when no more can come or, if `finishing`, the last can no longer be amended."""
    began = time.monotonic()
    while not (finishing and time.monotonic() - began > _AMENDMENT_SECONDS):
        status = live.status()
        try:
            return landed.get(timeout=0.2)
        except queue.Empty:
            if status.camera is CameraState.FAULT:
                raise TrayError(status.problem) from None
            if status.camera is CameraState.ENDED:
                break
    return None


def _free_prefix(images: Path) -> str:
    """A prefix that no earlier run has used. It is a number, since a Pi's clock cannot be trusted."""
    run = 1
    while any(images.glob(f"run{run}-*")):
        run += 1
    return f"run{run}-"


def _save(folder: Path, name: str, throw: DetectedThrow, picture: Picture) -> None:
    """Adds the throw as a case. A label covers the whole picture, so it lists the leftovers too."""
    dice = throw.dice + throw.leftovers
    identity = identify(dice)
    wild = dice[identity.wild[0]].face if identity.sure and len(dice) >= 3 else None
    jpeg = as_jpeg(picture, READABLE_QUALITY)
    add_case(folder, jpeg, name, [(die.face, die.x, die.y, die.size) for die in dice], wild, "model")
