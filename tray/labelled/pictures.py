"""A file or an upload as upright pixels."""

import io
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from tray.errors import TrayError
from tray.vision.reading import Picture

MOST_PIXELS = 100_000_000
_ENOUGH_PX = 1500
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP")

# The limit is checked below, with a remedy, where Pillow would only warn.
Image.MAX_IMAGE_PIXELS = None


class PictureError(TrayError):
    """A picture cannot be loaded or saved."""


@dataclass(frozen=True, slots=True)
class LoadedPicture:
    """Large pictures are reduced. `scale` is how many of the file's pixels one of `picture`'s spans."""

    picture: Picture
    scale: float


def load_picture(source: Path | bytes) -> LoadedPicture:
    try:
        with Image.open(
            io.BytesIO(source) if isinstance(source, bytes) else source, formats=_FORMATS
        ) as image:
            return _decode(image)
    except UnidentifiedImageError as error:
        raise PictureError("It is empty or not a picture. Use a JPEG, PNG, WebP or BMP file.") from error
    except (OSError, SyntaxError, ValueError) as error:
        if cause := getattr(error, "strerror", None):
            raise PictureError(f"{cause}. Check the name and that it is a picture file.") from error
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


def _decode(image: Image.Image) -> LoadedPicture:
    width, height = image.size
    if width * height > MOST_PIXELS:
        raise PictureError(f"At {width} × {height} it is past the limit of 100 megapixels. Save it smaller.")
    shrink = max(1, max(width, height) // _ENOUGH_PX)
    image.draft("RGB", (max(1, width // shrink), max(1, height // shrink)))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):
        # Pillow would clip sixteen-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA" if "transparency" in image.info else "RGB").convert("RGB")
    image = image.reduce(max(1, max(image.size) // _ENOUGH_PX))
    return LoadedPicture(
        cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR), max(width, height) / max(image.size)
    )
