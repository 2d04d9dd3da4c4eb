"""A file or an upload as upright pixels."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pi_heif
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from tray.errors import TrayError
from tray.vision.reading import Picture

MOST_PIXELS = 100_000_000
_ENOUGH_PX = 1500
_PILLOW_BYTES_A_PIXEL = 4
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "HEIF")
_STRIP_ROWS = 64
"""Of the reduced picture. Converting the whole of a large one at once would double its memory."""
_DECODER_BYTES = 20_000_000
_AMPLE_BYTES = 400_000_000
_SMALLER = "Save it smaller, or as a JPEG, and try again."

# The limit is checked below, with a remedy, where Pillow would only warn.
Image.MAX_IMAGE_PIXELS = None
pi_heif.register_heif_opener(decode_threads=0, thumbnails=False, depth_images=False)


class PictureError(TrayError):
    """A picture cannot be loaded or saved."""


@dataclass(frozen=True, slots=True)
class LoadedPicture:
    """Large pictures are reduced. `scale` is how many of the file's pixels one of `picture`'s spans."""

    picture: Picture
    scale: float


def load_picture(source: Path | bytes, most_pixels: int = MOST_PIXELS) -> LoadedPicture:
    """From a JPEG, PNG, WebP, HEIC or BMP file. Raises PictureError with the remedy."""
    try:
        return _decode(source, most_pixels)
    except UnidentifiedImageError as error:
        raise PictureError(
            "It is empty or not a picture, or cut short. Use a whole JPEG, PNG, WebP, HEIC or BMP file."
        ) from error
    except MemoryError as error:
        raise PictureError(f"There is too little memory free for so large a picture. {_SMALLER}") from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, cv2.error) as error:
        if cause := getattr(error, "strerror", None):
            raise PictureError(f"{cause}. Check the name and that it is a picture file.") from error
        # A decoder that runs out of memory reports a bad file.
        if not _can_reserve(_AMPLE_BYTES):
            raise PictureError(
                f"There is too little memory free for it, or it is damaged. {_SMALLER}"
            ) from error
        raise PictureError("The picture is damaged or cut short. Save or copy it again.") from error


def save_picture(picture: Picture, path: Path) -> None:
    """In the format that the name ends in."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)).save(path, quality=90)
    except OSError as error:
        raise PictureError(
            f"Cannot write {path}: {error.strerror or error}. Choose another place."
        ) from error
    except (KeyError, ValueError) as error:
        raise PictureError(f"Cannot write {path}: end its name in .jpg or .png.") from error


def _decode(source: Path | bytes, most_pixels: int) -> LoadedPicture:
    small: Image.Image | None = None
    with Image.open(io.BytesIO(source) if isinstance(source, bytes) else source, formats=_FORMATS) as image:
        (width, height), kind = image.size, image.format or ""
        if width * height > most_pixels:
            limit = f"{most_pixels / 1e6:g} megapixels"
            raise PictureError(f"At {width} × {height} it is past the limit of {limit}. Save it smaller.")
        shrink = _shrink(image.size)
        if kind not in _LEANER_DECODERS:
            image.draft("RGB", (max(1, width // shrink), max(1, height // shrink)))
            _need(image.width * image.height * _PILLOW_BYTES_A_PIXEL)
            small = _in_strips(image)
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    # Pillow has set memory aside for a WebP merely by opening it.
    del image
    if not small:
        decode, bytes_a_pixel = _LEANER_DECODERS[kind]
        _need(width * height * bytes_a_pixel)
        content = source if isinstance(source, bytes) else source.read_bytes()
        small = Image.fromarray(decode(content, (width, height))).convert("RGB")
    small.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(small, in_place=True)
    return LoadedPicture(
        cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR), max(width, height) / max(small.size)
    )


def _reduced(size: tuple[int, int]) -> tuple[int, int]:
    return -(-size[0] // _shrink(size)), -(-size[1] // _shrink(size))


def _shrink(size: tuple[int, int]) -> int:
    return max(1, max(size) // _ENOUGH_PX)


def _in_strips(image: Image.Image) -> Image.Image:
    shrink = _shrink(image.size)
    small = Image.new("RGB", _reduced(image.size))
    for row in range(0, small.height, _STRIP_ROWS):
        strip = image.crop((0, row * shrink, image.width, min(image.height, (row + _STRIP_ROWS) * shrink)))
        if strip.mode.startswith("I"):
            # Pillow would clip sixteen-bit grey to white.
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        strip = strip.convert("RGBA" if "transparency" in strip.info else "RGB").convert("RGB")
        small.paste(strip.reduce(shrink), (0, row))
    return small


def _webp(content: bytes, size: tuple[int, int]) -> NDArray[Any]:
    """OpenCV copies what it returns, so halving a large one first saves nearly half the memory."""
    scale = cv2.IMREAD_COLOR if _shrink(size) == 1 else cv2.IMREAD_REDUCED_COLOR_2
    pixels = cv2.imdecode(np.frombuffer(content, np.uint8), scale | cv2.IMREAD_IGNORE_ORIENTATION)
    if pixels is None:
        raise ValueError("OpenCV cannot decode it")
    return cv2.cvtColor(cv2.resize(pixels, _reduced(size), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2RGB)


def _heic(content: bytes, size: tuple[int, int]) -> NDArray[Any]:
    # It needs a name, since the array points into its memory without keeping it alive.
    file = pi_heif.open_heif(content)
    return cv2.resize(np.asarray(file), _reduced(size), interpolation=cv2.INTER_AREA)


_LEANER_DECODERS = {"WEBP": (_webp, 7), "HEIF": (_heic, 6)}
"""For what Pillow would hold several times over. Each gives RGB, and takes at most so many bytes a pixel."""


def _need(count: int) -> None:
    """Asked first, since a decoder that runs out of memory may end the process."""
    if count > _free_bytes() or not _can_reserve(count + _DECODER_BYTES):
        raise MemoryError


def _free_bytes() -> float:
    """Linux promises any amount and then kills the process, so ask it first. Elsewhere allocation fails."""
    with suppress(OSError):
        if found := re.search(r"MemAvailable:\s*(\d+) kB", Path("/proc/meminfo").read_text()):
            return int(found[1]) * 1024
    return float("inf")


def _can_reserve(count: int) -> bool:
    """The memory is never touched, so this costs nothing."""
    with suppress(MemoryError):
        return bool(np.empty(count, np.uint8).size)
    return False
