"""A tray's peak memory for one 48-megapixel upload of each kind. Exits 1 past 450 MB. It needs Linux."""

import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import click
from PIL import Image

from tests.server.wire import ask

LIMIT_MB = 450
_CAP_MB = 100
"""How much more address space a tray gets when memory is to be short."""


def made_pictures() -> Iterator[tuple[str, bytes]]:
    """The demo's six dice at 8000 × 6000, in each format that Pillow can write, with its name."""
    with Image.open(str(files("tray.demo") / "bench-6.jpg")) as small:
        large = small.convert("RGB").resize((8000, 6000), Image.Resampling.NEAREST)
    for name, kind, options in (
        ("JPEG", "JPEG", {}),
        ("PNG", "PNG", {"compress_level": 1}),
        ("WebP", "WEBP", {"method": 0}),
        ("WebP, lossless", "WEBP", {"method": 0, "lossless": True, "quality": 10}),
    ):
        large.save(content := BytesIO(), kind, **options)
        yield name, content.getvalue()


def upload(content: bytes, *, capped: bool) -> tuple[int, float, float]:
    """The status, peak megabytes and seconds, in a fresh tray that has read one small photo."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--camera", "none", "--host", "127.0.0.1", "--port", "0", "--data", folder]
        environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
        command = [sys.executable, "-m", "tray", "serve", *flags]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as tray:
            try:
                assert tray.stdout
                url = tray.stdout.readline().split()[1]
                token = ask(url, "POST", "/seat", {})[1]["token"]
                ask(url, "POST", "/photos", (files("tray.demo") / "bench-6.jpg").read_bytes(), token)
                if capped:
                    cap = round((_megabytes(tray.pid, "VmSize") + _CAP_MB) * 1e6)
                    resource.prlimit(tray.pid, resource.RLIMIT_AS, (cap, cap))
                started = time.perf_counter()
                status, answer = ask(url, "POST", "/photos", content, token)
                if status != 201 and "memory" not in answer["error"]:
                    raise SystemExit(answer["error"])
                return status, _megabytes(tray.pid, "VmHWM"), time.perf_counter() - started
            finally:
                tray.terminate()


def _megabytes(process: int, field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


@click.command()
@click.argument("more", nargs=-1, type=click.Path(path_type=Path, exists=True, dir_okay=False))
def main(more: tuple[Path, ...]) -> None:
    """MORE are further pictures, such as a HEIC, which nothing here can write."""
    failed = False
    for name, content in (*made_pictures(), *((file.name, file.read_bytes()) for file in more)):
        (status, peak, _), (short, _, seconds) = (upload(content, capped=each) for each in (False, True))
        click.echo(
            f"{name:16} {status} at {peak:.0f} MB; with {_CAP_MB} MB to spare, {short} in {seconds:.1f} s"
        )
        failed |= status != 201 or peak > LIMIT_MB
    sys.exit(failed)


if __name__ == "__main__":
    main()
